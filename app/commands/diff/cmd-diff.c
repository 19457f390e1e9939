/* `statewalk diff`: what changed from one machine to another. */
#include "app/cli/file-options.h"
#include "app/cli/program.h"
#include "app/cli/report.h"
#include "app/commands/commands.h"
#include "app/commands/diff/diff-output.h"
#include "engine/git/versions.h"

#include <glib/gi18n-lib.h>

/* Each list has one value for both files, or one for each. */
typedef struct
{
  GStrv hosts;
  GStrv specs;
  GStrv entries;
  GStrv include_folders;
  GStrv own_folders[2];
  char *range;
  char *unmatched;
  char *encoding;
  gboolean is_json;
  SwDiffOptions diff;
} Options;

static void
options_clear (Options *options)
{
  g_strfreev (options->hosts);
  g_strfreev (options->specs);
  g_strfreev (options->entries);
  g_strfreev (options->include_folders);
  g_strfreev (options->own_folders[0]);
  g_strfreev (options->own_folders[1]);
  g_free (options->range);
  g_free (options->unmatched);
  g_free (options->encoding);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static GStrv
parse (Options *options, char **argv)
{
  const GOptionEntry entries[] = {
    { "git", 0, 0, G_OPTION_ARG_FILENAME, &options->range,
      N_ ("Compare a revision with the working file, or two revisions"), N_ ("REV[..REV]") },
    { "host", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->hosts,
      N_ ("The host language: c, d, go, java, ruby, csharp or ocaml"), N_ ("LANGUAGE") },
    { "include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->include_folders,
      N_ ("Look for included files in this folder too"), N_ ("DIR") },
    { "first-include", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->own_folders[0],
      N_ ("Look for the first file’s included files in this folder"), N_ ("DIR") },
    { "second-include", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->own_folders[1],
      N_ ("Look for the second file’s included files in this folder"), N_ ("DIR") },
    { "spec", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->specs,
      N_ ("The specification to use, in a file that has several"), N_ ("NAME") },
    { "entry", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->entries,
      N_ ("Compare only from this entry point, definition or table state"), N_ ("NAME") },
    { "unmatched", 0, 0, G_OPTION_ARG_FILENAME, &options->unmatched,
      N_ ("What a table does with a character that no row matches"), "skip|reject" },
    { "encoding", 0, 0, G_OPTION_ARG_FILENAME, &options->encoding,
      N_ ("What a wide alphabet makes of the other machine’s bytes"), "bytes|signed-bytes" },
    { "no-eof", 0, 0, G_OPTION_ARG_NONE, &options->diff.no_eof,
      N_ ("The end of the input is not the end of the file"), NULL },
    { "resume", 0, 0, G_OPTION_ARG_NONE, &options->diff.resume,
      N_ ("Enter the machine again after each fbreak"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options->is_json, N_ ("Print the result as JSON"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = sw_command_new (
      "diff", _ ("FILE FILE | FILE --git REV[..REV]"),
      _ ("Lists what changed from one machine to the other: input that is now accepted or\n"
         "rejected, other actions and other code. Each change has an input that shows it,\n"
         "and the rule and line that are responsible.\n"
         "\n"
         "With --git, each revision has its own includes and headers. Nothing is checked out.\n"
         "\n"
         "Give --host, --spec or --entry once for both files, or twice: first for the first\n"
         "file, then for the second. An empty value leaves the choice as it is without it."),
      entries);

  GStrv paths = sw_command_parse (context, argv, 1, 2);
  if (options->is_json)
    sw_program_speak_english ();
  return paths;
}

/* Returns an exit status. */
static int
check_options (Options *options, GStrv paths)
{
  const GStrv lists[] = { options->hosts, options->specs, options->entries };
  SwEncoding *encoding = &options->diff.encoding;

  if (!paths[1] && !options->range)
    return sw_command_fail_usage (_ ("give a second FILE, or a revision with --git"));
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    if (lists[i] && g_strv_length (lists[i]) > 2)
      return sw_command_fail_usage (
          _ ("--host, --spec and --entry are given at most once for each file"));
  if (!options->encoding
      || (sw_encoding_parse (options->encoding, encoding, NULL)
          && (*encoding == SW_ENCODING_BYTES || *encoding == SW_ENCODING_SIGNED_BYTES)))
    return SW_EXIT_OK;
  return sw_command_fail_usage (_ ("here --encoding takes bytes or signed-bytes, not “%s”"),
                                options->encoding);
}

static char *
pick (GStrv values, guint side)
{
  char *value = values ? values[values[1] ? side : 0] : NULL;

  return value && *value != '\0' ? value : NULL;
}

/* A side's own folders come before the shared ones. */
static GStrv
dup_folders (const Options *options, guint side)
{
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();

  if (options->own_folders[side])
    g_strv_builder_addv (folders, (const char **) options->own_folders[side]);
  if (options->include_folders)
    g_strv_builder_addv (folders, (const char **) options->include_folders);
  return g_strv_builder_end (folders);
}

static gboolean
load (const Options *options, GStrv paths, SwVersions *versions, GError **error)
{
  const char *const locations[2] = { paths[0], paths[1] ? paths[1] : paths[0] };
  const SwLimits *limits = sw_program_get_limits ();

  if (options->range)
    return sw_versions_load (versions, locations, options->range, limits, error);
  return (versions->sources[0] = sw_source_load_argument (locations[0], limits, error))
         && (versions->sources[1] = sw_source_load_argument (locations[1], limits, error));
}

static SwCompilation *
compile (const Options *options, SwSource *source, guint side)
{
  g_auto (GStrv) folders = dup_folders (options, side);
  const SwFileOptions borrowed = {
    .host = pick (options->hosts, side),
    .include_folders = folders,
    .spec = pick (options->specs, side),
    .entry = pick (options->entries, side),
    .unmatched = options->unmatched,
  };

  return sw_file_options_compile (&borrowed, source, SW_ORIGINS_NONE);
}

/* The path, and what tells the two sides apart if both are in one file. */
static char *
dup_name (const Options *options, SwSource *const sources[2], guint side)
{
  const char *paths[2] = { sources[0]->path, sources[1]->path };
  const GStrv lists[] = { options->specs, options->entries, options->hosts };
  GString *name = g_string_new (paths[side]);

  for (guint i = 0; i < G_N_ELEMENTS (lists) && g_str_equal (paths[0], paths[1]); i++)
    if (pick (lists[i], side) && lists[i][1])
      g_string_append_printf (name, " (%s)", pick (lists[i], side));
  return g_string_free (name, FALSE);
}

static void
add_option (GString *out, const char *name, const char *value)
{
  g_autofree char *quoted = value ? g_shell_quote (value) : NULL;

  if (value)
    g_string_append_printf (out, " %s %s", name, quoted);
}

/* What `trace` needs to load one side, but for --entry. It cannot load a revision. */
static char *
dup_trace_arguments (const Options *options, const SwSource *source, guint side)
{
  if (source->files)
    return NULL;

  const char *path = source->path;
  g_autofree char *quoted = g_shell_quote (path);
  g_auto (GStrv) folders = dup_folders (options, side);
  GString *out = g_string_new (strpbrk (path, " \t'\"\\$`*?[]{}()<>|&;#~!") ? quoted : path);

  add_option (out, "--host", pick (options->hosts, side));
  for (guint i = 0; folders[i]; i++)
    add_option (out, "-I", folders[i]);
  add_option (out, "--spec", pick (options->specs, side));
  add_option (out, "--unmatched", options->unmatched);
  g_string_append (out, options->diff.no_eof ? " --no-eof" : "");
  return g_string_free (out, FALSE);
}

static void
print_text (const SwDiff *diff, const Options *options, SwSource *const sources[2])
{
  SwDiffLabel labels[2];

  for (guint side = 0; side < 2; side++)
    labels[side] = (SwDiffLabel){ dup_name (options, sources, side),
                                  dup_trace_arguments (options, sources[side], side),
                                  pick (options->entries, side) };
  sw_diff_print_text (diff, labels);
  for (guint side = 0; side < 2; side++)
    {
      g_free (labels[side].name);
      g_free (labels[side].trace_arguments);
    }
}

int
sw_cmd_diff (G_GNUC_UNUSED int argc, char **argv)
{
  g_auto (Options) options = { 0 };
  g_auto (GStrv) paths = parse (&options, argv);
  g_auto (SwVersions) versions = { 0 };
  g_autoptr (GError) error = NULL;

  if (!paths || check_options (&options, paths) != SW_EXIT_OK)
    return SW_EXIT_ERROR;
  if (!load (&options, paths, &versions, &error))
    return sw_fail_with_error (error);

  g_autoptr (SwCompilation) first = compile (&options, versions.sources[0], 0);
  g_autoptr (SwCompilation) second = first ? compile (&options, versions.sources[1], 1) : NULL;
  g_autoptr (SwDiff) diff = NULL;

  if (!second)
    return SW_EXIT_ERROR;
  /* In two revisions, one folder has each side's own files. */
  if (!options.range)
    options.diff.shared_folders = (const char *const *) options.include_folders;
  diff =
      sw_diff (&(SwDiffSide){ first, pick (options.entries, 0) != NULL },
               &(SwDiffSide){ second, pick (options.entries, 1) != NULL }, &options.diff, &error);
  if (!diff)
    return sw_fail_with_error (error);

  if (options.is_json)
    sw_diff_print_json (diff);
  else
    print_text (diff, &options, versions.sources);
  if (diff->kind == SW_DIFF_UNKNOWN)
    return SW_EXIT_UNDECIDED;
  return diff->kind == SW_DIFF_EQUAL ? SW_EXIT_OK : SW_EXIT_FAILED;
}

/* `statewalk diff`: what changed from one machine to another. */
#include "app/cli/file-options.h"
#include "app/cli/program.h"
#include "app/cli/report.h"
#include "app/commands/commands.h"
#include "app/commands/diff/diff-output.h"
#include "app/commands/diff/includers.h"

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
  SwCompileOptions compile[2]; /* which borrow from the above, and have no include folders */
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

/* A side's own folders come before the shared ones. The includer may be NULL. */
static GStrv
dup_folders (const Options *options, const SwIncluder *includer, guint side)
{
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();

  if (options->own_folders[side])
    g_strv_builder_addv (folders, (const char **) options->own_folders[side]);
  if (options->include_folders)
    g_strv_builder_addv (folders, (const char **) options->include_folders);
  if (includer && includer->include_folders)
    g_strv_builder_addv (folders, (const char **) includer->include_folders);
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

static SwFileOptions
borrow_file_options (const Options *options, guint side)
{
  return (SwFileOptions){
    .host = pick (options->hosts, side),
    .spec = pick (options->specs, side),
    .entry = pick (options->entries, side),
    .unmatched = options->unmatched,
  };
}

/* Start from all zeroes. */
typedef struct
{
  SwVersions versions;
  const SwIncluder *includer; /* whose versions they are, or NULL for the user's files */
  SwCompilation *compilations[2];
  SwDiff *diff;
} Pair;

static void
pair_clear (Pair *pair)
{
  g_clear_pointer (&pair->diff, sw_diff_free);
  for (guint side = 0; side < 2; side++)
    g_clear_pointer (&pair->compilations[side], sw_compilation_unref);
  sw_versions_clear (&pair->versions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Pair, pair_clear)

/* Prints nothing. Returns the compilation that failed, or NULL. */
static const SwCompilation *
compile (const Options *options, Pair *pair)
{
  for (guint side = 0; side < 2; side++)
    {
      g_auto (GStrv) folders = dup_folders (options, pair->includer, side);
      SwCompileOptions own = options->compile[side];

      own.include_folders = (const char *const *) folders;
      if (pair->includer && !own.spec)
        own.spec = pair->includer->spec;
      pair->compilations[side] = sw_compile (pair->versions.sources[side], &own);
      if (!pair->compilations[side]->machine)
        return pair->compilations[side];
    }
  return NULL;
}

/* Returns whether both sides have a machine. */
static gboolean
report_compilations (const Options *options, const Pair *pair)
{
  for (guint side = 0; side < 2; side++)
    {
      const SwFileOptions borrowed = borrow_file_options (options, side);

      if (!sw_file_options_report (&borrowed, pair->compilations[side]))
        return FALSE;
    }
  return TRUE;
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
dup_trace_arguments (const Options *options, const Pair *pair, guint side)
{
  const SwSource *source = pair->versions.sources[side];
  const char *spec = pick (options->specs, side);

  if (source->files)
    return NULL;

  const char *path = source->path;
  g_autofree char *quoted = g_shell_quote (path);
  g_auto (GStrv) folders = dup_folders (options, pair->includer, side);
  GString *out = g_string_new (strpbrk (path, " \t'\"\\$`*?[]{}()<>|&;#~!") ? quoted : path);

  add_option (out, "--host", pick (options->hosts, side));
  for (guint i = 0; folders[i]; i++)
    add_option (out, "-I", folders[i]);
  add_option (out, "--spec", !spec && pair->includer ? pair->includer->spec : spec);
  add_option (out, "--unmatched", options->unmatched);
  g_string_append (out, options->diff.no_eof ? " --no-eof" : "");
  return g_string_free (out, FALSE);
}

static void
print_text (const Options *options, const Pair *pair)
{
  SwDiffLabel labels[2];

  for (guint side = 0; side < 2; side++)
    labels[side] =
        (SwDiffLabel){ dup_name (options, pair->versions.sources, side),
                       dup_trace_arguments (options, pair, side), pick (options->entries, side) };
  sw_diff_print_text (pair->diff, labels);
  for (guint side = 0; side < 2; side++)
    {
      g_free (labels[side].name);
      g_free (labels[side].trace_arguments);
    }
}

static gboolean
compare (const Options *options, Pair *pair)
{
  g_autoptr (GError) error = NULL;
  const SwDiffSide sides[2] = { { pair->compilations[0], pick (options->entries, 0) != NULL },
                                { pair->compilations[1], pick (options->entries, 1) != NULL } };

  pair->diff = sw_diff (&sides[0], &sides[1], &options->diff, &error);
  if (!pair->diff)
    sw_fail_with_error (error);
  return pair->diff != NULL;
}

/* Returns an exit status. */
static int
print_result (const Options *options, const Pair *pair, const char *through)
{
  if (options->is_json)
    sw_diff_print_json (pair->diff, through);
  else
    print_text (options, pair);
  if (pair->diff->kind == SW_DIFF_UNKNOWN)
    return SW_EXIT_UNDECIDED;
  return pair->diff->kind == SW_DIFF_EQUAL ? SW_EXIT_OK : SW_EXIT_FAILED;
}

/* How much a comparison through an includer tells of the fragment, the least first. */
typedef enum
{
  UNRELATED,
  EQUAL,
  UNDECIDED,
  BROKEN,
  INCLUDER_CHANGED,
  FRAGMENT_CHANGED,
} Outcome;

static gboolean
reads_fragment (const Pair *pair, const SwVersions *fragment)
{
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < pair->compilations[side]->machine->sources->len; i++)
      if (sw_versions_have (fragment, pair->compilations[side]->machine->sources->pdata[i]))
        return TRUE;
  return FALSE;
}

/* An includer that is a fragment itself adds its own includers to the list. */
static Outcome
compare_includer (const Options *options, const SwVersions *fragment, Pair *pair, GPtrArray *list)
{
  g_autoptr (GError) error = NULL;
  const SwCompilation *failed;

  if (!load (options, (char *[]){ pair->includer->location, NULL }, &pair->versions, &error))
    {
      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return UNRELATED;
      sw_fail_with_error (error);
      return BROKEN;
    }
  if ((failed = compile (options, pair)))
    {
      if (sw_diagnostics_find_error (failed->diagnostics)->cause != SW_CAUSE_FRAGMENT)
        return BROKEN;
      sw_includers_add_beside (list, failed->source);
      return UNRELATED;
    }
  if (!reads_fragment (pair, fragment))
    return UNRELATED;
  if (!compare (options, pair))
    return BROKEN;
  for (guint i = 0; i < pair->diff->changes->len; i++)
    for (guint side = 0; side < 2; side++)
      if (sw_versions_have (fragment,
                            ((SwChange *) pair->diff->changes->pdata[i])->places[side].source))
        return FRAGMENT_CHANGED;
  if (pair->diff->kind == SW_DIFF_UNKNOWN)
    return UNDECIDED;
  return pair->diff->kind == SW_DIFF_EQUAL ? EQUAL : INCLUDER_CHANGED;
}

static void
note_includer (const Pair *pair, const SwVersions *fragment, const char *others)
{
  const char *location = pair->versions.sources[1]->location;
  g_autoptr (GString) note = g_string_new (NULL);

  if (!sw_versions_have (fragment, pair->versions.sources[1]))
    g_string_printf (note, _ ("%s is a fragment, so it is compared through %s, which includes it"),
                     fragment->sources[1]->location, location);
  else
    g_string_printf (note,
                     _ ("%s is read as if with “-I %s”, the only folder of the project that "
                        "has what it includes"),
                     location, pair->includer->include_folders[0]);
  if (*others != '\0')
    g_string_append_printf (note, _ ("; it is also included by %s"), others);
  sw_report (stderr, SW_SEVERITY_NOTE, (SwSpan){ 0 }, note->str);
}

/* Shows the includer that tells most, so a fragment is equal only if it is so through each. Returns
 * an exit status. */
static int
compare_through_includers (const Options *options, const Pair *alone)
{
  g_auto (GStrv) folders = dup_folders (options, NULL, 1);
  const SwCompileOptions search = { .host = options->compile[1].host,
                                    .include_folders = (const char *const *) folders,
                                    .limits = options->compile[1].limits };
  g_autoptr (GPtrArray) includers = sw_includers_list (&alone->versions, &search);
  g_autoptr (GString) others = g_string_new (NULL);
  g_auto (Pair) best = { 0 };
  Outcome most = UNRELATED;

  for (guint i = 0; i < includers->len && most != FRAGMENT_CHANGED; i++)
    {
      Pair pair = { .includer = includers->pdata[i] };
      Outcome outcome = compare_includer (options, &alone->versions, &pair, includers);

      pair_clear (outcome > most ? &best : &pair);
      if (outcome > most)
        best = pair;
      most = MAX (most, outcome);
    }
  if (most == UNRELATED)
    report_compilations (options, alone);
  if (!best.compilations[0])
    return SW_EXIT_ERROR;
  for (guint i = 0; i < includers->len; i++)
    {
      const char *location = ((SwIncluder *) includers->pdata[i])->location;

      if (!g_str_equal (location, best.includer->location))
        g_string_append_printf (others, "%s%s", others->len > 0 ? ", " : "", location);
    }
  note_includer (&best, &alone->versions, others->str);
  if (!report_compilations (options, &best) || !best.diff)
    return SW_EXIT_ERROR;
  return print_result (options, &best,
                       sw_versions_have (&alone->versions, best.versions.sources[1])
                           ? NULL
                           : best.versions.sources[1]->location);
}

int
sw_cmd_diff (G_GNUC_UNUSED int argc, char **argv)
{
  g_auto (Options) options = { 0 };
  g_auto (GStrv) paths = parse (&options, argv);
  g_auto (Pair) pair = { 0 };
  g_autoptr (GError) error = NULL;

  if (!paths || check_options (&options, paths) != SW_EXIT_OK)
    return SW_EXIT_ERROR;
  for (guint side = 0; side < 2; side++)
    {
      const SwFileOptions borrowed = borrow_file_options (&options, side);

      if (!sw_file_options_resolve (&borrowed, &options.compile[side]))
        return SW_EXIT_ERROR;
    }
  /* In two revisions, one folder has each side's own files. */
  if (!options.range)
    options.diff.shared_folders = (const char *const *) options.include_folders;
  if (!load (&options, paths, &pair.versions, &error))
    return sw_fail_with_error (error);

  if (compile (&options, &pair) && options.range && !paths[1] && !options.entries)
    return compare_through_includers (&options, &pair);
  if (!report_compilations (&options, &pair) || !compare (&options, &pair))
    return SW_EXIT_ERROR;
  return print_result (&options, &pair, NULL);
}

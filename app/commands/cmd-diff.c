/* `statewalk diff`: the shortest input that tells two machines apart. */
#include "app/cli/file-options.h"
#include "app/cli/json-line.h"
#include "app/cli/program.h"
#include "app/cli/report.h"
#include "app/commands/commands.h"
#include "engine/diff/diff.h"

#include <glib/gi18n-lib.h>

/* Each list has one value for both files, or one for each. */
typedef struct
{
  GStrv hosts;
  GStrv specs;
  GStrv entries;
  GStrv include_folders;
  GStrv own_folders[2];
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
  g_free (options->unmatched);
  g_free (options->encoding);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static GStrv
parse (Options *options, char **argv)
{
  const GOptionEntry entries[] = {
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
      "diff", _ ("FILE FILE"),
      _ ("Finds the shortest input on which two machines give other verdicts or run other\n"
         "actions, from any entry point, or else the code in which they differ.\n"
         "\n"
         "Give --host, --spec or --entry once for both files, or twice: first for the first\n"
         "file, then for the second. An empty value leaves the choice as it is without it."),
      entries);

  GStrv paths = sw_command_parse (context, argv, 2, 2);
  if (options->is_json)
    sw_program_speak_english ();
  return paths;
}

/* Returns an exit status. */
static int
check_options (Options *options)
{
  const GStrv lists[] = { options->hosts, options->specs, options->entries };
  SwEncoding *encoding = &options->diff.encoding;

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

static SwCompilation *
load (const Options *options, const char *path, guint side)
{
  g_auto (GStrv) folders = dup_folders (options, side);
  const SwFileOptions borrowed = {
    .host = pick (options->hosts, side),
    .include_folders = folders,
    .spec = pick (options->specs, side),
    .entry = pick (options->entries, side),
    .unmatched = options->unmatched,
  };

  return sw_file_options_load (&borrowed, path, SW_ORIGINS_NONE);
}

/* The path, and what tells the two sides apart if both are in one file. */
static char *
dup_name (const Options *options, GStrv paths, guint side)
{
  const GStrv lists[] = { options->specs, options->entries, options->hosts };
  GString *name = g_string_new (paths[side]);

  for (guint i = 0; i < G_N_ELEMENTS (lists) && g_str_equal (paths[0], paths[1]); i++)
    if (pick (lists[i], side) && lists[i][1])
      g_string_append_printf (name, " (%s)", pick (lists[i], side));
  return g_string_free (name, FALSE);
}

static void
add_change (GString *line, const SwCodeChange *change)
{
  static const char *const subjects[] = {
    [SW_SUBJECT_ACTION] = "action",       [SW_SUBJECT_CONDITION] = "condition",
    [SW_SUBJECT_STATEMENT] = "statement", [SW_SUBJECT_FUNCTION] = "function",
    [SW_SUBJECT_ENTRY] = "entry",
  };

  sw_json_add_string (line, "subject", subjects[change->subject]);
  sw_json_add_string (line, "name", change->name);
  sw_json_add_optional (line, "definition", change->definition);
  for (guint side = 0; side < 2; side++)
    if (change->places[side].source)
      {
        sw_json_begin_object (line, side == 0 ? "first_place" : "second_place");
        sw_json_add_place (line, change->places[side]);
        sw_json_end_object (line);
      }
}

static void
add_start (GString *line, const SwDiff *diff)
{
  if (g_strcmp0 (diff->entries[0], diff->entries[1]) != 0)
    {
      sw_json_add_string (line, "first_entry", diff->entries[0]);
      sw_json_add_string (line, "second_entry", diff->entries[1]);
    }
  else if (diff->entries[0])
    sw_json_add_string (line, "entry", diff->entries[0]);
  sw_json_add_flag (line, "resume", diff->resumes);
}

static void
add_witness (GString *line, const SwDiff *diff)
{
  sw_json_add_witness (line, &diff->as_text, &diff->spelling);
  add_start (line, diff);
  sw_json_add_string (line, "first", sw_verdict_get_id (diff->verdicts[0]));
  sw_json_add_string (line, "second", sw_verdict_get_id (diff->verdicts[1]));
  for (guint side = 0; side < 2; side++)
    {
      if (diff->actions[side])
        sw_json_add_strings (line, side == 0 ? "first_actions" : "second_actions",
                             diff->actions[side]);
      if (diff->kind == SW_DIFF_VERDICT && diff->verdicts[0] == diff->verdicts[1])
        sw_json_add_int (line, side == 0 ? "first_p" : "second_p", diff->ends[side]);
      if (diff->token_starts[0] != diff->token_starts[1])
        sw_json_add_int (line, side == 0 ? "first_ts" : "second_ts", diff->token_starts[side]);
      if (diff->witnesses[side]->assumptions[0])
        sw_json_add_strings (line, side == 0 ? "first_assume" : "second_assume",
                             diff->witnesses[side]->assumptions);
    }
  sw_json_add_flag (line, "overridden", sw_diff_overrides_code (diff));
}

static void
print_json (const SwDiff *diff)
{
  static const char *const differences[SW_DIFF_UNKNOWN + 1] = {
    [SW_DIFF_VERDICT] = "verdict",
    [SW_DIFF_ACTIONS] = "actions",
    [SW_DIFF_CODE] = "code",
  };
  g_autoptr (GString) line = g_string_new (NULL);

  sw_json_begin_object (line, NULL);
  if (diff->kind == SW_DIFF_UNKNOWN)
    sw_json_add_string (line, "equal", NULL);
  else
    sw_json_add_boolean (line, "equal", diff->kind == SW_DIFF_EQUAL);
  sw_json_add_optional (line, "differs", differences[diff->kind]);
  if (diff->kind == SW_DIFF_CODE)
    add_change (line, &diff->change);
  if (diff->witnesses[0])
    add_witness (line, diff);
  if (diff->caveat && diff->depth != G_MAXUINT)
    sw_json_add_int (line, "depth", diff->depth);
  sw_json_add_optional (line, "caveat", diff->caveat);
  sw_json_print (line);
}

static void
add_option (GString *out, const char *name, const char *value)
{
  g_autofree char *quoted = value ? g_shell_quote (value) : NULL;

  if (value)
    g_string_append_printf (out, " %s %s", name, quoted);
}

/* All that `trace` needs to run one side on the witness. */
static char *
dup_trace_arguments (const SwDiff *diff, const Options *options, guint side)
{
  const char *path = diff->compilations[side]->source->path;
  g_autofree char *quoted = g_shell_quote (path);
  g_autofree char *input =
      sw_spelling_to_options (&diff->spelling, diff->witnesses[side]->assumptions);
  g_auto (GStrv) folders = dup_folders (options, side);
  GString *out = g_string_new (strpbrk (path, " \t'\"\\$`*?[]{}()<>|&;#~!") ? quoted : path);

  add_option (out, "--host", pick (options->hosts, side));
  for (guint i = 0; folders[i]; i++)
    add_option (out, "-I", folders[i]);
  add_option (out, "--spec", pick (options->specs, side));
  add_option (out, "--entry",
              diff->entries[side] ? diff->entries[side] : pick (options->entries, side));
  add_option (out, "--unmatched", options->unmatched);
  g_string_append_printf (out, "%s%s %s", options->diff.no_eof ? " --no-eof" : "",
                          diff->resumes ? " --resume" : "", input);
  return g_string_free (out, FALSE);
}

static void
print_place (SwSpan span)
{
  SwPosition position = sw_span_get_position (span);

  sw_print_line (stdout, SW_STYLE_PLAIN, "  %s:%u:%u", span.source->path, position.line,
                 position.column);
  sw_report_excerpt (stdout, SW_SEVERITY_NOTE, span);
}

/* How to run one side on the witness, and what it does. */
static void
print_side (const SwDiff *diff, const Options *options, guint side)
{
  g_autofree char *arguments = dup_trace_arguments (diff, options, side);
  gboolean is_accepted = diff->verdicts[side] == SW_VERDICT_ACCEPTED;

  sw_print_styled (stdout, SW_STYLE_PLAIN, "  %s", arguments);
  fputs ("\n    ", stdout);
  sw_print_styled (stdout, is_accepted ? SW_STYLE_GOOD : SW_STYLE_ERROR, "%s",
                   sw_verdict_get_title (diff->verdicts[side]));
  if (diff->kind == SW_DIFF_ACTIONS)
    {
      g_autofree char *actions = g_strjoinv (", ", diff->actions[side]);

      sw_print_styled (stdout, SW_STYLE_PLAIN, ": %s", *actions ? actions : _ ("no actions"));
    }
  putchar ('\n');
}

static void
print_text (const SwDiff *diff, const Options *options, GStrv paths)
{
  g_autofree char *first = dup_name (options, paths, 0);
  g_autofree char *second = dup_name (options, paths, 1);
  g_autofree char *sentence = sw_diff_describe (diff, first, second);

  sw_print_line (stdout, SW_STYLE_BOLD, "%s", sentence);
  for (guint side = 0; side < 2; side++)
    if (diff->change.places[side].source)
      print_place (diff->change.places[side]);
  if (diff->kind == SW_DIFF_CODE && diff->witnesses[0])
    sw_print_line (stdout, SW_STYLE_PLAIN, _ ("This input runs it at p = %u:"), diff->parts_at);
  for (guint side = 0; side < 2 && diff->witnesses[side]; side++)
    print_side (diff, options, side);
  if (diff->caveat)
    sw_print_line (stdout, SW_STYLE_PLAIN, "%s", diff->caveat);
}

int
sw_cmd_diff (G_GNUC_UNUSED int argc, char **argv)
{
  g_auto (Options) options = { 0 };
  g_auto (GStrv) paths = parse (&options, argv);
  g_autoptr (SwCompilation) first =
      paths && check_options (&options) == SW_EXIT_OK ? load (&options, paths[0], 0) : NULL;
  g_autoptr (SwCompilation) second = first ? load (&options, paths[1], 1) : NULL;
  g_autoptr (SwDiff) diff = NULL;
  g_autoptr (GError) error = NULL;

  if (!second)
    return SW_EXIT_ERROR;
  options.diff.shared_folders = (const char *const *) options.include_folders;
  diff =
      sw_diff (&(SwDiffSide){ first, pick (options.entries, 0) != NULL },
               &(SwDiffSide){ second, pick (options.entries, 1) != NULL }, &options.diff, &error);
  if (!diff)
    return sw_fail_with_error (error);

  if (options.is_json)
    print_json (diff);
  else
    print_text (diff, &options, paths);
  if (diff->kind == SW_DIFF_UNKNOWN)
    return SW_EXIT_UNDECIDED;
  return diff->kind == SW_DIFF_EQUAL ? SW_EXIT_OK : SW_EXIT_FAILED;
}

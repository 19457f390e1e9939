#include "app/commands/diff/diff-output.h"

#include "app/cli/json-line.h"
#include "app/cli/report.h"

#include <glib/gi18n-lib.h>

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
add_start (GString *line, const SwChange *change)
{
  if (g_strcmp0 (change->runs[0].entry, change->runs[1].entry) != 0)
    {
      sw_json_add_string (line, "first_entry", change->runs[0].entry);
      sw_json_add_string (line, "second_entry", change->runs[1].entry);
    }
  else if (change->runs[0].entry)
    sw_json_add_string (line, "entry", change->runs[0].entry);
  sw_json_add_flag (line, "resume", change->resumes);
}

static void
add_witness (GString *line, const SwChange *change)
{
  sw_json_add_witness (line, &change->as_text, &change->spelling);
  add_start (line, change);
  sw_json_add_string (line, "first", sw_verdict_get_id (change->runs[0].verdict));
  sw_json_add_string (line, "second", sw_verdict_get_id (change->runs[1].verdict));
  for (guint side = 0; side < 2; side++)
    {
      if (change->runs[side].actions)
        sw_json_add_strings (line, side == 0 ? "first_actions" : "second_actions",
                             change->runs[side].actions);
      if (change->kind == SW_CHANGE_FAILURE && change->runs[0].verdict == change->runs[1].verdict)
        sw_json_add_int (line, side == 0 ? "first_p" : "second_p", change->runs[side].end);
      if (change->runs[0].token_start != change->runs[1].token_start)
        sw_json_add_int (line, side == 0 ? "first_ts" : "second_ts",
                         change->runs[side].token_start);
      if (change->runs[side].witness->assumptions[0])
        sw_json_add_strings (line, side == 0 ? "first_assume" : "second_assume",
                             change->runs[side].witness->assumptions);
    }
  sw_json_add_flag (line, "overridden", sw_change_overrides_code (change));
}

void
sw_diff_print_json (const SwDiff *diff)
{
  static const char *const differences[SW_DIFF_UNKNOWN + 1] = {
    [SW_DIFF_VERDICT] = "verdict",
    [SW_DIFF_ACTIONS] = "actions",
    [SW_DIFF_CODE] = "code",
  };
  const SwChange *change = sw_diff_find_change (diff, SW_N_CHANGE_KINDS);
  g_autoptr (GString) line = g_string_new (NULL);

  sw_json_begin_object (line, NULL);
  if (diff->kind == SW_DIFF_UNKNOWN)
    sw_json_add_string (line, "equal", NULL);
  else
    sw_json_add_boolean (line, "equal", diff->kind == SW_DIFF_EQUAL);
  sw_json_add_optional (line, "differs", differences[diff->kind]);
  if (diff->kind == SW_DIFF_CODE)
    add_change (line, &change->code);
  if (change && change->runs[0].witness)
    add_witness (line, change);
  if (diff->caveat && diff->depth != G_MAXUINT)
    sw_json_add_int (line, "depth", diff->depth);
  sw_json_add_optional (line, "caveat", diff->caveat);
  sw_json_print (line);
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
print_side (const SwChange *change, const SwDiffLabel *label, const SwChangeRun *run)
{
  g_autofree char *input = sw_spelling_to_options (&change->spelling, run->witness->assumptions);
  const char *entry = run->entry ? run->entry : label->entry;
  g_autofree char *quoted = entry ? g_shell_quote (entry) : NULL;

  sw_print_styled (stdout, SW_STYLE_PLAIN, "  %s%s%s%s %s",
                   label->trace_arguments ? label->trace_arguments : label->name,
                   entry ? " --entry " : "", entry ? quoted : "",
                   change->resumes ? " --resume" : "", input);
  fputs ("\n    ", stdout);
  sw_print_styled (stdout, run->verdict == SW_VERDICT_ACCEPTED ? SW_STYLE_GOOD : SW_STYLE_ERROR,
                   "%s", sw_verdict_get_title (run->verdict));
  if (change->kind == SW_CHANGE_ACTIONS)
    {
      g_autofree char *actions = g_strjoinv (", ", run->actions);

      sw_print_styled (stdout, SW_STYLE_PLAIN, ": %s", *actions ? actions : _ ("no actions"));
    }
  putchar ('\n');
}

void
sw_diff_print_text (const SwDiff *diff, const SwDiffLabel labels[2])
{
  const SwChange *change = sw_diff_find_change (diff, SW_N_CHANGE_KINDS);
  g_autofree char *sentence = sw_diff_describe (diff, labels[0].name, labels[1].name);

  sw_print_line (stdout, SW_STYLE_BOLD, "%s", sentence);
  for (guint side = 0; change && side < 2; side++)
    if (change->code.places[side].source)
      print_place (change->code.places[side]);
  if (diff->kind == SW_DIFF_CODE && change->runs[0].witness)
    sw_print_line (stdout, SW_STYLE_PLAIN, _ ("This input runs it at p = %u:"), change->parts_at);
  for (guint side = 0; change && side < 2 && change->runs[side].witness; side++)
    print_side (change, &labels[side], &change->runs[side]);
  if (diff->caveat)
    sw_print_line (stdout, SW_STYLE_PLAIN, "%s", diff->caveat);
}

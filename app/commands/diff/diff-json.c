#include "app/commands/diff/diff-output.h"

#include "app/cli/json-line.h"

static void
add_code (GString *line, const SwCodeChange *change)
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
      sw_json_add_flag (line, side == 0 ? "first_recovers" : "second_recovers",
                        change->runs[side].recovery != NULL);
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

static void
add_change (GString *line, const SwChange *change)
{
  sw_json_begin_object (line, NULL);
  sw_json_add_string (line, "change", sw_change_kind_get_id (change->kind));
  if (!change->runs[0].entry || g_strcmp0 (change->runs[0].entry, change->runs[1].entry) != 0)
    sw_json_add_string (line, "entry", change->runs[1].entry);
  if (change->runs[0].witness)
    {
      add_witness (line, change);
      sw_json_add_int (line, "p", change->parts_at);
    }
  else
    sw_json_add_string (line, "witness", NULL);
  sw_json_add_optional (line, "rule", change->rule);
  sw_json_add_place (line, change->places[1]);
  if (change->code.name)
    add_code (line, &change->code);
  sw_json_end_object (line);
}

void
sw_diff_print_json (const SwDiff *diff, const char *through)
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
    add_code (line, &change->code);
  if (change && change->runs[0].witness)
    add_witness (line, change);
  if (diff->caveat && diff->depth != G_MAXUINT)
    sw_json_add_int (line, "depth", diff->depth);
  sw_json_add_optional (line, "caveat", diff->caveat);
  sw_json_add_optional (line, "through", through);
  sw_json_begin_array (line, "changes");
  for (guint i = 0; i < diff->changes->len; i++)
    add_change (line, diff->changes->pdata[i]);
  sw_json_end_array (line);
  sw_json_print (line);
}

#include "ui/chart/states/row.h"

#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "ui/chart/words.h"

#include <glib/gi18n-lib.h>

static const char *const jump_statements[] = { [SW_JUMP_CALL] = "fcall",
                                               [SW_JUMP_GOTO] = "fgoto",
                                               [SW_JUMP_NEXT] = "fnext",
                                               [SW_JUMP_RETURN] = "fret" };

void
sw_chart_row_append_trigger (GString *out, const SwMachine *machine, const SwChartRow *row)
{
  static const char *const names[] = { [SW_ROW_ENTRY] = "IN",
                                       [SW_ROW_EOF] = "EOF",
                                       [SW_ROW_TO_STATE] = "TO",
                                       [SW_ROW_FROM_STATE] = "FROM" };

  if (row->n_edges > 0 && machine->edges[row->edges[0]].is_skip)
    /* Translators: under a state, of the characters that none of its rows matches. */
    g_string_append (out, _ ("skips"));
  else if (row->n_edges > 0)
    sw_words_append_joint_keys (out, machine, row->edges, row->n_edges);
  else if (row->kind == SW_ROW_JUMP)
    g_string_append (out, jump_statements[row->jump]);
  else if (row->kind == SW_ROW_CONTINUATION)
    {
      g_autofree char *name = sw_dup_description (sw_describe_state, machine, row->source);

      /* Translators: at the start of a line of a chart, of the state that it goes on from. */
      g_string_append_printf (out, _ ("from %s"), name);
    }
  else
    sw_append_printable (out, row->entry != NULL ? row->entry : names[row->kind], -1);
  g_string_append (out, row->has_eof ? ", EOF" : "");
}

guint32
sw_chart_row_get_actions (const SwMachine *machine, const SwChartRow *row)
{
  switch (row->kind)
    {
    case SW_ROW_EDGE:
      return machine->edges[row->edges[0]].actions;
    case SW_ROW_EOF:
      return machine->states[row->source].eof_actions;
    case SW_ROW_TO_STATE:
      return machine->states[row->source].to_actions;
    case SW_ROW_FROM_STATE:
      return machine->states[row->source].from_actions;
    default:
      return 0;
    }
}

void
sw_chart_row_append_target (GString *out, const SwMachine *machine, const SwChartRow *row)
{
  if (row->kind != SW_ROW_JUMP || row->target != SW_NONE)
    sw_words_append_state_name (out, machine, row->target);
  else
    /* Translators: where fret goes, at the end of an arrow. Keep it short. */
    g_string_append (out, row->jump == SW_JUMP_RETURN ? _ ("caller") : "?");
}

void
sw_chart_row_describe (GString *out, const SwMachine *machine, const SwChartRow *row)
{
  if (row->kind == SW_ROW_ENTRY || row->kind == SW_ROW_CONTINUATION)
    {
      sw_chart_row_append_trigger (out, machine, row);
      g_string_append (out, " → ");
      sw_describe_state (out, machine, row->target);
      return;
    }
  sw_words_append_state_name (out, machine, row->source);
  if (row->kind == SW_ROW_JUMP || row->target != SW_NONE)
    {
      g_string_append (out, " → ");
      sw_chart_row_append_target (out, machine, row);
    }
  g_string_append (out, ": ");
  sw_chart_row_append_trigger (out, machine, row);
  sw_words_append_actions (out, machine, sw_chart_row_get_actions (machine, row),
                           SW_MAX_CODE_IN_TITLE);
}

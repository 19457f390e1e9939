#include "ui/chart/words.h"

#include "engine/base/escape.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>

/* A tooltip is no place for a whole function. */
#define MAX_CODE_IN_TITLE 400

/* The keys that an edge does not take, or NULL if it has conditions or its own keys say it in fewer
 * words. */
static GArray *
find_complement (const SwMachine *machine, guint32 edge)
{
  const SwState *state = &machine->states[machine->edges[edge].source];
  g_autoptr (GArray) gaps = NULL;
  const SwTransition *last = NULL;

  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      const SwTransition *own = &state->transitions[i];

      if (own->edge != edge)
        continue;
      if (own->conditions != SW_NONE || (last == NULL && own->low != machine->alphabet.min))
        return NULL;
      if (last == NULL)
        gaps = g_array_new (FALSE, FALSE, sizeof (SwRange));
      else
        g_array_append_val (gaps, ((SwRange){ last->high + 1, own->low - 1 }));
      last = own;
    }
  if (last == NULL || last->high != machine->alphabet.max || gaps->len == 0)
    return NULL;
  return g_steal_pointer (&gaps);
}

void
sw_words_append_keys (GString *out, const SwMachine *machine, guint32 edge)
{
  gboolean has_default = machine->reads == SW_READS_KEYS || machine->edges[edge].is_skip;
  g_autoptr (GArray) gaps = NULL;

  if (machine->edges[edge].is_skip
      || (has_default
          && sw_machine_find_default_edge (machine, machine->edges[edge].source) == edge))
    g_string_append (out, "DEF");
  else if (machine->reads != SW_READS_EVENTS && (gaps = find_complement (machine, edge)) != NULL)
    {
      g_autoptr (GString) keys = g_string_new (NULL);

      sw_describe_ranges (keys, machine, (SwRange *) gaps->data, gaps->len);
      /* Translators: the label of an edge that takes every key but these. Keep it short. */
      g_string_append_printf (out, _ ("not %s"), keys->str);
    }
  else
    sw_describe_edge_keys (out, machine, edge);
}

void
sw_words_append_trigger (GString *out, const SwMachine *machine, const SwRow *row)
{
  switch (row->kind)
    {
    case SW_ROW_EDGE:
    case SW_ROW_CHAIN:
      if (machine->edges[row->edges[0]].is_skip)
        /* Translators: under a state, of the characters that none of its rows matches. */
        g_string_append (out, _ ("skips others"));
      else
        sw_words_append_keys (out, machine, row->edges[0]);
      break;
    case SW_ROW_JUMP:
      g_string_append (out, sw_jump_kind_get_name (row->jump));
      break;
    case SW_ROW_ENTRY:
      sw_append_printable (out, row->entry != NULL ? row->entry : "IN", -1);
      break;
    case SW_ROW_EOF:
      g_string_append (out, "EOF");
      break;
    case SW_ROW_TO_STATE:
      g_string_append (out, "TO");
      break;
    case SW_ROW_FROM_STATE:
      g_string_append (out, "FROM");
      break;
    }
}

guint32
sw_row_get_actions (const SwMachine *machine, const SwRow *row)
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
sw_words_append_actions (GString *out, const SwMachine *machine, guint32 list, guint max_chars)
{
  for (guint32 i = 0; i < machine->lists[list].length; i++)
    {
      g_string_append (out, i == 0 ? " / " : ", ");
      sw_describe_action (out, machine, machine->lists[list].items[i], max_chars);
    }
}

void
sw_words_append_state (GString *out, const SwMachine *machine, guint32 state)
{
  g_autoptr (GString) name = g_string_new (NULL);

  sw_describe_state (name, machine, state);
  g_string_append_printf (
      out, sw_machine_is_final (machine, state) ? _ ("State %s, final") : _ ("State %s"),
      name->str);
}

void
sw_words_append_state_name (GString *out, const SwMachine *machine, guint32 state)
{
  if (state == machine->error || state == SW_NONE)
    /* Translators: the error state, at the end of an arrow. Keep it short. */
    g_string_append (out, C_ ("state", "error"));
  else
    sw_describe_state (out, machine, state);
}

void
sw_words_append_edge (GString *out, const SwMachine *machine, guint32 edge)
{
  sw_describe_state (out, machine, machine->edges[edge].source);
  g_string_append (out, " → ");
  sw_words_append_state_name (out, machine, machine->edges[edge].target);
  g_string_append (out, ": ");
  sw_words_append_keys (out, machine, edge);
  sw_words_append_actions (out, machine, machine->edges[edge].actions, MAX_CODE_IN_TITLE);
}

void
sw_words_append_target (GString *out, const SwMachine *machine, const SwRow *row)
{
  if (row->kind != SW_ROW_JUMP || row->target != SW_NONE)
    sw_words_append_state_name (out, machine, row->target);
  else
    /* Translators: where fret goes, at the end of an arrow. Keep it short. */
    g_string_append (out, row->jump == SW_JUMP_RETURN ? _ ("caller") : "?");
}

void
sw_words_append_row (GString *out, const SwMachine *machine, const SwRow *row)
{
  if (row->n_edges > 0)
    {
      sw_words_append_edge (out, machine, row->edges[0]);
      return;
    }
  if (row->kind == SW_ROW_ENTRY)
    {
      sw_words_append_trigger (out, machine, row);
      g_string_append (out, " → ");
      sw_describe_state (out, machine, row->source);
      return;
    }
  sw_describe_state (out, machine, row->source);
  if (row->kind == SW_ROW_JUMP || row->target != SW_NONE)
    {
      g_string_append (out, " → ");
      sw_words_append_target (out, machine, row);
    }
  g_string_append (out, ": ");
  sw_words_append_trigger (out, machine, row);
  sw_words_append_actions (out, machine, sw_row_get_actions (machine, row), MAX_CODE_IN_TITLE);
}

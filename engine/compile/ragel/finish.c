#include "engine/compile/ragel/finish.h"

#include "engine/compile/fsm/embed.h"
#include "engine/compile/fsm/minimize.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/probe.h"
#include "engine/compile/ragel/scanner.h"

static gboolean
has_action (const guint32 *words, guint32 length, guint32 action)
{
  for (guint32 i = 0; i < length; i += 2)
    if (words[i + 1] == action)
      return TRUE;
  return FALSE;
}

static void
forget_order (SwField field, SwList list, SwIndices *result, gconstpointer data)
{
  const SwBuildOptions *options = data;
  guint32 width = sw_field_get_stamped_width (field);
  gboolean drops_repeats = width == 2 && field != SW_FIELD_TOKENS && !options->keep_duplicates;

  if (field == SW_FIELD_PRIORITIES || field == SW_FIELD_LEAVING_PRIORITIES
      || field == SW_FIELD_LEAVING_ACTIONS || sw_field_is_bookkeeping (field))
    return;
  if (width == 0)
    sw_indices_append (result, list.items, list.length);
  for (guint32 i = 0; width > 0 && i < list.length; i += width)
    if (!drops_repeats || !has_action (result->items, result->length, list.items[i + 1]))
      {
        sw_vector_push (result, 0);
        sw_indices_append (result, list.items + i + 1, width - 1);
      }
}

void
sw_graph_finish (SwGraph *graph)
{
  SwStore *store = graph->store;

  if (store->has_failed)
    return;
  for (guint32 i = graph->finals_from; i < graph->nodes.length; i++)
    {
      guint32 *cargo = &graph->nodes.items[i].cargo;
      guint32 leaving = sw_cargo_get (store, *cargo, SW_FIELD_LEAVING_ACTIONS);

      if (leaving != 0)
        *cargo = sw_cargo_merge (store, *cargo, sw_cargo_set (store, 0, SW_FIELD_EOF, leaving));
    }
  sw_graph_transfer_errors (graph, SW_GLOBAL_ERRORS);
  if (store->next_stamp > SW_STAMP_FIRST_FREE)
    {
      sw_graph_rewrite (graph, forget_order, store->options);
      graph->is_minimal = FALSE;
    }
  if (store->options->minimize != SW_MINIMIZE_NONE)
    sw_graph_minimize (graph);
  sw_graph_check (graph, 0);
}

/* All stamps are equal by now, so the action goes where a search of the list looks first. */
static void
clear_ts_at (SwGraph *graph, guint32 state, guint32 action)
{
  SwStore *store = graph->store;
  guint32 *cargo = &graph->nodes.items[state].cargo;
  SwList known = sw_cargo_get_list (store, *cargo, SW_FIELD_TO);
  guint32 place = 2 * SW_PROBE (i, known.length / 2, 0);
  g_auto (SwIndices) words = { 0 };

  if (has_action (known.items, known.length, action))
    return;
  sw_indices_append (&words, known.items, known.length);
  sw_vector_insert (&words, place, ((guint32[]){ 0, action }), 2);
  *cargo = sw_cargo_set (store, *cargo, SW_FIELD_TO,
                         sw_interner_add (&store->lists, words.items, words.length));
}

void
sw_graph_clear_ts_on_entry (SwGraph *graph, const SwSpec *spec, const guint8 *has_call)
{
  guint32 clear_ts = sw_scanner_get_action (spec, SW_ACTION_CLEAR_TS);
  g_auto (SwIndices) states = { 0 };

  for (guint32 i = 0; i < graph->entries.length; i++)
    clear_ts_at (graph, graph->entries.items[i].state, clear_ts);
  sw_graph_search (graph, &states, NULL);
  for (guint32 i = 0; i < states.length; i++)
    {
      SwNode node = graph->nodes.items[states.items[i]];
      const SwArc *arcs = sw_graph_get_arcs (graph, node);

      for (const SwArc *arc = arcs; arc < arcs + node.n_arcs; arc++)
        {
          SwList actions = sw_cargo_get_list (graph->store, arc->cargo, SW_FIELD_ACTIONS);
          gboolean calls = FALSE;

          for (guint32 j = 1; j < actions.length; j += 2)
            calls |= has_call[actions.items[j]];
          if (calls && arc->target != SW_NONE)
            clear_ts_at (graph, arc->target, clear_ts);
        }
    }
}

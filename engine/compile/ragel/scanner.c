#include "engine/compile/ragel/scanner.h"

#include "engine/compile/fsm/embed.h"
#include "engine/compile/fsm/minimize.h"
#include "engine/compile/fsm/operators.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/stepwise.h"

#include <string.h>

#define N_COMMON_ACTIONS 4
#define N_PATTERN_ACTIONS 4

/* What the latest match can be in a state: one pattern, or one of these. */
#define NO_MATCH 0
#define UNREACHED SW_NONE
#define SEVERAL (SW_NONE - 1)

guint32
sw_scanner_get_action (const SwSpec *spec, SwActionKind kind)
{
  return spec->n_actions + (kind - SW_ACTION_SET_TS);
}

guint32
sw_scanner_get_pattern_action (const SwSpec *spec, SwActionKind kind, guint32 pattern)
{
  return spec->n_actions + N_COMMON_ACTIONS + (pattern - 1) * N_PATTERN_ACTIONS
         + (kind - SW_ACTION_STORE);
}

guint32
sw_scanner_get_switch (const SwSpec *spec, guint32 scanner)
{
  return sw_scanner_get_pattern_action (spec, SW_ACTION_STORE, spec->n_patterns + 1) + scanner;
}

void
sw_graph_mark_pattern (SwGraph *graph, guint32 pattern)
{
  SwStore *store = graph->store;

  sw_graph_add_to_arcs (
      graph, SW_AT_AT,
      sw_cargo_new_action (store, SW_FIELD_TOKENS, sw_store_take_stamps (store, 1), pattern));
}

/* A pattern is left by any key that it does not know. */
static void
transfer_leaving_actions (SwGraph *graph)
{
  SwStore *store = graph->store;

  for (guint32 i = graph->finals_from; i < graph->nodes.length; i++)
    {
      guint32 list = sw_cargo_get (store, graph->nodes.items[i].cargo, SW_FIELD_LEAVING_ACTIONS);

      if (list != 0)
        sw_graph_catch_errors (graph, i, sw_cargo_set (store, 0, SW_FIELD_ACTIONS, list), SW_NONE);
    }
}

/* The latest match after an arc. Of the patterns that end there, the first wins. */
static guint32
get_match_after (const SwGraph *graph, const SwArc *arc, guint32 before)
{
  SwList tokens = sw_cargo_get_list (graph->store, arc->cargo, SW_FIELD_TOKENS);

  return tokens.length > 0 ? tokens.items[1] : before;
}

/* With room for one more state. */
static guint32 *
find_matches (const SwGraph *graph)
{
  gsize size = (graph->nodes.length + 1) * sizeof (guint32);
  guint32 *matches = memset (g_malloc (size), 0xFF, size);
  g_auto (SwIndices) changed = { 0 };

  matches[graph->start] = NO_MATCH;
  for (guint32 i = 0; i < graph->nodes.length; i++)
    sw_vector_push (&changed, i);
  while (changed.length > 0)
    {
      guint32 state = changed.items[--changed.length];
      const SwArc *arcs = sw_graph_get_arcs (graph, graph->nodes.items[state]);

      for (const SwArc *arc = arcs; arc < arcs + graph->nodes.items[state].n_arcs; arc++)
        {
          guint32 match = get_match_after (graph, arc, matches[state]);

          if (arc->target == SW_NONE || match == UNREACHED || matches[arc->target] == match
              || matches[arc->target] == SEVERAL
              || (graph->nodes.items[arc->target].n_arcs == 0
                  && get_match_after (graph, arc, NO_MATCH) != NO_MATCH))
            continue;
          matches[arc->target] = matches[arc->target] == UNREACHED ? match : SEVERAL;
          sw_vector_push (&changed, arc->target);
        }
    }
  return matches;
}

static void
find_switched (const SwGraph *graph, const guint32 *matches, SwIndices *switched)
{
  if (matches[graph->start] == SEVERAL)
    sw_vector_push (switched, NO_MATCH);
  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      const SwArc *arcs = sw_graph_get_arcs (graph, graph->nodes.items[i]);

      for (const SwArc *arc = arcs; arc < arcs + graph->nodes.items[i].n_arcs; arc++)
        if (arc->target != SW_NONE && matches[arc->target] == SEVERAL
            && get_match_after (graph, arc, matches[i]) < SEVERAL)
          sw_vector_push (switched, get_match_after (graph, arc, matches[i]));
    }
  sw_indices_make_set (switched);
}

/* By state, whether the scanner can come to a switch from there before another final state. */
static guint8 *
find_states_before_switch (const SwGraph *graph, const guint32 *matches)
{
  guint8 *is_before = g_malloc0 (graph->nodes.length);
  g_auto (SwIndices) all = { 0 };
  g_auto (SwIndices) found = { 0 };
  g_auto (SwSources) sources = { 0 };

  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      sw_vector_push (&all, i);
      is_before[i] = matches[i] == SEVERAL;
      if (is_before[i])
        sw_vector_push (&found, i);
    }
  sw_sources_init (&sources, graph, &all);
  for (guint32 i = 0; i < found.length; i++)
    {
      SwList list = sw_sources_get (&sources, found.items[i]);

      for (guint32 j = 0; j < list.length && !sw_graph_is_final (graph, found.items[i]); j++)
        if (!is_before[list.items[j]])
          {
            is_before[list.items[j]] = TRUE;
            sw_vector_push (&found, list.items[j]);
          }
    }
  return is_before;
}

static gboolean
may_need_to_go_back (const SwGraph *graph, guint32 state)
{
  const SwArc *arcs = sw_graph_get_arcs (graph, graph->nodes.items[state]);

  for (guint32 i = 0; i < graph->nodes.items[state].n_arcs; i++)
    if (arcs[i].target != SW_NONE && !sw_graph_is_final (graph, arcs[i].target))
      return TRUE;
  return !sw_graph_is_final (graph, state);
}

static void
add_action (SwGraph *graph, guint32 *cargo, SwField field, guint32 stamp, guint32 action)
{
  *cargo = sw_cargo_merge (graph->store, *cargo,
                           sw_cargo_new_action (graph->store, field, stamp, action));
}

/* Each arc that ends a match runs the pattern at once, or notes what a later failure needs. */
static void
act_on_matches (SwGraph *graph, const SwSpec *spec, const guint32 *matches)
{
  g_autofree guint8 *needs_act = find_states_before_switch (graph, matches);
  g_autofree guint8 *needs_te = g_malloc (graph->nodes.length);

  for (guint32 i = 0; i < graph->nodes.length; i++)
    needs_te[i] = needs_act[i] || may_need_to_go_back (graph, i);
  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      SwArc *arcs = sw_graph_get_arcs (graph, graph->nodes.items[i]);

      for (SwArc *arc = arcs; arc < arcs + graph->nodes.items[i].n_arcs; arc++)
        {
          SwList tokens = sw_cargo_get_list (graph->store, arc->cargo, SW_FIELD_TOKENS);

          if (tokens.length == 0 || arc->target == SW_NONE)
            continue;

          guint32 stamp = tokens.items[0];
          guint32 pattern = tokens.items[1];

          if (graph->nodes.items[arc->target].n_arcs == 0)
            {
              add_action (graph, &arc->cargo, SW_FIELD_ACTIONS, stamp,
                          sw_scanner_get_pattern_action (spec, SW_ACTION_LAST, pattern));
              arc->target = graph->start;
              continue;
            }
          if (needs_te[arc->target])
            add_action (graph, &arc->cargo, SW_FIELD_ACTIONS, SW_STAMP_SET_TE,
                        sw_scanner_get_action (spec, SW_ACTION_SET_TE));
          if (needs_act[arc->target])
            add_action (graph, &arc->cargo, SW_FIELD_ACTIONS, stamp,
                        sw_scanner_get_pattern_action (spec, SW_ACTION_STORE, pattern));
        }
    }
}

/* Where no pattern goes on, the latest match is run and the scanner starts again. */
static void
act_on_failures (SwGraph *graph, const SwSpec *spec, const guint32 *matches, guint32 number)
{
  SwStore *store = graph->store;
  guint32 stamp = sw_store_take_stamps (store, 1);

  for (guint32 i = 0; i < graph->nodes.length; i++)
    if (matches[i] != NO_MATCH && matches[i] != UNREACHED)
      {
        SwActionKind kind = sw_graph_is_final (graph, i) ? SW_ACTION_NEXT : SW_ACTION_LAG;
        guint32 action = matches[i] == SEVERAL
                             ? sw_scanner_get_switch (spec, number)
                             : sw_scanner_get_pattern_action (spec, kind, matches[i]);

        sw_graph_catch_errors (
            graph, i, sw_cargo_new_action (store, SW_FIELD_ACTIONS, stamp, action), graph->start);
        add_action (graph, &graph->nodes.items[i].cargo, SW_FIELD_EOF, stamp, action);
      }
}

SwGraph *
sw_graph_scan (SwGraph **patterns, const SwSpec *spec, SwScanner *scanner, guint32 number)
{
  guint32 n_patterns = scanner->expr->scanner.n_patterns;
  SwGraph *graph = patterns[0];
  g_autofree guint32 *matches = NULL;

  for (guint32 i = 0; i < n_patterns; i++)
    transfer_leaving_actions (patterns[i]);
  sw_graph_unite (graph, patterns + 1, n_patterns - 1);
  if (n_patterns > 1)
    sw_graph_settle (graph, TRUE);
  if (graph->store->has_failed)
    return graph;

  sw_graph_drop_orphans (graph);
  matches = find_matches (graph);
  find_switched (graph, matches, &scanner->switched);
  sw_graph_isolate_start (graph);
  act_on_matches (graph, spec, matches);
  act_on_failures (graph, spec, matches, number);

  SwNode *start = &graph->nodes.items[graph->start];

  add_action (graph, &start->cargo, SW_FIELD_TO, SW_STAMP_CLEAR_TS,
              sw_scanner_get_action (spec, SW_ACTION_CLEAR_TS));
  add_action (graph, &start->cargo, SW_FIELD_FROM, SW_STAMP_SET_TS,
              sw_scanner_get_action (spec, SW_ACTION_SET_TS));
  if (scanner->switched.length > 0 && scanner->switched.items[0] == NO_MATCH)
    add_action (graph, &start->cargo, SW_FIELD_TO, SW_STAMP_CLEAR_ACT,
                sw_scanner_get_action (spec, SW_ACTION_CLEAR_ACT));
  start->flags |= SW_NODE_FINAL;
  graph->is_minimal = FALSE;
  if (sw_graph_is_followed (graph))
    sw_graph_drop_orphans (graph);
  return graph;
}

#include "engine/compile/grammar/scanner.h"

#include "engine/base/digraph.h"
#include "engine/compile/operators/embed.h"
#include "engine/compile/operators/minimize.h"
#include "engine/compile/operators/regular.h"
#include "engine/compile/ragel-order/orphans.h"
#include "engine/compile/ragel-order/retrace.h"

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
sw_fsm_mark_pattern (SwFsm *fsm, guint32 pattern)
{
  guint32 ordinal = sw_context_take_ordinals (fsm->context, 1);

  sw_fsm_add_to_edges (fsm, SW_AT_FINISHING,
                       sw_attrs_new_action (fsm->table, SW_ATTR_TOKENS, ordinal, pattern));
}

/* A pattern is left by any key that it does not know. */
static void
transfer_leaving_actions (SwFsm *fsm)
{
  SwAttrTable *table = fsm->table;

  for (guint32 i = fsm->finals_from; i < fsm->states.length; i++)
    {
      guint32 list = sw_attrs_get (table, fsm->states.items[i].attrs, SW_ATTR_LEAVING_ACTIONS);

      if (list != 0)
        sw_fsm_catch_errors (fsm, i, sw_attrs_set (table, 0, SW_ATTR_ACTIONS, list), SW_NONE);
    }
}

/* The latest match after an edge. Of the patterns that end there, the first wins. */
static guint32
get_match_after (const SwFsm *fsm, const SwFsmEdge *edge, guint32 before)
{
  SwList tokens = sw_attrs_get_list (fsm->table, edge->attrs, SW_ATTR_TOKENS);

  return tokens.length > 0 ? tokens.items[1] : before;
}

/* The latest match in each state, as a forward data-flow analysis. The result has room for one more
 * state. */
static guint32 *
find_matches (const SwFsm *fsm, guint32 other_start)
{
  gsize size = (fsm->states.length + 1) * sizeof (guint32);
  guint32 *matches = memset (g_malloc (size), 0xFF, size);
  g_auto (SwIndices) changed = { 0 };

  matches[fsm->start] = matches[other_start] = NO_MATCH;
  for (guint32 i = 0; i < fsm->states.length; i++)
    sw_vector_push (&changed, i);
  while (changed.length > 0)
    {
      guint32 state = changed.items[--changed.length];

      SW_FOREACH_EDGE (edge, fsm, fsm->states.items[state])
        {
          guint32 match = get_match_after (fsm, edge, matches[state]);

          if (edge->target == SW_NONE || match == UNREACHED || matches[edge->target] == match
              || matches[edge->target] == SEVERAL
              || (fsm->states.items[edge->target].n_edges == 0
                  && get_match_after (fsm, edge, NO_MATCH) != NO_MATCH))
            continue;
          matches[edge->target] = matches[edge->target] == UNREACHED ? match : SEVERAL;
          sw_vector_push (&changed, edge->target);
        }
    }
  return matches;
}

static void
find_switched (const SwFsm *fsm, const guint32 *matches, SwIndices *switched)
{
  if (matches[fsm->start] == SEVERAL)
    sw_vector_push (switched, NO_MATCH);
  for (guint32 i = 0; i < fsm->states.length; i++)
    SW_FOREACH_EDGE (edge, fsm, fsm->states.items[i])
      if (edge->target != SW_NONE && matches[edge->target] == SEVERAL
          && get_match_after (fsm, edge, matches[i]) < SEVERAL)
        sw_vector_push (switched, get_match_after (fsm, edge, matches[i]));
  sw_indices_make_set (switched);
}

/* A search tree of the states from which the scanner can come to a switch before another final
 * state. */
static guint32 *
find_states_before_switch (const SwFsm *fsm, const guint32 *matches)
{
  g_auto (SwDigraph) reversed = { .n_nodes = fsm->states.length };
  g_auto (SwIndices) switches = { 0 };

  for (guint32 i = 0; i < fsm->states.length; i++)
    {
      if (matches[i] == SEVERAL)
        sw_vector_push (&switches, i);
      SW_FOREACH_EDGE (edge, fsm, fsm->states.items[i])
        if (edge->target != SW_NONE && !sw_fsm_is_final (fsm, edge->target))
          sw_digraph_add_edge (&reversed, edge->target, i);
    }
  return sw_digraph_search (&reversed, switches.items, switches.length);
}

static gboolean
may_need_to_go_back (const SwFsm *fsm, guint32 state)
{
  SW_FOREACH_EDGE (edge, fsm, fsm->states.items[state])
    if (edge->target != SW_NONE && !sw_fsm_is_final (fsm, edge->target))
      return TRUE;
  return !sw_fsm_is_final (fsm, state);
}

static void
add_action (SwFsm *fsm, guint32 *attrs, SwAttr attr, guint32 ordinal, guint32 action)
{
  *attrs =
      sw_attrs_merge (fsm->table, *attrs, sw_attrs_new_action (fsm->table, attr, ordinal, action));
}

/* Each edge that ends a match runs the pattern at once, or notes what a later failure needs. */
static void
act_on_matches (SwFsm *fsm, const SwSpec *spec, const guint32 *matches)
{
  g_autofree guint32 *before_switch = find_states_before_switch (fsm, matches);
  g_autofree guint8 *needs_te = g_malloc (fsm->states.length);

  for (guint32 i = 0; i < fsm->states.length; i++)
    needs_te[i] = before_switch[i] != SW_NONE || may_need_to_go_back (fsm, i);
  for (guint32 i = 0; i < fsm->states.length; i++)
    SW_FOREACH_EDGE (edge, fsm, fsm->states.items[i])
      {
        SwList tokens = sw_attrs_get_list (fsm->table, edge->attrs, SW_ATTR_TOKENS);

        if (tokens.length == 0 || edge->target == SW_NONE)
          continue;

        guint32 ordinal = tokens.items[0];
        guint32 pattern = tokens.items[1];

        if (fsm->states.items[edge->target].n_edges == 0)
          {
            add_action (fsm, &edge->attrs, SW_ATTR_ACTIONS, ordinal,
                        sw_scanner_get_pattern_action (spec, SW_ACTION_LAST, pattern));
            edge->target = fsm->start;
            continue;
          }
        if (needs_te[edge->target])
          add_action (fsm, &edge->attrs, SW_ATTR_ACTIONS, SW_ORDINAL_SET_TE,
                      sw_scanner_get_action (spec, SW_ACTION_SET_TE));
        if (before_switch[edge->target] != SW_NONE)
          add_action (fsm, &edge->attrs, SW_ATTR_ACTIONS, ordinal,
                      sw_scanner_get_pattern_action (spec, SW_ACTION_STORE, pattern));
      }
}

/* Where no pattern goes on, the latest match is run and the scanner starts again. */
static void
act_on_failures (SwFsm *fsm, const SwSpec *spec, const guint32 *matches, guint32 number)
{
  guint32 ordinal = sw_context_take_ordinals (fsm->context, 1);

  for (guint32 i = 0; i < fsm->states.length; i++)
    if (matches[i] != NO_MATCH && matches[i] != UNREACHED)
      {
        SwActionKind kind = sw_fsm_is_final (fsm, i) ? SW_ACTION_NEXT : SW_ACTION_LAG;
        guint32 action = matches[i] == SEVERAL
                             ? sw_scanner_get_switch (spec, number)
                             : sw_scanner_get_pattern_action (spec, kind, matches[i]);

        sw_fsm_catch_errors (
            fsm, i, sw_attrs_new_action (fsm->table, SW_ATTR_ACTIONS, ordinal, action), fsm->start);
        add_action (fsm, &fsm->states.items[i].attrs, SW_ATTR_EOF, ordinal, action);
      }
}

static void
act_on_start (SwFsm *fsm, const SwSpec *spec, const SwBuiltScanner *scanner, guint32 state)
{
  SwFsmState *start = &fsm->states.items[state];

  add_action (fsm, &start->attrs, SW_ATTR_TO, SW_ORDINAL_CLEAR_TS,
              sw_scanner_get_action (spec, SW_ACTION_CLEAR_TS));
  add_action (fsm, &start->attrs, SW_ATTR_FROM, SW_ORDINAL_SET_TS,
              sw_scanner_get_action (spec, SW_ACTION_SET_TS));
  if (scanner->switched.length > 0 && scanner->switched.items[0] == NO_MATCH)
    add_action (fsm, &start->attrs, SW_ATTR_TO, SW_ORDINAL_CLEAR_ACT,
                sw_scanner_get_action (spec, SW_ACTION_CLEAR_ACT));
  start->flags |= SW_STATE_FINAL;
  fsm->is_minimal = FALSE;
}

SwFsm *
sw_fsm_scan (SwFsm **patterns, const SwSpec *spec, SwBuiltScanner *scanner, guint32 number)
{
  guint32 n_patterns = scanner->expr->scanner.n_patterns;
  SwFsm *fsm = patterns[0];
  g_autofree guint32 *matches = NULL;

  for (guint32 i = 0; i < n_patterns; i++)
    transfer_leaving_actions (patterns[i]);
  sw_fsm_unite (fsm, patterns + 1, n_patterns - 1);
  if (n_patterns > 1)
    sw_fsm_after_operator (fsm, TRUE);
  if (sw_fsm_has_failed (fsm))
    return fsm;

  sw_fsm_drop_orphans (fsm);
  matches = find_matches (fsm, fsm->start);
  find_switched (fsm, matches, &scanner->switched);
  sw_fsm_isolate_start (fsm);
  act_on_matches (fsm, spec, matches);
  act_on_failures (fsm, spec, matches, number);
  act_on_start (fsm, spec, scanner, fsm->start);
  if (sw_fsm_is_tracked (fsm))
    sw_fsm_drop_orphans (fsm);
  return fsm;
}

void
sw_fsm_scan_lexer (SwFsm *fsm, const SwSpec *spec, SwBuiltScanner *scanner, guint32 number)
{
  const guint32 starts[] = { fsm->start,
                             fsm->entries.length > 0 ? fsm->entries.items->state : fsm->start };
  const SwActionDef *at_eof = scanner->expr->scanner.eof_action;
  g_autofree guint32 *matches = find_matches (fsm, starts[1]);

  find_switched (fsm, matches, &scanner->switched);
  act_on_matches (fsm, spec, matches);
  act_on_failures (fsm, spec, matches, number);
  for (guint i = 0; i <= (starts[0] != starts[1]); i++)
    {
      act_on_start (fsm, spec, scanner, starts[i]);
      if (at_eof != NULL)
        add_action (fsm, &fsm->states.items[starts[i]].attrs, SW_ATTR_EOF,
                    sw_context_take_ordinals (fsm->context, 1), at_eof->index);
      fsm->finals_from = MIN (fsm->finals_from, starts[i]);
    }
}

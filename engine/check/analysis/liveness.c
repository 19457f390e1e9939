#include "engine/check/analysis/liveness.h"

#include "engine/check/analysis/control-flow.h"

/* Past this many edges in all searches together, any further variable counts as live. */
#define MAX_EDGES 4000000

/* What some actions do first with a variable. */
typedef enum
{
  USE_NONE,
  USE_READS,
  USE_OVERWRITES,
} Use;

typedef struct
{
  SwControlFlow *flow;
  GHashTable *trees; /* from a variable to its search tree, with SW_NONE where it is dead */
  gint64 budget;
} Liveness;

static Use
find_use (const SwFlowAction *action, guint32 variable)
{
  for (const SwFlowStatement *at = action->statements;
       at < action->statements + action->n_statements; at++)
    {
      if (sw_flow_statement_reads (at, variable))
        return USE_READS;
      if (at->target == variable && at->guard == SW_NONE)
        return USE_OVERWRITES;
    }
  return USE_NONE;
}

/* By list of actions. */
static guint8 *
find_uses (const SwChecker *checker, guint32 variable)
{
  const SwMachine *machine = checker->machine;
  g_autofree guint8 *by_action = g_new0 (guint8, machine->n_actions + 1);
  guint8 *uses = g_new0 (guint8, machine->n_lists);

  for (guint32 i = 0; i < machine->n_actions; i++)
    by_action[i] = find_use (&checker->effects->flow.actions[i], variable);
  for (guint32 list = 0; list < machine->n_lists; list++)
    {
      SwActionIter iter = sw_machine_iterate_actions (machine, list);

      for (guint32 action; uses[list] == USE_NONE && sw_action_iter_next (&iter, &action)
                           && action < machine->n_actions;)
        uses[list] = by_action[action];
    }
  return uses;
}

static gboolean
is_read_in (const SwMachine *machine, const SwState *state, const guint8 *uses)
{
  for (guint32 e = 0; e < state->n_edges; e++)
    if (uses[machine->edges[state->first_edge + e].actions] == USE_READS)
      return TRUE;
  for (guint32 g = 0; g < state->n_guards; g++)
    if (uses[machine->condition_sets[state->guards[g].conditions].actions] == USE_READS)
      return TRUE;
  return uses[state->to_actions] == USE_READS || uses[state->from_actions] == USE_READS
         || uses[state->eof_actions] == USE_READS;
}

/* Searches backwards from the reads. One further node stands for any fret, which may lead to the
 * target of any call's edge. */
static guint32 *
search (const SwChecker *checker, const SwControlFlow *flow, guint32 variable)
{
  const SwMachine *machine = checker->machine;
  g_autofree guint8 *uses = find_uses (checker, variable);
  g_auto (SwDigraph) graph = { .n_nodes = machine->n_states + 1 };
  g_auto (SwIndices) readers = { 0 };

  for (guint32 s = 0; s < machine->n_states; s++)
    if (is_read_in (machine, &machine->states[s], uses))
      sw_vector_push (&readers, s);
  for (guint32 i = 0; i < flow->edges.length; i++)
    {
      const SwControlEdge *edge = &flow->edges.items[i];
      gboolean returns = edge->effect != NULL && edge->effect->kind == SW_EFFECT_RETURN;

      if (edge->effect != NULL && edge->effect->kind == SW_EFFECT_CALL && edge->edge != SW_NONE)
        sw_digraph_add_edge (&graph, machine->edges[edge->edge].target, machine->n_states);
      if (edge->edge == SW_NONE || uses[machine->edges[edge->edge].actions] != USE_OVERWRITES)
        sw_digraph_add_edge (&graph, returns ? machine->n_states : edge->target, edge->source);
    }
  return sw_digraph_search (&graph, readers.items, readers.length);
}

static gpointer
compute (SwChecker *checker)
{
  Liveness *liveness = g_new (Liveness, 1);

  *liveness = (Liveness){ sw_checker_get_control_flow (checker),
                          g_hash_table_new_full (NULL, NULL, NULL, g_free), MAX_EDGES };
  return liveness;
}

static void
destroy (gpointer data)
{
  g_hash_table_unref (((Liveness *) data)->trees);
  g_free (data);
}

gboolean
sw_checker_is_live (SwChecker *checker, guint32 variable, guint32 state)
{
  Liveness *self = sw_checker_get_analysis (checker, SW_NEEDS_LIVENESS, compute, destroy);
  guint32 *tree = g_hash_table_lookup (self->trees, GUINT_TO_POINTER (variable));

  if (tree == NULL && self->budget > 0)
    {
      self->budget -= self->flow->edges.length + checker->machine->n_lists;
      tree = search (checker, self->flow, variable);
      g_hash_table_insert (self->trees, GUINT_TO_POINTER (variable), tree);
    }
  return tree == NULL || tree[state] != SW_NONE;
}

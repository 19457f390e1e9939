#include "engine/check/analysis/dead-parts.h"

#include "engine/check/analysis/control-flow.h"

/* For each state, SW_NONE unless a run from some entry point can get there. */
static guint32 *
find_reachable (const SwMachine *machine, SwControlFlow *flow)
{
  g_auto (SwIndices) starts = { 0 };

  sw_vector_push (&starts, machine->start);
  for (guint32 i = 0; i < machine->n_entries; i++)
    sw_vector_push (&starts, machine->entries[i].state);
  /* A computed target can be any state. */
  for (guint32 s = 0; flow->has_computed_jump && s < machine->n_states; s++)
    sw_vector_push (&starts, s);
  return sw_digraph_search (&flow->graph, starts.items, starts.length);
}

/* For each state, SW_NONE unless it leads to a final state or to a jump. A jump leaves on purpose,
 * and any fault beyond it is that machine's own. */
static guint32 *
find_live (const SwMachine *machine, const SwControlFlow *flow)
{
  g_auto (SwDigraph) backwards = { .n_nodes = machine->n_states };
  g_auto (SwIndices) ends = { 0 };

  for (guint32 i = 0; i < flow->edges.length; i++)
    if (flow->edges.items[i].effect != NULL)
      sw_vector_push (&ends, flow->edges.items[i].source);
    else
      sw_digraph_add_edge (&backwards, flow->edges.items[i].target, flow->edges.items[i].source);
  for (guint32 s = machine->first_final; s < machine->n_states; s++)
    sw_vector_push (&ends, s);
  return sw_digraph_search (&backwards, ends.items, ends.length);
}

static gboolean
is_endless_chart (const SwBuiltSyntax *syntax, SwControlFlow *flow, guint32 start)
{
  g_autofree guint32 *reached = sw_digraph_search (&flow->graph, &start, 1);
  gboolean has_chart = FALSE;

  for (guint32 i = 0; i < syntax->exprs.length; i++)
    has_chart |= syntax->exprs.items[i]->kind == SW_EXPR_JOIN;
  for (guint32 i = 0; has_chart && i < flow->edges.length; i++)
    if (flow->edges.items[i].target == start && reached[flow->edges.items[i].source] != SW_NONE)
      return TRUE;
  return FALSE;
}

static gboolean
has_quirks (const GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len; i++)
    if (((const SwDiagnostic *) diagnostics->pdata[i])->cause == SW_CAUSE_QUIRK)
      return TRUE;
  return FALSE;
}

/* By action: whether some reachable state may run it or test it. */
static guint8 *
find_running (const SwMachine *machine, const guint32 *reachable)
{
  g_autofree guint8 *has_list = g_new0 (guint8, machine->n_lists);
  guint8 *is_running = g_new0 (guint8, machine->n_actions + 1);

  for (guint32 s = 0; s < machine->n_states; s++)
    {
      const SwState *state = &machine->states[s];

      if (reachable[s] == SW_NONE)
        continue;
      has_list[state->to_actions] = has_list[state->from_actions] = TRUE;
      has_list[state->eof_actions] = TRUE;
      for (guint32 e = 0; e < state->n_edges; e++)
        has_list[machine->edges[state->first_edge + e].actions] = TRUE;
      for (guint32 g = 0; g < state->n_guards; g++)
        has_list[machine->condition_sets[state->guards[g].conditions].actions] = TRUE;
    }
  for (guint32 list = 0; list < machine->n_lists; list++)
    {
      SwActionIter iter = sw_machine_iterate_actions (machine, list);

      for (guint32 action; has_list[list] && sw_action_iter_next (&iter, &action);)
        is_running[action] = TRUE;
    }
  return is_running;
}

static void
find_embeddings (SwChecker *checker, const guint32 *reachable, SwDeadParts *dead)
{
  const SwBuiltSyntax *syntax = sw_checker_get_syntax (checker);
  g_autofree guint8 *is_settled = find_running (checker->machine, reachable);

  for (guint32 i = 0; i < syntax->embeddings.length; i++)
    {
      const SwEmbedding *embedding = syntax->embeddings.items[i];

      if (is_settled[embedding->action->index])
        continue;
      is_settled[embedding->action->index] = TRUE;
      sw_vector_push (&dead->embeddings, embedding);
      dead->hides_others |= !sw_embedding_is_for_errors (embedding);
    }
}

static gpointer
compute (SwChecker *checker)
{
  const SwBuiltSyntax *syntax = sw_checker_get_syntax (checker);
  SwControlFlow *flow = sw_checker_get_control_flow (checker);
  g_autofree guint32 *reachable = find_reachable (checker->machine, flow);
  g_autofree guint32 *live = find_live (checker->machine, flow);
  SwDeadParts *dead = g_new0 (SwDeadParts, 1);

  for (guint32 i = 0; i < syntax->roots.length; i++)
    {
      SwNfaRoot root = syntax->roots.items[i];

      if (root.state == SW_NONE || live[root.state] != SW_NONE)
        continue;
      if (is_endless_chart (syntax, flow, root.state))
        sw_vector_push (&dead->endless, root);
      else
        sw_vector_push (&dead->empty, root);
    }
  for (guint32 i = 0; i < flow->edges.length; i++)
    {
      const SwControlEdge *edge = &flow->edges.items[i];

      if (edge->effect == NULL && reachable[edge->source] != SW_NONE
          && live[edge->source] != SW_NONE && live[edge->target] == SW_NONE
          && sw_control_summary_get_edge (checker->control, edge->edge) == 0)
        sw_vector_push (&dead->dead_ends, edge->edge);
    }
  /* A quirk is the likely cause of a dead end, and has a finding of its own. */
  if (has_quirks (checker->compilation->diagnostics))
    dead->dead_ends.length = 0;

  dead->hides_others = dead->empty.length > 0 || dead->dead_ends.length > 0;
  if (!dead->hides_others)
    find_embeddings (checker, reachable, dead);
  dead->hides_others |= flow->has_computed_jump;
  return dead;
}

static void
destroy (gpointer data)
{
  SwDeadParts *dead = data;

  sw_vector_clear (&dead->empty);
  sw_vector_clear (&dead->endless);
  sw_vector_clear (&dead->dead_ends);
  sw_vector_clear (&dead->embeddings);
  g_free (dead);
}

const SwDeadParts *
sw_checker_get_dead_parts (SwChecker *checker)
{
  return sw_checker_get_analysis (checker, SW_NEEDS_DEAD_PARTS, compute, destroy);
}

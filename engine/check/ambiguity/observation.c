#include "engine/check/ambiguity/observation.h"

#include "engine/check/ambiguity/actions.h"
#include "engine/check/analysis/liveness.h"

static const SwDataFlow *
get_flow (const SwObservation *self)
{
  return &self->overlap->checker->effects->flow;
}

static guint64
mix (guint64 number, guint64 part)
{
  return sw_hash_mix (sw_hash_mix (number, 1), part);
}

static guint64
read_value (SwObservation *self, guint32 variable)
{
  self->values[variable].is_unread = FALSE;
  return self->values[variable].number;
}

/* Under the same guard, a store replaces the one before it. */
static void
store (SwObservedValue *value, guint64 number, guint64 guard)
{
  guint64 older = value->guard == guard ? value->older : value->number;

  *value = guard == 0 ? (SwObservedValue){ number, .is_unread = TRUE }
                      : (SwObservedValue){ mix (mix (number, guard), older), guard, older,
                                           .is_unread = TRUE };
}

/* An action that tests a variable and then resets it finds nothing to do, unless another action has
 * stored to that since. */
static gboolean
finds_nothing_to_do (const SwObservation *self, guint32 action)
{
  const SwFlowAction *flow = &get_flow (self)->actions[action];

  if (!sw_action_get_traits (self->overlap->checker, action)->guards_itself)
    return FALSE;
  for (guint32 i = 0; i < flow->n_statements; i++)
    if (flow->statements[i].target != SW_NONE
        && self->values[flow->statements[i].target].is_pending)
      return FALSE;
  return TRUE;
}

/* Whether a statement only tests that a mark is set, which any position passes. If no action has
 * touched the mark, the test fails and does no harm, or passes as for a position. */
static gboolean
tests_for_mark (const SwObservation *self, const SwFlowStatement *statement)
{
  const SwFlowVariable *variables = get_flow (self)->variables;
  guint32 read = statement->reads.length == 1 ? statement->reads.items[0] : SW_NONE;

  return statement->target != SW_NONE && variables[statement->target].name == NULL
         && !statement->uses_position && read != SW_NONE && variables[read].is_mark
         && (self->values[read].is_position || self->values[read].number == 0);
}

static void
run_statement (SwObservation *self, const SwFlowStatement *statement, guint32 action, guint32 at)
{
  guint64 guard = statement->guard != SW_NONE ? self->values[statement->guard].number : 0;
  guint64 number = mix (statement->code, statement->uses_position ? at + 1 : 0);

  for (guint32 i = 0; i < statement->reads.length; i++)
    {
      guint64 value = read_value (self, statement->reads.items[i]);

      number = mix (number, tests_for_mark (self, statement) ? 1 : value);
    }
  if (statement->target == SW_NONE)
    sw_vector_push (&self->outputs, (SwObservedOutput){ mix (mix (number, guard), at), action });
  else if (get_flow (self)->variables[statement->target].name == NULL)
    self->values[statement->target].number = mix (number, guard);
  else
    {
      store (&self->values[statement->target], number, guard);
      self->values[statement->target].is_pending =
          !sw_action_get_traits (self->overlap->checker, action)->guards_itself;
      self->values[statement->target].is_position = guard == 0 && statement->uses_position;
    }
}

static void
make_values (SwObservation *self)
{
  if (self->values != NULL)
    return;
  self->values = g_new0 (SwObservedValue, get_flow (self)->n_variables + 1);
  *self->overlap->graph->budget -= get_flow (self)->n_variables / 128;
}

static void
run_action (SwObservation *self, guint32 action, guint32 at)
{
  const SwChecker *checker = self->overlap->checker;
  const SwActionEffects *effects = &checker->effects->actions[action];
  const SwFlowAction *flow = &get_flow (self)->actions[action];

  make_values (self);
  *self->overlap->graph->budget -= flow->n_statements / 4;
  if (finds_nothing_to_do (self, action))
    return;
  for (guint32 i = 0; i < flow->n_statements; i++)
    run_statement (self, &flow->statements[i], action, at);
  for (guint32 i = 0; i < effects->n_effects; i++)
    if (effects->effects[i].kind >= SW_EFFECT_NEXT && effects->effects[i].kind <= SW_EFFECT_CALL)
      sw_vector_push (&self->states, effects->effects[i].state);
}

void
sw_observation_run (SwObservation *self, const SwEmbedding *embedding, guint32 at)
{
  guint32 action = embedding->action->index;

  /* An empty action can stand for code that is yet to be written. */
  if (sw_code_is_empty (embedding->action->code)
      && sw_embedding_weigh (self->overlap->checker, embedding) != SW_WEIGHT_NONE)
    sw_vector_push (&self->outputs, (SwObservedOutput){ mix (~(guint64) action, at), action });
  run_action (self, action, at);
}

/* Where the machine has an action among those of a transition. Conditions come before all. */
static guint32
get_rank (const SwSubsetGraph *graph, const SwSubsetTransition *transition,
          const SwEmbedding *embedding)
{
  SwList actions = graph->machine->lists[sw_transition_get_actions (graph, transition)];
  guint32 rank = 0;

  if (embedding->kind == SW_EMBED_CONDITION)
    return 0;
  while (rank < actions.length && actions.items[rank] != embedding->action->index)
    rank++;
  return rank + 1;
}

static void
insert_in_order (const SwSubsetGraph *graph, const SwSubsetTransition *transition,
                 GPtrArray *embeddings, const SwEmbedding *embedding)
{
  guint32 rank = get_rank (graph, transition, embedding);
  guint place = 0;

  for (guint i = 0; i < embeddings->len; i++)
    {
      const SwEmbedding *other = embeddings->pdata[i];

      if (other->action == embedding->action)
        return;
      place += get_rank (graph, transition, other) <= rank;
    }
  g_ptr_array_insert (embeddings, (int) place, (gpointer) embedding);
}

/* After an fgoto or an fret, the transition's other actions do not run. */
static gboolean
skips_rest (const SwChecker *checker, const SwEmbedding *embedding)
{
  guint32 action = embedding->action->index;

  return (checker->control->actions[action] & SW_CONTROL_JUMPS)
         && sw_effects_find (checker->effects, action, SW_EFFECT_NEXT) == NULL;
}

void
sw_observation_follow (SwObservation *self, guint sides, guint32 from, guint32 to,
                       const SwEmbedding *extra)
{
  const SwOverlap *overlap = self->overlap;
  const SwSubsetGraph *graph = overlap->graph;
  guint first = sides == SW_SIDE (1);
  g_autoptr (GPtrArray) embeddings = g_ptr_array_new ();

  make_values (self);
  for (guint32 at = from; at < MIN (to, overlap->readings[first].length); at++)
    {
      const SwSubsetTransition *transition =
          sw_nfa_edge_get_transition (graph, overlap->readings[first].items[at]);
      const SwNfaNode *node = sw_overlap_get_node (overlap, first, at);
      const SwNfaTag *tag;

      g_ptr_array_set_size (embeddings, 0);
      for (guint side = first; side < 2; side++)
        for (guint32 i = 0; (sides & SW_SIDE (side)) && at < overlap->readings[side].length
                            && (tag = sw_overlap_get_tag (overlap, side, at, i)) != NULL;
             i++)
          /* Up to the focus, a condition only tells the readings apart. */
          if (tag->kind == SW_TAG_ACTION || (tag->kind == SW_TAG_CONDITION && at > overlap->focus))
            insert_in_order (graph, transition, embeddings, tag->embedding);
      if (extra != NULL && at == overlap->focus)
        insert_in_order (graph, transition, embeddings, extra);
      for (guint i = 0; i < embeddings->len; i++)
        {
          sw_observation_run (self, embeddings->pdata[i], at);
          if (skips_rest (overlap->checker, embeddings->pdata[i]))
            break;
        }
      if (node->kind == SW_NFA_ACCEPT && graph->is_scanner)
        sw_observation_end_token (self, node->other, at);
      else if (transition->kind == SW_SUBSET_END)
        sw_vector_push (&self->states, graph->subsets[transition->source].state);
    }
}

void
sw_observation_end_token (SwObservation *self, guint32 pattern, guint32 at)
{
  guint32 action = sw_machine_get_pattern_action (self->overlap->graph->machine, pattern);

  if (action != SW_NONE)
    run_action (self, action, at);
}

void
sw_observation_clear (SwObservation *self)
{
  g_clear_pointer (&self->values, g_free);
  sw_vector_clear (&self->outputs);
  sw_indices_clear (&self->states);
}

/* Whether what a variable is left with can show: to a later action, or to the program, for which
 * the actions must be keeping what they never read. A mark is only for the actions of its own
 * reading, and a scanner gives its results by the token. */
static gboolean
is_seen_later (const SwObservation *self, guint32 variable)
{
  const SwSubsetGraph *graph = self->overlap->graph;
  const SwFlowVariable *own = &get_flow (self)->variables[variable];
  SwChecker *checker = self->overlap->checker;
  guint32 start = graph->nfa->root.state;

  if (own->name == NULL || own->is_mark)
    return FALSE;
  if (!own->is_read && !graph->is_scanner)
    return TRUE;
  for (guint32 i = 0; i < self->states.length; i++)
    if (self->states.items[i] != SW_NONE
        && sw_checker_is_live (checker, variable, self->states.items[i]))
      return TRUE;
  return start == SW_NONE || sw_checker_is_live (checker, variable, start);
}

SwHarm
sw_observation_compare (const SwObservation *actual, const SwObservation *meant)
{
  const SwDataFlow *flow = get_flow (actual);

  for (guint32 i = 0; i < MAX (actual->outputs.length, meant->outputs.length); i++)
    if (i >= actual->outputs.length || i >= meant->outputs.length
        || actual->outputs.items[i].number != meant->outputs.items[i].number)
      return (SwHarm){ (i < actual->outputs.length ? actual : meant)->outputs.items[i].action,
                       NULL };
  for (guint32 v = 0; v < flow->n_variables; v++)
    if (actual->values[v].number != meant->values[v].number && is_seen_later (actual, v))
      return (SwHarm){ SW_NONE, flow->variables[v].name };
  return SW_NO_HARM;
}

gboolean
sw_observations_agree_on (const SwObservation *a, const SwObservation *b, guint32 action)
{
  const SwFlowAction *flow = &get_flow (a)->actions[action];

  for (guint32 i = 0; i < flow->n_statements; i++)
    {
      guint32 target = flow->statements[i].target;

      if (target != SW_NONE && get_flow (a)->variables[target].name != NULL
          && a->values[target].number != b->values[target].number)
        return FALSE;
    }
  return TRUE;
}

gboolean
sw_observation_holds_unread (const SwObservation *self, guint32 action)
{
  const SwFlowAction *flow = &get_flow (self)->actions[action];

  for (guint32 i = 0; i < flow->n_statements; i++)
    if (flow->statements[i].target != SW_NONE && self->values[flow->statements[i].target].is_unread)
      return TRUE;
  return FALSE;
}

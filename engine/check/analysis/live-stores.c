#include "engine/check/analysis/live-stores.h"

#define ALL G_MAXUINT64

/* A jump passes over the to-state actions in some code styles, so those may read but not kill. */
static guint64
get_before_jump (const SwLiveStores *self, guint32 state)
{
  SwActionIter iter =
      sw_machine_iterate_actions (self->machine, self->machine->states[state].to_actions);
  guint64 live = self->states[state];

  for (guint32 action; sw_action_iter_next (&iter, &action);)
    for (guint32 i = 0; i < self->stores->actions[action].length; i++)
      live |= self->stores->actions[action].items[i].targets.length > 0
                  ? ALL
                  : self->stores->actions[action].items[i].reads;
  return live;
}

guint64
sw_live_stores_before_action (const SwLiveStores *self, guint32 action, guint32 first, guint64 live)
{
  const SwStoreAction *statements = &self->stores->actions[action];

  for (guint32 i = statements->length; i-- > first;)
    {
      const SwStoreStatement *statement = &statements->items[i];

      live = (statement->jumps ? 0 : live & ~statement->kills) | statement->reads;
      for (guint32 t = 0; t < statement->targets.length; t++)
        live |= get_before_jump (self, statement->targets.items[t]);
    }
  return live;
}

guint64
sw_live_stores_before_list (const SwLiveStores *self, guint32 list, guint32 first, guint64 live)
{
  SwList actions = self->machine->lists[list];

  for (guint32 i = actions.length; i-- > first;)
    {
      SwPatternIter patterns = sw_machine_iterate_patterns (self->machine, actions.items[i]);
      guint64 before = self->machine->actions[actions.items[i]].kind < SW_ACTION_LAST
                           ? sw_live_stores_before_action (self, actions.items[i], 0, live)
                           : 0;

      for (guint32 action; sw_pattern_iter_next (&patterns, &action);)
        before |= action != SW_NONE ? sw_live_stores_before_action (self, action, 0, live) : live;
      live = before;
    }
  return live;
}

guint64
sw_live_stores_after_edge (const SwLiveStores *self, guint32 edge)
{
  guint32 target = self->machine->edges[edge].target;

  return sw_live_stores_before_list (self, self->machine->states[target].to_actions, 0,
                                     self->states[target]);
}

static guint64
get_before_state (const SwLiveStores *self, guint32 index)
{
  const SwMachine *machine = self->machine;
  const SwState *state = &machine->states[index];
  gboolean may_accept = sw_machine_is_final (machine, index) || state->eof_target != SW_NONE;
  guint64 live = 0;

  for (guint32 e = state->first_edge; e < state->first_edge + state->n_edges; e++)
    live |= sw_live_stores_before_list (self, machine->edges[e].actions, 0,
                                        sw_live_stores_after_edge (self, e));
  for (guint32 g = 0; g < state->n_guards; g++)
    live |= sw_live_stores_before_list (
        self, machine->condition_sets[state->guards[g].conditions].actions, 0, 0);
  return sw_live_stores_before_list (self, state->from_actions, 0, live)
         | sw_live_stores_before_list (self, state->eof_actions, 0, may_accept ? ALL : 0);
}

/* Most edges lead to higher numbers, so a few sweeps downwards reach the fixed point. */
static gpointer
compute (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  SwLiveStores *self = g_new0 (SwLiveStores, 1);
  gint64 budget = (gint64) sw_limits_get (checker->options->limits, SW_LIMIT_CHECK_STEPS);
  gboolean has_grown = TRUE;

  self->machine = machine;
  self->stores = sw_stores_new (checker->effects);
  if (self->stores->variables.length == 0)
    return self;
  self->states = g_new0 (guint64, machine->n_states);
  for (; has_grown && budget > 0; budget -= machine->n_edges + machine->n_states)
    {
      has_grown = FALSE;
      for (guint32 s = machine->n_states; s-- > 0;)
        {
          guint64 live = get_before_state (self, s);

          has_grown |= live != self->states[s];
          self->states[s] = live;
        }
    }
  if (has_grown)
    g_clear_pointer (&self->states, g_free);
  return self;
}

static void
destroy (gpointer data)
{
  SwLiveStores *self = data;

  sw_stores_free (self->stores);
  g_free (self->states);
  g_free (self);
}

const SwLiveStores *
sw_checker_get_live_stores (SwChecker *checker)
{
  return sw_checker_get_analysis (checker, SW_NEEDS_LIVE_STORES, compute, destroy);
}

#include "engine/run/timeline/follower.h"

#include "engine/base/vector.h"

#define SEVERAL (SW_NONE - 1)

typedef struct
{
  guint32 *twins; /* by real state */
  guint32 *reals; /* by state of the other machine, plus one */
  SwIndices queue;
} Pairing;

static void
pair (Pairing *pairing, guint32 real, guint32 apart)
{
  if (real == SW_NONE || apart == SW_NONE || pairing->reals[apart] != 0)
    return;
  pairing->reals[apart] = real + 1;
  pairing->twins[real] = pairing->twins[real] == SW_NONE ? apart : SEVERAL;
  sw_vector_push (&pairing->queue, apart);
}

/* Walks both machines together, to find the real states that stand for just one of the other's. */
static guint32 *
find_twins (const SwMachine *machine, const SwMachine *apart)
{
  g_autofree guint32 *reals = g_new0 (guint32, apart->n_states);
  Pairing pairing = { g_new (guint32, machine->n_states), reals, { 0 } };

  for (guint32 i = 0; i < machine->n_states; i++)
    pairing.twins[i] = SW_NONE;
  pair (&pairing, machine->start, apart->start);
  for (guint32 i = 0; i < MIN (machine->n_entries, apart->n_entries); i++)
    pair (&pairing, machine->entries[i].state, apart->entries[i].state);
  for (guint32 i = 0; i < pairing.queue.length; i++)
    {
      const SwState *state = &apart->states[pairing.queue.items[i]];
      guint32 real = reals[pairing.queue.items[i]] - 1;

      pair (&pairing, machine->states[real].eof_target, state->eof_target);
      for (guint32 t = 0; t < state->n_transitions; t++)
        {
          const SwTransition *transition = &state->transitions[t];
          guint32 conditions = sw_machine_find_conditions (machine, real, transition->low);
          guint32 edge = sw_machine_find_edge (machine, real, transition->low, conditions,
                                               transition->outcome);

          if (edge != SW_NONE)
            pair (&pairing, machine->edges[edge].target,
                  apart->edges[sw_state_get_edge (state, transition)].target);
        }
    }
  sw_vector_clear (&pairing.queue);
  return pairing.twins;
}

static guint32
get_twin (SwGuide *guide, guint32 state)
{
  if (g_once_init_enter (&guide->twins))
    g_once_init_leave (&guide->twins, find_twins (guide->machine, guide->apart));
  return state < guide->machine->n_states && guide->twins[state] < SEVERAL ? guide->twins[state]
                                                                           : SW_NONE;
}

/* SW_NONE unless exactly one entry point has that state. */
static guint32
find_by_entry (const SwGuide *guide, guint32 state)
{
  guint32 found = SW_NONE;

  for (guint32 i = 0; i < MIN (guide->machine->n_entries, guide->apart->n_entries); i++)
    if (guide->machine->entries[i].state == state)
      {
        if (found != SW_NONE && found != guide->apart->entries[i].state)
          return SW_NONE;
        found = guide->apart->entries[i].state;
      }
  return found;
}

/* Entry points that share a real state differ in the other machine, so go by the statement. */
static guint32
find_jump_target (const SwGuide *guide, const SwEvent *jump)
{
  const SwCode *code = guide->apart->actions[jump->index].code;

  for (guint i = 0; code != NULL && i < code->n_pieces; i++)
    if (code->pieces[i].span.start == jump->effect->span.start && code->pieces[i].name != NULL)
      return code->pieces[i].state;
  return find_by_entry (guide, (guint32) jump->to);
}

void
sw_follower_start (SwConfig *follower, SwGuide *guide, guint32 state)
{
  sw_follower_lose_track (follower);
  if (guide->apart != NULL)
    follower->cs =
        state == guide->machine->start ? guide->apart->start : find_by_entry (guide, state);
}

void
sw_follower_lose_track (SwConfig *follower)
{
  sw_config_clear (follower);
  sw_config_init (follower, SW_NONE);
}

static void
follow_jumps (SwConfig *follower, const SwGuide *guide, const SwStep *step)
{
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind == SW_EVENT_RETURN)
      follower->cs = follower->stack != NULL ? sw_config_pop (follower) : SW_NONE;
    else if (event->kind >= SW_EVENT_NEXT && event->kind <= SW_EVENT_CALL)
      {
        if (event->effect->pops && follower->stack != NULL)
          sw_config_pop (follower);
        if (event->kind == SW_EVENT_CALL)
          sw_config_push (follower, follower->cs);
        follower->cs = find_jump_target (guide, event);
      }
}

SwList
sw_follower_follow (SwConfig *follower, SwGuide *guide, const SwStep *step)
{
  const SwMachine *machine = guide->machine;
  const SwMachine *apart = guide->apart;
  const SwEdge *real = step->edge != SW_NONE ? &machine->edges[step->edge] : NULL;
  SwList origins = machine->lists[real != NULL ? real->origins : 0];
  guint32 edge = SW_NONE;
  guint32 state;

  if (apart == NULL)
    return origins;
  state = follower->cs;
  if (real != NULL && (state == SW_NONE || real->source != step->cs))
    state = get_twin (guide, real->source);
  if (real != NULL && state != SW_NONE)
    edge =
        sw_machine_find_edge (apart, state, step->key,
                              sw_machine_find_conditions (apart, state, step->key), step->outcome);
  if (edge != SW_NONE)
    origins = apart->lists[apart->edges[edge].origins];
  if (!step->is_eof)
    follower->cs = edge != SW_NONE ? apart->edges[edge].target : SW_NONE;
  else if (state != SW_NONE && apart->states[state].eof_target != SW_NONE)
    follower->cs = apart->states[state].eof_target;
  follow_jumps (follower, guide, step);
  return origins;
}

guint32
sw_origins_find_rule (const SwMachine *machine, SwList origins)
{
  guint32 first = origins.length > 0 ? machine->origins[origins.items[0]].rule : SW_NONE;
  guint32 common = first;

  /* A parent comes before its children. */
  for (guint32 i = 1; i < origins.length; i++)
    for (guint32 rule = machine->origins[origins.items[i]].rule; rule != common;)
      if (rule == SW_NONE || common == SW_NONE)
        return first;
      else if (rule > common)
        rule = machine->rules[rule].parent;
      else
        common = machine->rules[common].parent;
  return common != SW_NONE ? common : first;
}

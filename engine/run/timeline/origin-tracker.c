#include "engine/run/timeline/origin-tracker.h"

#include "engine/base/vector.h"
#include "engine/machine/lexer.h"

#define SEVERAL (SW_NONE - 1)

typedef struct
{
  guint32 *counterparts; /* by real state */
  guint32 *reals;        /* by state of the second machine: its real state, plus one */
  SwIndices queue;
} Pairing;

static void
pair (Pairing *pairing, guint32 real, guint32 apart)
{
  if (real == SW_NONE || apart == SW_NONE || pairing->reals[apart] != 0)
    return;
  pairing->reals[apart] = real + 1;
  pairing->counterparts[real] = pairing->counterparts[real] == SW_NONE ? apart : SEVERAL;
  sw_vector_push (&pairing->queue, apart);
}

/* A breadth-first search of the product of the two machines, to find the real states that stand for
 * just one state of the second. */
static guint32 *
find_counterparts (const SwMachine *machine, const SwMachine *apart)
{
  g_autofree guint32 *reals = g_new0 (guint32, apart->n_states);
  Pairing pairing = { g_new (guint32, machine->n_states), reals, { 0 } };

  for (guint32 i = 0; i < machine->n_states; i++)
    pairing.counterparts[i] = SW_NONE;
  pair (&pairing, machine->start, apart->start);
  for (guint32 i = 0; i < MIN (machine->n_entries, apart->n_entries); i++)
    pair (&pairing, machine->entries[i].state, apart->entries[i].state);
  for (guint32 i = 0; machine->lexer != NULL && i < machine->lexer->n_conditions; i++)
    pair (&pairing, machine->lexer->conditions[i].line_start,
          apart->lexer->conditions[i].line_start);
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
  return pairing.counterparts;
}

static guint32
get_counterpart (SwOriginMachines *machines, guint32 state)
{
  if (g_once_init_enter (&machines->counterparts))
    g_once_init_leave (&machines->counterparts,
                       find_counterparts (machines->machine, machines->apart));
  return state < machines->machine->n_states && machines->counterparts[state] < SEVERAL
             ? machines->counterparts[state]
             : SW_NONE;
}

/* SW_NONE unless exactly one entry point has that state. */
static guint32
find_by_entry (const SwOriginMachines *machines, guint32 state)
{
  guint32 found = SW_NONE;

  for (guint32 i = 0; i < MIN (machines->machine->n_entries, machines->apart->n_entries); i++)
    if (machines->machine->entries[i].state == state)
      {
        if (found != SW_NONE && found != machines->apart->entries[i].state)
          return SW_NONE;
        found = machines->apart->entries[i].state;
      }
  return found;
}

/* Entry points that share a real state differ in the second machine, so go by the statement. */
static guint32
find_jump_target (const SwOriginMachines *machines, const SwEvent *jump)
{
  const SwCode *code = machines->apart->actions[jump->index].code;

  for (guint i = 0; code != NULL && i < code->n_pieces; i++)
    if (code->pieces[i].span.start == jump->effect->span.start && code->pieces[i].name != NULL)
      return code->pieces[i].state;
  return find_by_entry (machines, (guint32) jump->to);
}

void
sw_origin_tracker_start (SwConfig *tracker, SwOriginMachines *machines, guint32 state)
{
  sw_origin_tracker_lose_track (tracker);
  if (machines->apart != NULL && machines->machine->lexer == NULL)
    tracker->cs = state == machines->machine->start ? machines->apart->start
                                                    : find_by_entry (machines, state);
}

void
sw_origin_tracker_lose_track (SwConfig *tracker)
{
  sw_config_clear (tracker);
  sw_config_init (tracker, SW_NONE);
}

static void
follow_jumps (SwConfig *tracker, const SwOriginMachines *machines, const SwStep *step)
{
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind == SW_EVENT_RETURN)
      tracker->cs = tracker->stack != NULL ? sw_config_pop (tracker) : SW_NONE;
    else if (event->kind >= SW_EVENT_NEXT && event->kind <= SW_EVENT_CALL)
      {
        if (event->effect->pops && tracker->stack != NULL)
          sw_config_pop (tracker);
        if (event->kind == SW_EVENT_CALL)
          sw_config_push (tracker, tracker->cs);
        tracker->cs = find_jump_target (machines, event);
      }
}

SwList
sw_origin_tracker_step (SwConfig *tracker, SwOriginMachines *machines, const SwStep *step)
{
  const SwMachine *machine = machines->machine;
  const SwMachine *apart = machines->apart;
  const SwEdge *real = step->edge != SW_NONE ? &machine->edges[step->edge] : NULL;
  SwList origins = machine->lists[real != NULL ? real->origins : 0];
  guint32 edge = SW_NONE;
  guint32 state;

  if (apart == NULL)
    return origins;
  state = tracker->cs;
  if (real != NULL && (state == SW_NONE || real->source != step->cs))
    state = get_counterpart (machines, real->source);
  if (real != NULL && state != SW_NONE)
    edge =
        sw_machine_find_edge (apart, state, step->key,
                              sw_machine_find_conditions (apart, state, step->key), step->outcome);
  if (edge != SW_NONE)
    origins = apart->lists[apart->edges[edge].origins];
  if (!step->is_eof || edge != SW_NONE)
    tracker->cs = edge != SW_NONE ? apart->edges[edge].target : SW_NONE;
  else if (state != SW_NONE && apart->states[state].eof_target != SW_NONE)
    tracker->cs = apart->states[state].eof_target;
  /* A lexer goes on from a start, which has just one counterpart. */
  if (machine->lexer == NULL)
    follow_jumps (tracker, machines, step);
  else if (step->n_events > 0 && (step->next != step->target || step->is_eof))
    tracker->cs = SW_NONE;
  return origins;
}

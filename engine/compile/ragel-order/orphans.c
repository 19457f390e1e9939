#include "engine/compile/ragel-order/orphans.h"

#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/retrace.h"

#include <glib/gi18n-lib.h>

/* An FSM is trimmed once it has doubled, and grown by this many states and edges besides. */
#define TRIM_SLACK 4096

void
sw_fsm_count_in_degrees (const SwFsm *fsm, SwIndices *in_degrees)
{
  for (guint32 i = 0; i < fsm->states.length; i++)
    sw_vector_push (in_degrees, i == fsm->start || fsm->states.items[i].is_pinned);
  for (guint32 i = 0; i < fsm->entries.length; i++)
    in_degrees->items[fsm->entries.items[i].state]++;
  for (guint32 i = 0; i < fsm->states.length; i++)
    SW_FOREACH_EDGE (edge, fsm, fsm->states.items[i])
      if (edge->target != SW_NONE && edge->target != i)
        in_degrees->items[edge->target]++;
}

/* The in-degree at which Ragel's count of it reaches 0. It then drops the state, with any edges
 * that still lead there. */
static guint32
get_orphan_degree (const SwFsmState *state)
{
  return state->is_pinned ? 0 : state->n_uncounted;
}

static void
drop_orphans (SwFsm *fsm)
{
  g_autofree guint32 *classes = g_new (guint32, fsm->states.length);
  g_auto (SwIndices) in_degrees = { 0 };
  g_auto (SwIndices) orphans = { 0 };
  const SwFsmState *states = fsm->states.items;

  sw_fsm_count_in_degrees (fsm, &in_degrees);
  in_degrees.items[fsm->start] += get_orphan_degree (&states[fsm->start]);
  for (guint32 i = 0; i < fsm->states.length; i++)
    {
      classes[i] = i;
      if (in_degrees.items[i] <= get_orphan_degree (&states[i]))
        sw_vector_push (&orphans, i);
    }
  for (guint32 i = 0; i < orphans.length; i++)
    {
      guint32 state = orphans.items[i];

      classes[state] = SW_NONE;
      SW_FOREACH_EDGE (edge, fsm, states[state])
        if (edge->target != SW_NONE && edge->target != state
            && --in_degrees.items[edge->target] == get_orphan_degree (&states[edge->target]))
          sw_vector_push (&orphans, edge->target);
    }
  for (guint32 i = 0; i < orphans.length; i++)
    if (in_degrees.items[orphans.items[i]] > 0)
      sw_build_log_add_quirk (
          &fsm->context->log,
          _ ("here Ragel loses a state that an epsilon transition names inside a "
             "repetition; put the epsilon transitions in a join"));
  if (orphans.length > 0)
    sw_fsm_merge_classes (fsm, classes);
  else
    fsm->trimmed_size = (gsize) fsm->states.length + fsm->edges.length;
}

void
sw_fsm_drop_orphans (SwFsm *fsm)
{
  if (sw_fsm_is_retracing (fsm))
    drop_orphans (fsm);
  else
    sw_fsm_trim (fsm);
}

void
sw_fsm_pin_orphans (SwFsm *fsm)
{
  g_auto (SwIndices) in_degrees = { 0 };

  if (sw_fsm_is_retracing (fsm))
    sw_fsm_count_in_degrees (fsm, &in_degrees);
  for (guint32 i = 0; i < in_degrees.length; i++)
    fsm->states.items[i].is_pinned |= in_degrees.items[i] <= fsm->states.items[i].n_uncounted;
}

gboolean
sw_fsm_trim_if_due (SwFsm *fsm)
{
  gsize size = (gsize) fsm->states.length + fsm->edges.length;
  gboolean is_due = size > 2 * fsm->trimmed_size + TRIM_SLACK
                    || fsm->states.length > fsm->context->budget.max_states
                    || sw_fsm_is_tracked (fsm);

  if (fsm->states.length > fsm->context->budget.max_states)
    sw_fsm_trim (fsm);
  else if (is_due)
    sw_fsm_drop_orphans (fsm);
  return is_due;
}

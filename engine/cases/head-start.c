#include "engine/cases/head-start.h"

#include "engine/base/vector.h"
#include "engine/run/run-private.h"

#define KEYS_APART 64

struct SwHeadStart
{
  const SwRunSetup *setup;
  gboolean looks_ahead; /* host code may */
  SW_VECTOR (SwKey) keys;
  SW_VECTOR (SwRunState) states; /* as p first came to 1, 2, 3, … times KEYS_APART */
  guint32 n_inherited;
  gboolean has_strayed; /* the run has depended on more than the keys before p */
};

SwHeadStart *
sw_head_start_new (const SwRunSetup *setup)
{
  SwHeadStart *start = g_new0 (SwHeadStart, 1);

  start->setup = setup;
  start->looks_ahead = setup->effects->reads_pe || setup->effects->needs_values;
  return start;
}

static void
keep_states (SwHeadStart *start, guint32 count)
{
  while (start->states.length > count)
    sw_run_state_clear (&start->states.items[--start->states.length]);
}

void
sw_head_start_free (SwHeadStart *start)
{
  keep_states (start, 0);
  sw_vector_clear (&start->states);
  sw_vector_clear (&start->keys);
  g_free (start);
}

SwRun *
sw_head_start_begin (SwHeadStart *start, const SwWitness *witness)
{
  SwRun *run = sw_witness_start_run (witness, start->setup);
  guint32 n_shared = 0;

  /* The last key is left out, so that no state is one at the end of the input. */
  while (n_shared + 1 < MIN (start->keys.length, witness->length)
         && start->keys.items[n_shared] == witness->keys[n_shared])
    n_shared++;
  keep_states (start, n_shared / KEYS_APART);
  sw_vector_resize (&start->keys, witness->length);
  for (guint32 i = n_shared; i < witness->length; i++)
    start->keys.items[i] = witness->keys[i];

  start->n_inherited = start->states.length;
  start->has_strayed = start->looks_ahead;
  if (start->states.length > 0)
    sw_run_restore (run, &sw_vector_last (&start->states));
  return run;
}

/* Answers differ between runs. */
static gboolean
strays (const SwStep *step)
{
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind == SW_EVENT_ANSWER)
      return TRUE;
  return step->has_moved || step->is_eof;
}

const SwStep *
sw_head_start_step (SwHeadStart *start, SwRun *run)
{
  const SwStep *step = sw_run_step (run);
  gint64 next = ((gint64) start->states.length + 1) * KEYS_APART;

  if (step == NULL)
    return NULL;
  start->has_strayed |= step->next_p > next || strays (step);
  if (step->next_p == next && !start->has_strayed)
    {
      sw_vector_push (&start->states, (SwRunState){ 0 });
      sw_run_state_copy (&sw_vector_last (&start->states), &run->state, start->setup->effects);
    }
  return step;
}

void
sw_head_start_disown (SwHeadStart *start)
{
  keep_states (start, start->n_inherited);
}

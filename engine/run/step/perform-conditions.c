/* Evaluates the conditions on a key with the host's variables. One that is not known is asked only
 * if the edge depends on it. */
#include "engine/machine/widest-edge.h"
#include "engine/run/step/evaluation.h"

/* Unknown conditions on one key are tried in every way, up to so many. */
#define MAX_IGNORED 8

/* Whether the edge is independent of the ignored conditions, for each outcome of the open ones.
 * Both are sets of bits, and the loop goes through the subsets of their union. */
static gboolean
can_ignore (const SwStepper *stepper, guint32 ignored, guint32 open)
{
  const SwStep *step = &stepper->step;
  guint32 others = 0;

  if (__builtin_popcount (ignored | open) > MAX_IGNORED)
    return FALSE;
  do
    {
      guint32 outcome = step->outcome | others;

      if (sw_find_edge_taken (stepper->machine, stepper->config->cs, step->key, step->conditions,
                              outcome)
          != sw_find_edge_taken (stepper->machine, stepper->config->cs, step->key, step->conditions,
                                 outcome & ~ignored))
        return FALSE;
      others = (others - (ignored | open)) & (ignored | open);
    }
  while (others != 0);
  return TRUE;
}

/* Applies a condition's side effects. FALSE if the step ends there. */
static gboolean
apply_condition (SwStepper *stepper, guint32 action, SwEvaluation *evaluation)
{
  const SwActionEffects *code = &stepper->effects->actions[action];
  SwSpan span = stepper->effects->choices[code->condition].span;
  gint64 *p = &evaluation->machine.values[SW_VARIABLE_P];

  if (stepper->is_replaying
      || (evaluation->unread == NULL && evaluation->written == 0
          && evaluation->exit == SW_EXIT_NONE))
    return TRUE;
  stepper->spare = (SwEffect){ SW_EFFECT_MOVE, .span = span };
  if (evaluation->exit == SW_EXIT_ABORT)
    return sw_stepper_apply_evaluation (stepper, action, evaluation, NULL, NULL, &stepper->spare)
           == SW_FLOW_ON;
  if (((evaluation->unread != NULL || *p == SW_NOT_KNOWN)
       && !sw_stepper_ask_about_unread (
           stepper, evaluation->unread != NULL ? code->condition_unread : SW_NONE, span,
           evaluation))
      || !sw_stepper_apply_bounds (stepper, evaluation, span))
    return FALSE;
  if (*p != SW_NOT_KNOWN)
    sw_stepper_move (stepper, action, &stepper->spare, *p);
  return TRUE;
}

gboolean
sw_stepper_evaluate_conditions (SwStepper *stepper)
{
  const SwMachine *machine = stepper->machine;
  SwStep *step = &stepper->step;
  SwList conditions = machine->lists[machine->condition_sets[step->conditions].actions];
  const SwHostCell *unknowns[32];
  guint32 open = 0;

  for (guint32 i = 0; i < conditions.length; i++)
    {
      guint32 action = conditions.items[i], choice = stepper->effects->actions[action].condition;
      SwEvaluation evaluation = sw_stepper_evaluate (
          stepper, action, stepper->effects->runtime->program->actions[action].condition,
          SW_EVALUATE_NODE);
      SwTruth truth = sw_value_test (machine->host, &evaluation.value);
      gint64 holds = truth == SW_YES;
      gboolean is_answered;

      if (!apply_condition (stepper, action, &evaluation))
        return FALSE;
      unknowns[i] = sw_value_depending_on (&evaluation.value, NULL).cell;
      is_answered = sw_stepper_ask_override (stepper, choice,
                                             truth != SW_MAYBE ? &(gint64){ holds } : NULL, &holds);
      if (!is_answered && truth == SW_MAYBE)
        open |= 1U << i;
      else if (!is_answered)
        {
          stepper->has_decided = TRUE;
          sw_stepper_report (
              stepper, (SwEvent){ SW_EVENT_KNOWN, choice, holds, stepper->asking, .effect = NULL });
        }
      step->outcome |= (holds ? 1U : 0U) << i;
    }
  for (guint32 i = 0; open != 0; open &= ~(1U << i++))
    {
      gint64 holds = FALSE;

      if (!(open & 1U << i))
        continue;
      stepper->unknown = unknowns[i];
      if (can_ignore (stepper, step->ignored | 1U << i, open))
        step->ignored |= 1U << i;
      else if (!sw_stepper_ask_again (
                   stepper, stepper->effects->actions[conditions.items[i]].condition, &holds))
        return FALSE;
      step->outcome |= (holds ? 1U : 0U) << i;
    }
  return TRUE;
}

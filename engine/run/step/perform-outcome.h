/* Between the stepper and the evaluator: what a statement starts from, and how what it gives
 * becomes the configuration's. Private to perform-plan.c and perform-outcome.c. */
#pragma once

#include "engine/run/step/step-private.h"

/* Evaluates part of an action on the configuration being stepped, and notes where it may abort. */
SwEvaluation sw_stepper_evaluate (SwStepper *stepper, guint32 action, const SwHostNode *node,
                                  SwExtent extent);
/* Asks for an answer that overrides the code. With a known value, notes whether it does. */
gboolean sw_stepper_consult (SwStepper *stepper, guint32 choice, const gint64 *known,
                             gint64 *value);
/* After that gave nothing and the code does not decide: as sw_stepper_ask(). */
gboolean sw_stepper_insist (SwStepper *stepper, guint32 choice, gint64 *value);
/* Asks whether code that cannot be read moves p or changes the state, and if so, puts that in the
 * evaluation. FALSE if an answer is missing. */
gboolean sw_stepper_settle_doubt (SwStepper *stepper, guint32 choice, SwSpan place,
                                  SwEvaluation *evaluation);
/* Whether it is known where the machine goes on after the evaluation. */
gboolean sw_evaluation_is_decided (const SwStepper *stepper, const SwEvaluation *evaluation);
/* Takes over what it does to pe, eof and the stack. FALSE if an answer is missing. */
gboolean sw_stepper_adopt_bounds (SwStepper *stepper, const SwEvaluation *evaluation, SwSpan place);
/* Performs a decided evaluation in place of some items of the action's plan. The place is for
 * events that none of their effects stands for. */
SwFlow sw_stepper_adopt (SwStepper *stepper, guint32 action, const SwEvaluation *evaluation,
                         const SwPlanItem *first, const SwPlanItem *end, const SwEffect *place);

static inline guint32
sw_stepper_get_shared (const SwStepper *stepper, SwSharedChoice choice)
{
  return stepper->effects->first_shared + choice;
}

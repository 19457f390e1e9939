/* The stepper's insides, shared by the order of a step (step.c) and by actions (perform.c). */
#pragma once

#include "engine/run/input.h"
#include "engine/run/step.h"

struct SwStepper
{
  SwEffects *effects;
  const SwMachine *machine;
  guint64 max_depth;
  gint64 pe;
  gboolean all_marks;
  SwAnswerFunc answer;
  gpointer answer_data;
  guint asking;   /* the answer function may set this, for the event */
  SwInput *input; /* borrowed, or NULL: where to look if a from-state action moves p */

  SwConfig *config; /* the one being stepped */
  SwConfig before;  /* as it was, in case a choice has no answer */
  SwStep step;
  SwEvent *events;
  guint32 events_capacity;
};

/* Where the generated code goes after an action. */
typedef enum
{
  SW_FLOW_ON,   /* to the next action */
  SW_FLOW_JUMP, /* past the other actions, to the to-state actions */
  SW_FLOW_STOP, /* out of the machine; the configuration or the step says why */
} SwFlow;

/* Runs a list of actions on the configuration being stepped. */
SwFlow sw_stepper_perform (SwStepper *stepper, guint32 list);
/* FALSE, with the choice noted in the step, if there is no answer. */
gboolean sw_stepper_ask (SwStepper *stepper, guint32 choice, gint64 *value);

/* Returns how many answers a choice may have, and sets *value to the one at an index. */
typedef guint (*SwGuessFunc) (guint32 choice, guint index, gint64 *value, gpointer user_data);

/* Both arguments are borrowed for the call. Returns FALSE to see no more outcomes. It must not use
 * the same stepper. */
typedef gboolean (*SwOutcomeFunc) (const SwStep *step, const SwConfig *after, gpointer user_data);

/* Takes the step once for each combination of the answers that guess offers to the choices that the
 * answer function leaves open. The answers are among each step's events. Both functions get
 * user_data. */
void sw_stepper_try_guesses (SwStepper *stepper, const SwConfig *config, const SwKey *key,
                             SwGuessFunc guess, SwOutcomeFunc outcome, gpointer user_data);
/* A guess for a run that is known to go on at p, in state cs. */
guint sw_guess_toward (const SwEffects *effects, gint64 p, guint32 cs, guint32 choice, guint index,
                       gint64 *value);

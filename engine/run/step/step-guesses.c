/* One step, taken again for each combination of answers. */
#include "engine/run/step/answer-enumerator.h"
#include "engine/run/step/step-private.h"

typedef struct
{
  SwAnswerFunc answer;
  gpointer answer_data;
  SwGuessFunc guess;
  gpointer guess_data;
  const SwStepper *stepper;
  SwAnswerEnumerator enumerator;
} Guesser;

static gboolean
answer_or_guess (guint32 choice, const SwConfig *config, gint64 *value, gpointer user_data)
{
  Guesser *guesser = user_data;
  SwAnswerDigit *digit;

  if (guesser->answer != NULL && guesser->answer (choice, config, value, guesser->answer_data))
    return TRUE;
  if (guesser->stepper->mode == SW_ASK_TO_OVERRIDE)
    return FALSE;
  digit = sw_answer_enumerator_ask (&guesser->enumerator);
  *value = digit->index;
  digit->n_options = guesser->guess (choice, digit->index, value, guesser->guess_data);
  return digit->n_options > 0;
}

void
sw_stepper_try_guesses (SwStepper *stepper, const SwConfig *config, const SwKey *key,
                        SwGuessFunc guess, SwOutcomeFunc outcome, gpointer user_data)
{
  Guesser guesser = { stepper->answer, stepper->answer_data, guess, user_data, .stepper = stepper };
  g_auto (SwConfig) after = { 0 };

  sw_stepper_set_answers (stepper, answer_or_guess, &guesser);
  do
    sw_config_copy (&after, config);
  while (outcome (sw_stepper_step (stepper, &after, key), &after, user_data)
         && sw_answer_enumerator_advance (&guesser.enumerator));
  sw_stepper_set_answers (stepper, guesser.answer, guesser.answer_data);
  sw_answer_enumerator_clear (&guesser.enumerator);
}

guint
sw_guess_toward (const SwEffects *effects, gint64 p, guint32 cs, guint32 choice, guint index,
                 gint64 *value)
{
  /* What follows a move in the same step, such as p++ or fhold, shifts it a little. */
  static const int shifts[] = { 0, -1, 1, -2, 2 };
  const SwMachine *machine = effects->machine;

  switch (effects->choices[choice].kind)
    {
    case SW_CHOICE_OFFSET:
      *value = p + shifts[index];
      return G_N_ELEMENTS (shifts);
    case SW_CHOICE_STATE:
      /* The state may be one that is pushed now and seen only later. */
      *value = index == 0 ? cs : machine->entries[index - 1].state;
      return machine->n_entries + 1;
    default:
      *value = index;
      return 2;
    }
}

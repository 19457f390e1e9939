/* One step, taken again for each combination of answers. */
#include "engine/base/vector.h"
#include "engine/run/step-private.h"

typedef struct
{
  guint index;
  guint n_guesses;
} Wheel;

/* It counts through the answers as through the digits of a number, a wheel for each asking. */
typedef struct
{
  SwAnswerFunc answer;
  gpointer answer_data;
  SwGuessFunc guess;
  gpointer guess_data;
  SW_VECTOR (Wheel) wheels;
  guint n_asked;
} Odometer;

static gboolean
answer_from_odometer (guint32 choice, const SwConfig *config, gint64 *value, gpointer user_data)
{
  Odometer *odometer = user_data;
  Wheel *wheel;

  if (odometer->answer != NULL && odometer->answer (choice, config, value, odometer->answer_data))
    return TRUE;
  if (odometer->n_asked == odometer->wheels.length)
    sw_vector_push (&odometer->wheels, (Wheel){ 0 });
  wheel = &odometer->wheels.items[odometer->n_asked++];
  *value = wheel->index;
  wheel->n_guesses = odometer->guess (choice, wheel->index, value, odometer->guess_data);
  return wheel->n_guesses > 0;
}

static gboolean
advance (Odometer *odometer)
{
  odometer->wheels.length = odometer->n_asked;
  odometer->n_asked = 0;
  for (; odometer->wheels.length > 0; odometer->wheels.length--)
    if (++sw_vector_last (&odometer->wheels).index < sw_vector_last (&odometer->wheels).n_guesses)
      return TRUE;
  return FALSE;
}

void
sw_stepper_try_guesses (SwStepper *stepper, const SwConfig *config, const SwKey *key,
                        SwGuessFunc guess, SwOutcomeFunc outcome, gpointer user_data)
{
  Odometer odometer = { stepper->answer, stepper->answer_data, guess, .guess_data = user_data };
  g_auto (SwConfig) after = { 0 };

  sw_stepper_set_answers (stepper, answer_from_odometer, &odometer);
  do
    sw_config_copy (&after, config);
  while (outcome (sw_stepper_step (stepper, &after, key), &after, user_data)
         && advance (&odometer));
  sw_stepper_set_answers (stepper, odometer.answer, odometer.answer_data);
  sw_vector_clear (&odometer.wheels);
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

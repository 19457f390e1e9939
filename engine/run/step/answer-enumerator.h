/* Enumerates the combinations of answers to the choices of one step, as a mixed-radix counter with
 * a digit for each asking. The step is taken again for each combination, so which askings come
 * later may depend on the earlier answers. */
#pragma once

#include "engine/base/vector.h"

typedef struct
{
  guint32 index;
  guint32 n_options;
} SwAnswerDigit;

/* All zeroes is the first combination. */
typedef struct
{
  SW_VECTOR (SwAnswerDigit) digits;
  guint32 n_asked; /* in this try; set it to 0 to try the same answers again */
} SwAnswerEnumerator;

/* The digit of the next asking. The caller sets its number of options. */
static inline SwAnswerDigit *
sw_answer_enumerator_ask (SwAnswerEnumerator *enumerator)
{
  if (enumerator->n_asked == enumerator->digits.length)
    sw_vector_push (&enumerator->digits, (SwAnswerDigit){ 0 });
  return &enumerator->digits.items[enumerator->n_asked++];
}

/* Moves on to the next combination. FALSE once all were tried. */
static inline gboolean
sw_answer_enumerator_advance (SwAnswerEnumerator *enumerator)
{
  enumerator->digits.length = enumerator->n_asked;
  enumerator->n_asked = 0;
  for (; enumerator->digits.length > 0; enumerator->digits.length--)
    if (++sw_vector_last (&enumerator->digits).index
        < sw_vector_last (&enumerator->digits).n_options)
      return TRUE;
  return FALSE;
}

static inline void
sw_answer_enumerator_clear (SwAnswerEnumerator *enumerator)
{
  sw_vector_clear (&enumerator->digits);
}

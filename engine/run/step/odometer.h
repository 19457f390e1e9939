/* Counts through all answers to the choices of one step, as through the digits of a number. There
 * is a wheel for each asking, and which askings come later may depend on the earlier answers. */
#pragma once

#include "engine/base/vector.h"

typedef struct
{
  guint32 index;
  guint32 n_options;
} SwWheel;

/* All zeroes is at the first answers. */
typedef struct
{
  SW_VECTOR (SwWheel) wheels;
  guint32 n_asked; /* in this try; set it to 0 to try the same answers again */
} SwOdometer;

/* The wheel of the next asking. The caller sets its number of options. */
static inline SwWheel *
sw_odometer_ask (SwOdometer *odometer)
{
  if (odometer->n_asked == odometer->wheels.length)
    sw_vector_push (&odometer->wheels, (SwWheel){ 0 });
  return &odometer->wheels.items[odometer->n_asked++];
}

/* Moves on to the next answers. FALSE once all were tried. */
static inline gboolean
sw_odometer_advance (SwOdometer *odometer)
{
  odometer->wheels.length = odometer->n_asked;
  odometer->n_asked = 0;
  for (; odometer->wheels.length > 0; odometer->wheels.length--)
    if (++sw_vector_last (&odometer->wheels).index < sw_vector_last (&odometer->wheels).n_options)
      return TRUE;
  return FALSE;
}

static inline void
sw_odometer_clear (SwOdometer *odometer)
{
  sw_vector_clear (&odometer->wheels);
}

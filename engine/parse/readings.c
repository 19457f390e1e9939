#include "engine/parse/readings.h"

static void
readings_clear (gpointer data)
{
  SwReadings *readings = data;

  sw_indices_clear (&readings->current);
  sw_indices_clear (&readings->next);
  sw_indices_clear (&readings->taken);
  sw_indices_clear (&readings->left);
  sw_indices_clear (&readings->callers);
  sw_vector_clear (&readings->rounds);
  g_free (readings->failure);
  sw_indices_clear (&readings->contenders);
  sw_vector_clear (&readings->token.rivals);
  sw_indices_clear (&readings->token.tied);
  sw_indices_clear (&readings->token.shorter);
  sw_indices_clear (&readings->token.abandoned);
}

SwReadings *
sw_readings_ref (SwReadings *readings)
{
  return g_atomic_rc_box_acquire (readings);
}

void
sw_readings_unref (SwReadings *readings)
{
  g_atomic_rc_box_release_full (readings, readings_clear);
}

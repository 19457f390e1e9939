/* Goes through the guards that a state tests on a key, one answer at a time. */
#pragma once

#include "engine/machine/machine.h"

typedef struct
{
  const SwMachine *machine;
  guint32 state;
  SwKey key;
  guint32 conditions;
  guint32 outcome; /* the answers so far */
  guint32 node;    /* the next test; SW_NONE once the edge is decided */
} SwGuardPath;

SwGuardPath sw_guard_path_new (const SwMachine *machine, guint32 state, SwKey key);
/* The text of the next guard, or NULL if the edge is decided. */
const char *sw_guard_path_get_guard (SwGuardPath branch);
SwGuardPath sw_guard_path_answer (SwGuardPath branch, gboolean holds);
/* NULL if the key is rejected. */
const SwEdge *sw_guard_path_get_edge (SwGuardPath branch);

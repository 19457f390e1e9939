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
} SwBranch;

SwBranch sw_branch_new (const SwMachine *machine, guint32 state, SwKey key);
/* The text of the next guard, or NULL if the edge is decided. */
const char *sw_branch_get_guard (SwBranch branch);
SwBranch sw_branch_answer (SwBranch branch, gboolean holds);
/* NULL if the key is rejected. */
const SwEdge *sw_branch_get_edge (SwBranch branch);

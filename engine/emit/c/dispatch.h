/* The C that takes one state from a key to a branch. */
#pragma once

#include "engine/emit/c/byte-set.h"
#include "engine/emit/exec.h"

typedef struct
{
  SwExec *exec;
  SwByteSets *sets;
  const guint32 *loops; /* from sw_c_find_loops() */
  guint32 state;
} SwDispatch;

/* A loop with actions skips only once it is taken, and then runs them for the last byte. */
static inline gboolean
sw_c_skips_on_arrival (const SwDispatch *dispatch)
{
  guint32 loop = dispatch->loops[dispatch->state];

  return loop != SW_NONE && dispatch->exec->lowered->branches.items[loop].actions == 0;
}

/* Writes tests of _sw_key, each of which ends in a goto. */
void sw_c_write_dispatch (const SwDispatch *dispatch);
/* Writes the goto for a branch: to a state, or to a label "loop", "move" or "test". */
void sw_c_write_goto (const SwDispatch *dispatch, guint32 number);

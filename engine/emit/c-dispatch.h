/* The C that takes one state from a key to a branch. */
#pragma once

#include "engine/emit/exec.h"
#include "engine/emit/window-set.h"

typedef struct
{
  SwExec *exec;
  SwWindowSets *sets;
  guint32 state;
  guint32 loop; /* the move that a skip stands for, or SW_NONE */
} SwDispatch;

/* A loop with actions skips only once it is taken, and then runs them for the last byte. */
static inline gboolean
sw_c_skips_on_arrival (const SwDispatch *dispatch)
{
  return dispatch->loop != SW_NONE
         && dispatch->exec->lowered->branches.items[dispatch->loop].actions == 0;
}

/* Writes tests of _sw_key, each of which ends in a goto. */
void sw_c_write_dispatch (const SwDispatch *dispatch);
/* Writes the goto for a branch: to a state, or to a label "loop", "move" or "test". */
void sw_c_write_goto (const SwDispatch *dispatch, guint32 number);

/* The move back to a state that can be taken for a whole run of bytes at once, or SW_NONE. */
guint32 sw_c_find_loop (const SwLowered *lowered, guint32 index);
/* Writes the statement that takes p to the last byte of such a run, but for its last argument. */
void sw_c_write_skip (const SwDispatch *dispatch);

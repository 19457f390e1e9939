/* Visits states by position while an operator changes their edges. Ragel takes a state off its list
 * when the in-degree falls to 0, so that the state is not visited, and puts it back at the end if
 * it gets another edge. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* All zeroes is an empty queue that ignores in-degrees. */
typedef struct
{
  SwIndices in_degrees; /* by state; tracked once sw_fsm_count_in_degrees() has filled it */
  SwIndices states;
  SwIndices positions; /* beside states; an item is outdated if its state has a later one by now */
  SwIndices orphans;   /* states whose in-degree has fallen to 0 */
  guint32 next;
} SwStateQueue;

/* Adds change, 1 or -1, to the in-degrees of a state's targets. Its id may be SW_NONE. */
void sw_state_queue_count_edges (SwStateQueue *queue, SwFsm *fsm, guint32 id, SwFsmState state,
                                 int change);
/* Removes the edges of the orphans, which may make more. */
void sw_state_queue_drop_orphans (SwStateQueue *queue, SwFsm *fsm);

/* Starts again with all states. */
void sw_state_queue_fill (SwStateQueue *queue, const SwFsm *fsm);
/* The next state to visit, or SW_NONE. */
guint32 sw_state_queue_pop (SwStateQueue *queue, const SwFsm *fsm);

void sw_state_queue_clear (SwStateQueue *queue);

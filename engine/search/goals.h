/* Coverage goals: the things that a run can reach, such as a state or an edge. This gives all those
 * of a machine one numbering, and tells which of them a step reaches. */
#pragma once

#include "engine/base/vector.h"
#include "engine/run/run.h"

/* A goal is one of these kinds, and an index. */
typedef enum
{
  SW_GOAL_STATE,     /* cs is this state, or an edge points at it */
  SW_GOAL_EDGE,      /* this edge is taken */
  SW_GOAL_EOF,       /* this state's EOF actions run */
  SW_GOAL_ACTION,    /* this user's action runs, or is tested as a condition */
  SW_GOAL_ACCEPTED,  /* the input is accepted; the index is 0 */
  SW_GOAL_STUCK,     /* a cycle that consumes nothing goes through this state */
  SW_GOAL_UNDERFLOW, /* a step from this state runs fret on an empty stack */
  SW_N_GOALS
} SwGoal;

typedef struct
{
  const SwMachine *machine;
  guint32 firsts[SW_N_GOALS + 1]; /* the number of each kind's first goal, then the count of all */
} SwGoals;

/* How many goals of one kind a machine has. */
guint32 sw_goals_count (const SwMachine *machine, SwGoal goal);
SwGoals sw_goals_of (const SwMachine *machine);

/* SW_NONE if the machine has no such goal. */
static inline guint32
sw_goals_find (const SwGoals *goals, SwGoal goal, guint32 index)
{
  return index < goals->firsts[goal + 1] - goals->firsts[goal] ? goals->firsts[goal] + index
                                                               : SW_NONE;
}

/* States, edges and actions come before this number. */
static inline guint32
sw_goals_count_parts (const SwGoals *goals)
{
  return goals->firsts[SW_GOAL_ACCEPTED];
}

/* Whether coverage counts it. Nobody wrote the error state, or the edges that skip keys. */
static inline gboolean
sw_goal_counts (const SwMachine *machine, SwGoal goal, guint32 index)
{
  if (goal == SW_GOAL_STATE)
    return index != machine->error;
  if (goal == SW_GOAL_EOF)
    return machine->states[index].eof_actions != 0;
  return goal != SW_GOAL_EDGE || !machine->edges[index].is_skip;
}

/* Replaces the content of numbers with the states, edges and actions of a step. Some may repeat. */
void sw_goals_list_step (const SwGoals *goals, const SwStep *step, SwIndices *numbers);

/* One numbering of all goals of a machine, and which of them a step reaches. */
#pragma once

#include "engine/base/vector.h"
#include "engine/search/explore.h"

typedef struct
{
  guint32 firsts[SW_N_GOALS + 1]; /* the number of each kind's first goal, then the count of all */
} SwGoals;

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

/* Whether coverage counts it. The error state is none that a grammar's author wrote, and a skip is
 * no row of a table. */
static inline gboolean
sw_goal_counts (const SwMachine *machine, SwGoal goal, guint32 index)
{
  if (goal == SW_GOAL_STATE)
    return index != machine->error;
  return goal != SW_GOAL_EDGE || !machine->edges[index].is_skip;
}

/* Replaces the content of numbers with the states, edges and actions of a step. Some may repeat. */
void sw_goals_list_step (const SwGoals *goals, const SwEffects *effects, const SwStep *step,
                         SwIndices *numbers);

#include "engine/search/goals.h"

guint32
sw_goals_count (const SwMachine *machine, SwGoal goal)
{
  return goal == SW_GOAL_EDGE       ? machine->n_edges
         : goal == SW_GOAL_ACTION   ? machine->n_actions
         : goal == SW_GOAL_ACCEPTED ? 1
                                    : machine->n_states;
}

SwGoals
sw_goals_of (const SwMachine *machine)
{
  SwGoals goals = { .machine = machine };

  for (guint i = 0; i < SW_N_GOALS; i++)
    goals.firsts[i + 1] = goals.firsts[i] + sw_goals_count (machine, i);
  return goals;
}

static void
add (const SwGoals *goals, SwGoal goal, guint32 index, SwIndices *numbers)
{
  guint32 number = sw_goals_find (goals, goal, index);

  if (number != SW_NONE)
    sw_vector_push (numbers, number);
}

void
sw_goals_list_step (const SwGoals *goals, const SwStep *step, SwIndices *numbers)
{
  const SwMachine *machine = goals->machine;
  SwList tested =
      machine->lists[step->conditions != SW_NONE ? machine->condition_sets[step->conditions].actions
                                                 : 0];

  numbers->length = 0;
  add (goals, SW_GOAL_EDGE, step->edge, numbers);
  if (step->is_eof && machine->states[step->cs].eof_actions != 0)
    add (goals, SW_GOAL_EOF, step->cs, numbers);
  add (goals, SW_GOAL_STATE, step->target, numbers);
  if (step->next != step->target)
    add (goals, SW_GOAL_STATE, step->next, numbers);

  for (guint32 i = 0; i < tested.length; i++)
    if ((sw_machine_find_evaluated (machine, step->conditions, step->outcome) >> i & 1) != 0)
      add (goals, SW_GOAL_ACTION, tested.items[i], numbers);
  for (guint32 i = 0; i < step->n_events; i++)
    if (step->events[i].kind == SW_EVENT_ACTION)
      add (goals, SW_GOAL_ACTION, step->events[i].index, numbers);
}

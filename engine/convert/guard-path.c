#include "engine/convert/guard-path.h"

SwGuardPath
sw_guard_path_new (const SwMachine *machine, guint32 state, SwKey key)
{
  guint32 conditions = sw_machine_find_conditions (machine, state, key);

  return (SwGuardPath){ machine, state, key, conditions, 0, conditions != SW_NONE ? 0 : SW_NONE };
}

/* A set with no tree tests all of its conditions in order. */
static SwDecision
get_decision (SwGuardPath branch)
{
  const SwConditionSet *set = &branch.machine->condition_sets[branch.conditions];
  guint32 next =
      branch.node + 1 < branch.machine->lists[set->actions].length ? branch.node + 1 : SW_NONE;

  return set->decisions != NULL ? set->decisions[branch.node]
                                : (SwDecision){ branch.node, { next, next } };
}

const char *
sw_guard_path_get_guard (SwGuardPath branch)
{
  const SwMachine *machine = branch.machine;

  if (branch.node == SW_NONE)
    return NULL;

  SwList guards = machine->lists[machine->condition_sets[branch.conditions].actions];

  return machine->actions[guards.items[get_decision (branch).bit]].name;
}

SwGuardPath
sw_guard_path_answer (SwGuardPath branch, gboolean holds)
{
  SwDecision decision = get_decision (branch);

  branch.outcome |= (holds ? 1U : 0U) << decision.bit;
  branch.node = decision.next[holds ? 1 : 0];
  return branch;
}

const SwEdge *
sw_guard_path_get_edge (SwGuardPath branch)
{
  guint32 edge = sw_machine_find_edge (branch.machine, branch.state, branch.key, branch.conditions,
                                       branch.outcome);

  return edge != SW_NONE ? &branch.machine->edges[edge] : NULL;
}

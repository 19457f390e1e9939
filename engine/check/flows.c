/* Which actions a step runs, and what they do to the run. */
#include "engine/check/checker.h"

#define ALL_FLOWS (SW_FLOW_JUMPS | SW_FLOW_CALLS | SW_FLOW_MOVES | SW_FLOW_BREAKS)

/* Works backwards, since a branch only ever skips forwards. */
static guint8
find_flow (const SwActionEffects *action)
{
  guint32 n = action->n_effects;
  g_autofree guint8 *always = g_new0 (guint8, n + 1);

  for (guint32 i = n; i-- > 0;)
    {
      const SwEffect *effect = &action->effects[i];

      switch (effect->kind)
        {
        case SW_EFFECT_BRANCH:
          always[i] = always[i + 1] & always[MIN (n, i + 1 + effect->skip)];
          break;
        case SW_EFFECT_SKIP:
          always[i] = always[MIN (n, i + 1 + effect->skip)];
          break;
        case SW_EFFECT_MOVE:
        case SW_EFFECT_EXEC:
          always[i] = always[i + 1] | SW_FLOW_MOVES;
          break;
        case SW_EFFECT_NEXT:
          always[i] = always[i + 1] | SW_FLOW_JUMPS;
          break;
        case SW_EFFECT_GOTO:
        case SW_EFFECT_RETURN:
          always[i] = SW_FLOW_JUMPS;
          break;
        case SW_EFFECT_CALL:
          always[i] = SW_FLOW_CALLS;
          break;
        case SW_EFFECT_BREAK:
          always[i] = SW_FLOW_BREAKS;
          break;
        case SW_EFFECT_LEAVE:
          always[i] = ALL_FLOWS;
          break;
        default:
          always[i] = always[i + 1];
        }
    }
  return always[0] | (action->steering != SW_STEERS_NEVER ? SW_FLOW_MAY_STEER : 0);
}

void
sw_checker_find_flows (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;

  checker->flows = g_new0 (guint8, machine->n_actions + 1);
  checker->list_flows = g_new0 (guint8, machine->n_lists);
  for (guint32 i = 0; i < machine->n_actions; i++)
    checker->flows[i] = find_flow (&checker->effects->actions[i]);
  /* Lists of other things than actions get a value too, which nothing reads. */
  for (guint32 i = 0; i < machine->n_lists; i++)
    for (guint32 j = 0; j < machine->lists[i].length; j++)
      checker->list_flows[i] |=
          checker->flows[MIN (machine->lists[i].items[j], machine->n_actions)];
}

guint
sw_checker_get_edge_flow (const SwChecker *checker, guint32 edge)
{
  const SwMachine *machine = checker->machine;
  const SwEdge *taken = &machine->edges[edge];
  guint flow = checker->list_flows[machine->states[taken->source].from_actions]
               | checker->list_flows[taken->actions];

  return flow & SW_FLOW_JUMPS
             ? flow
             : flow | checker->list_flows[machine->states[taken->target].to_actions];
}

void
sw_checker_list_actions (const SwChecker *checker, guint32 list, SwIndices *actions)
{
  SwActionIter iter = sw_machine_iterate_actions (checker->machine, list);

  for (guint32 action; sw_action_iter_next (&iter, &action);)
    sw_vector_push (actions, action);
}

gboolean
sw_checker_list_has (const SwChecker *checker, guint32 list, guint32 action)
{
  const SwList *actions = &checker->machine->lists[list];

  for (guint32 i = 0; i < actions->length; i++)
    if (actions->items[i] == action)
      return TRUE;
  return FALSE;
}

const SwEffect *
sw_checker_find_effect (const SwChecker *checker, guint32 action, SwEffectKind kind)
{
  const SwActionEffects *effects = &checker->effects->actions[action];

  for (guint32 i = 0; i < effects->n_effects; i++)
    if (effects->effects[i].kind == kind)
      return &effects->effects[i];
  return NULL;
}

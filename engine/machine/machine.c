#include "engine/machine/machine.h"

#include "engine/base/bisect.h"

#include <string.h>

SwMachine *
sw_machine_ref (SwMachine *machine)
{
  return g_atomic_rc_box_acquire (machine);
}

static void
machine_clear (gpointer data)
{
  SwMachine *machine = data;

  g_free ((gpointer) machine->states);
  g_free ((gpointer) machine->edges);
  g_ptr_array_unref (machine->sources);
  sw_arena_free (machine->arena);
}

void
sw_machine_unref (SwMachine *machine)
{
  g_atomic_rc_box_release_full (machine, machine_clear);
}

guint32
sw_machine_find_conditions (const SwMachine *machine, guint32 state, SwKey key)
{
  const SwState *from = &machine->states[state];
  guint32 found = SW_BISECT (i, from->n_guards, from->guards[i].high < key);

  return found < from->n_guards && from->guards[found].low <= key ? from->guards[found].conditions
                                                                  : SW_NONE;
}

/* Orders transitions by condition set, the plain ones first, and then by outcome. */
static guint64
block_of (guint32 conditions, guint32 outcome)
{
  return conditions == SW_NONE ? 0 : (guint64) (conditions + 1) << 32 | outcome;
}

static gboolean
is_before (const SwTransition *transition, guint64 block, SwKey key)
{
  guint64 its_block = block_of (transition->conditions, transition->outcome);

  return its_block < block || (its_block == block && transition->high < key);
}

guint32
sw_machine_find_evaluated (const SwMachine *machine, guint32 conditions, guint32 outcome)
{
  const SwConditionSet *set = &machine->condition_sets[conditions];
  guint32 bits = 0;

  if (set->decisions == NULL)
    return (guint32) ((G_GUINT64_CONSTANT (1) << machine->lists[set->actions].length) - 1);
  for (guint32 at = 0; at != SW_NONE;
       at = set->decisions[at].next[outcome >> set->decisions[at].bit & 1])
    bits |= 1U << set->decisions[at].bit;
  return bits;
}

guint32
sw_machine_find_edge (const SwMachine *machine, guint32 state, SwKey key, guint32 conditions,
                      guint32 outcome)
{
  const SwState *from = &machine->states[state];
  guint64 block =
      conditions == SW_NONE
          ? 0
          : block_of (conditions,
                      outcome & sw_machine_find_evaluated (machine, conditions, outcome));
  const SwTransition *all = from->transitions;
  guint32 found = SW_BISECT (i, from->n_transitions, is_before (&all[i], block, key));

  if (found == from->n_transitions || all[found].low > key
      || block_of (all[found].conditions, all[found].outcome) != block)
    return SW_NONE;
  return sw_state_get_edge (from, &all[found]);
}

SwKey
sw_machine_widen_key (const SwMachine *machine, const SwTransition *transition, SwKey key)
{
  const SwAlphabet *alphabet = &machine->alphabet;

  if (transition->conditions == SW_NONE)
    return key;
  return machine->condition_sets[transition->conditions].base
         + transition->outcome * (alphabet->max - alphabet->min + 1) + (key - alphabet->min);
}

gboolean
sw_machine_is_cut_off (const SwMachine *machine, guint32 state)
{
  if (machine->cut_off == NULL || sw_machine_is_final (machine, state))
    return FALSE;

  SwList actions = machine->lists[machine->states[state].eof_actions];
  for (guint32 i = 0; i < actions.length; i++)
    if (&machine->actions[actions.items[i]] == machine->cut_off)
      return TRUE;
  return FALSE;
}

const SwEntry *
sw_machine_find_entry (const SwMachine *machine, const char *name)
{
  for (guint32 i = 0; i < machine->n_entries; i++)
    if (strcmp (machine->entries[i].name, name) == 0)
      return &machine->entries[i];
  return NULL;
}

const char *
sw_machine_find_entry_name (const SwMachine *machine, guint32 state)
{
  for (guint32 i = 0; i < machine->n_entries; i++)
    if (machine->entries[i].state == state)
      return machine->entries[i].name;
  return NULL;
}

SwPatternIter
sw_machine_iterate_patterns (const SwMachine *machine, guint32 action)
{
  const SwAction *own = &machine->actions[action];
  SwList one = { &own->pattern, own->kind >= SW_ACTION_LAST && own->kind <= SW_ACTION_LAG };

  return (SwPatternIter){ machine,
                          own->kind == SW_ACTION_SWITCH ? machine->lists[own->patterns] : one };
}

static guint32
take_first (SwList *list)
{
  list->length--;
  return *list->items++;
}

gboolean
sw_pattern_iter_next (SwPatternIter *iter, guint32 *action)
{
  if (iter->patterns.length == 0)
    return FALSE;
  *action = sw_machine_get_pattern_action (iter->machine, take_first (&iter->patterns));
  return TRUE;
}

gboolean
sw_action_iter_next (SwActionIter *iter, guint32 *action)
{
  const SwMachine *machine = iter->patterns.machine;

  for (;;)
    {
      while (sw_pattern_iter_next (&iter->patterns, action))
        if (*action != SW_NONE)
          return TRUE;
      if (iter->actions.length == 0)
        return FALSE;
      *action = take_first (&iter->actions);
      if (machine->actions[*action].kind == SW_ACTION_USER)
        return TRUE;
      iter->patterns = sw_machine_iterate_patterns (machine, *action);
    }
}

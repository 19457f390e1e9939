#include "engine/parse/origins.h"

#include "engine/base/bisect.h"

static guint32
find_instance (const SwUses *uses, const SwRule *root)
{
  for (guint32 i = 0; i < uses->n_instances; i++)
    if (g_str_equal (uses->instances[i].expr->definition->name, root->name))
      return uses->instances[i].number;
  g_assert_not_reached ();
}

guint32
sw_origins_find_rule_use (const SwUses *uses, const SwMachine *machine, guint32 rule)
{
  guint32 offset = 0;

  for (; machine->rules[rule].parent != SW_NONE; rule = machine->rules[rule].parent)
    offset += sw_uses_get_offset (uses, machine->rules[rule].expr);
  return find_instance (uses, &machine->rules[rule]) + offset;
}

guint32
sw_origins_find_leaf (const SwUses *uses, const SwMachine *machine, guint32 origin)
{
  return sw_origins_find_rule_use (uses, machine, machine->origins[origin].rule)
         + sw_uses_get_offset (uses, machine->origins[origin].expr);
}

guint32 *
sw_origins_dup_leaves (const SwUses *uses, const SwMachine *machine)
{
  g_autofree guint32 *rules = g_new (guint32, machine->n_rules + 1);
  guint32 *leaves = g_new (guint32, machine->n_origins + 1);

  for (guint32 i = 0; i < machine->n_rules; i++)
    {
      const SwRule *rule = &machine->rules[i];

      rules[i] = rule->parent == SW_NONE
                     ? find_instance (uses, rule)
                     : rules[rule->parent] + sw_uses_get_offset (uses, rule->expr);
    }
  for (guint32 i = 0; i < machine->n_origins; i++)
    leaves[i] =
        rules[machine->origins[i].rule] + sw_uses_get_offset (uses, machine->origins[i].expr);
  return leaves;
}

SwOriginRange
sw_origins_find_range (const SwUses *uses, const SwMachine *machine, guint32 use)
{
  g_autofree guint32 *leaves = sw_origins_dup_leaves (uses, machine);
  SwUse whole = sw_uses_get (uses, use);
  SwOriginRange range = { 0, 0 };

  while (range.first < machine->n_origins && !sw_use_holds (whole, leaves[range.first]))
    range.first++;
  range.end = range.first;
  while (range.end < machine->n_origins && sw_use_holds (whole, leaves[range.end]))
    range.end++;
  return range;
}

SwIndices
sw_origins_list_leaves (const SwUses *uses, const SwMachine *machine, const guint32 *edges,
                        guint32 n_edges)
{
  g_autofree guint8 *is_read = g_new0 (guint8, machine->n_origins + 1);
  SwIndices leaves = { 0 };

  for (guint32 i = 0; i < n_edges; i++)
    {
      SwList origins = machine->lists[machine->edges[edges[i]].origins];

      for (guint32 j = 0; j < origins.length; j++)
        if (!is_read[origins.items[j]])
          {
            is_read[origins.items[j]] = TRUE;
            sw_vector_push (&leaves, sw_origins_find_leaf (uses, machine, origins.items[j]));
          }
    }
  sw_indices_make_set (&leaves);
  return leaves;
}

SwIndices
sw_origins_list_leaves_before (const SwUses *uses, const SwMachine *machine, guint32 state)
{
  g_auto (SwIndices) edges = { 0 };

  for (guint32 i = 0; i < machine->n_edges; i++)
    if (machine->edges[i].target == state)
      sw_vector_push (&edges, i);
  return sw_origins_list_leaves (uses, machine, edges.items, edges.length);
}

SwIndices
sw_origins_list_leaves_after (const SwUses *uses, const SwMachine *machine, guint32 state)
{
  g_auto (SwIndices) edges = { 0 };

  for (guint32 i = 0; i < machine->states[state].n_edges; i++)
    sw_vector_push (&edges, machine->states[state].first_edge + i);
  return sw_origins_list_leaves (uses, machine, edges.items, edges.length);
}

SwIndices
sw_origins_locate_state (const SwUses *uses, const SwMachine *machine, guint32 state)
{
  SwIndices leaves = { 0 };

  if (state == machine->start || sw_machine_find_entry_name (machine, state) != NULL)
    leaves = sw_origins_list_leaves_after (uses, machine, state);
  if (leaves.length > 0 || state == machine->error)
    return leaves;
  sw_indices_clear (&leaves);
  return sw_origins_list_leaves_before (uses, machine, state);
}

SwIndices
sw_origins_list_edges (const SwUses *uses, const SwMachine *machine, guint32 use)
{
  SwOriginRange range = sw_origins_find_range (uses, machine, use);
  SwIndices edges = { 0 };

  for (guint32 edge = 0; range.first < range.end && edge < machine->n_edges; edge++)
    {
      SwList origins = machine->lists[machine->edges[edge].origins];
      guint32 first = SW_BISECT (i, origins.length, origins.items[i] < range.first);

      if (first < origins.length && origins.items[first] < range.end)
        sw_vector_push (&edges, edge);
    }
  return edges;
}

SwIndices
sw_origins_list_states (const SwUses *uses, const SwMachine *machine, guint32 use)
{
  g_auto (SwIndices) edges = sw_origins_list_edges (uses, machine, use);
  SwIndices states = { 0 };

  for (guint32 i = 0; i < edges.length; i++)
    if (machine->edges[edges.items[i]].target != machine->error)
      sw_vector_push (&states, machine->edges[edges.items[i]].target);
  sw_indices_make_set (&states);
  return states;
}

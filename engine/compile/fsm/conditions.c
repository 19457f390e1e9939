#include "engine/compile/fsm/conditions.h"

#include "engine/base/bisect.h"
#include "engine/base/compare.h"
#include "engine/compile/ragel-order/stepwise.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define MAX_CONDITIONS 28

/* Keys counted from the lowest of the alphabet, and the set that a state tests on them. */
typedef struct
{
  SwKey low;
  SwKey high;
  guint32 set;
} Stretch;

static SwKey
count_keys (const SwStore *store)
{
  return store->alphabet->max - store->alphabet->min + 1;
}

static SwList
get_conditions (const SwStore *store, guint32 set)
{
  return sw_list_get (store, set != SW_NONE ? store->condition_sets.items[set].actions : 0);
}

static SwKey
get_base (const SwStore *store, guint32 set)
{
  return set != SW_NONE ? store->condition_sets.items[set].base : store->alphabet->min;
}

static SwKey
get_end (const SwStore *store, guint32 set)
{
  return get_base (store, set) + (count_keys (store) << get_conditions (store, set).length);
}

SwTransition
sw_narrow_key (const SwStore *store, SwKey wide)
{
  const SwAlphabet *alphabet = store->alphabet;

  if (wide <= alphabet->max)
    return (SwTransition){ wide, alphabet->max, SW_NONE, 0, SW_NONE };

  guint32 set = SW_BISECT (i, store->condition_sets.length, get_base (store, i) <= wide) - 1;

  wide -= get_base (store, set);
  return (SwTransition){ alphabet->min + wide % count_keys (store), alphabet->max, set,
                         (guint32) (wide / count_keys (store)), SW_NONE };
}

/* The set with its own conditions and these. Blocks are given out as sets first arise. */
static guint32
extend_set (SwStore *store, guint32 set, SwList more)
{
  g_auto (SwIndices) all = { 0 };
  SwList own = get_conditions (store, set);
  guint32 n_sets = store->condition_sets.length;

  sw_indices_append (&all, own.items, own.length);
  sw_indices_append (&all, more.items, more.length);
  sw_indices_make_set (&all);

  guint32 list = sw_interner_add (&store->lists, all.items, all.length);

  for (guint32 i = 0; i < n_sets; i++)
    if (store->condition_sets.items[i].actions == list)
      return i;

  SwKey base = get_end (store, n_sets > 0 ? n_sets - 1 : SW_NONE);

  if (all.length > MAX_CONDITIONS || base > G_MAXINT64 / 2)
    {
      sw_store_report (store, SW_SEVERITY_ERROR, SW_CAUSE_LIMIT, store->span,
                       _ ("past the limit of %u conditions on one key, which cannot be raised"),
                       MAX_CONDITIONS);
      store->has_failed = TRUE;
      return set;
    }
  sw_vector_push (&store->condition_sets, (SwConditionSet){ list, base });
  return n_sets;
}

/* The bits of an outcome of whole that belong to these conditions, which it includes. */
static guint32
find_bits (SwList whole, SwList part)
{
  guint32 bits = 0;

  for (guint32 i = 0, j = 0; i < whole.length && j < part.length; i++)
    if (whole.items[i] == part.items[j])
      {
        bits |= 1U << i;
        j++;
      }
  return bits;
}

/* Spreads the low bits of a value over the places that are set in mask. */
static guint32
spread_bits (guint32 value, guint32 mask)
{
  guint32 result = 0;

  for (; mask != 0; mask &= mask - 1, value >>= 1)
    result |= value & 1 ? mask & -mask : 0;
  return result;
}

/* Moves the node's arcs on a stretch to the blocks of a larger set. The new conditions take every
 * value, or just the outcome's bits in fixed if is_fixed. */
static void
move_arcs (SwWidening *widening, SwGraph *graph, SwNode node, Stretch from, guint32 to,
           gboolean is_fixed, guint32 fixed)
{
  SwStore *store = graph->store;
  SwKey size = count_keys (store);
  SwKey base = get_base (store, from.set);
  SwKey end = get_end (store, from.set);
  SwList whole = get_conditions (store, to);
  guint32 kept = find_bits (whole, get_conditions (store, from.set));
  guint32 free = is_fixed ? 0 : ((1U << whole.length) - 1) & ~kept;
  guint32 n_copies = 1U << __builtin_popcount (free);
  const SwArc *arcs = sw_graph_get_arcs (graph, node);

  for (const SwArc *arc = arcs; arc < arcs + node.n_arcs && arc->low < end; arc++)
    for (SwKey value = MAX (arc->low - base, 0) / size;
         base + value * size <= MIN (arc->high, end - 1); value++)
      {
        SwKey block = base + value * size;
        SwKey low = MAX (arc->low - block, from.low);
        SwKey high = MIN (arc->high - block, from.high);

        if (low > high)
          continue;
        if (!sw_store_check (store,
                             ((guint64) widening->added.length + n_copies) * 4 * sizeof *arc))
          return;
        sw_vector_push (&widening->removed, (SwArc){ block + low, block + high, SW_NONE, 0 });
        for (guint32 i = 0; i < n_copies; i++)
          {
            guint32 outcome = spread_bits ((guint32) value, kept) | spread_bits (i, free) | fixed;
            SwKey moved = get_base (store, to) + outcome * size;

            sw_vector_push (&widening->added,
                            (SwArc){ moved + low, moved + high, arc->target, arc->cargo });
          }
      }
}

/* From a key on, for as long as the node tests the same set, or none. */
static Stretch
find_stretch (const SwStore *store, SwNode node, SwKey low)
{
  SwList guards = sw_cargo_get_list (store, node.cargo, SW_FIELD_GUARDS);

  for (const guint32 *at = guards.items; at < guards.items + guards.length; at += SW_GUARD_WIDTH)
    if (low <= at[1])
      return low >= at[0] ? (Stretch){ low, at[1], at[2] } : (Stretch){ low, at[0] - 1, SW_NONE };
  return (Stretch){ low, count_keys (store) - 1, SW_NONE };
}

static void
add_guard (SwWidening *widening, Stretch stretch, guint32 set)
{
  if (set != SW_NONE)
    sw_indices_append (&widening->guards,
                       (guint32[]){ (guint32) stretch.low, (guint32) stretch.high, set },
                       SW_GUARD_WIDTH);
}

/* Moves the arcs of one of two nodes. The first also gets the guards of both. */
static void
widen_side (SwWidening *widening, SwGraph *graph, const SwNode nodes[2], guint side)
{
  SwStore *store = graph->store;

  for (SwKey low = 0; low < count_keys (store) && !store->has_failed;)
    {
      Stretch own = find_stretch (store, nodes[side], low);
      Stretch other = find_stretch (store, nodes[1 - side], low);
      guint32 set = other.set == SW_NONE
                        ? own.set
                        : extend_set (store, own.set, get_conditions (store, other.set));

      if (store->has_failed)
        return;
      own.high = MIN (own.high, other.high);
      /* Error actions also fill plain keys that a state tests, and Ragel moves those too. */
      if (own.set != SW_NONE && other.set != SW_NONE)
        move_arcs (widening, graph, nodes[side], (Stretch){ low, own.high, SW_NONE }, other.set,
                   FALSE, 0);
      if (own.set != set)
        move_arcs (widening, graph, nodes[side], own, set, FALSE, 0);
      if (side == 0)
        add_guard (widening, own, set);
      low = own.high + 1;
    }
}

void
sw_widen_for_merge (SwWidening *widening, SwGraph *graph, SwNode a, SwNode b)
{
  for (guint side = 0; side < 2; side++)
    widen_side (widening, graph, (SwNode[]){ a, b }, side);
}

static void
add_condition (SwWidening *widening, SwGraph *graph, SwNode node, Stretch stretch,
               guint32 condition)
{
  SwStore *store = graph->store;
  guint32 action = condition / 2;
  SwList one = { &action, 1 };
  guint32 set = extend_set (store, stretch.set, one);
  guint32 n_moved = widening->removed.length;

  if (store->has_failed)
    return;
  move_arcs (widening, graph, node, stretch, set, TRUE,
             condition % 2 ? find_bits (get_conditions (store, set), one) : 0);
  add_guard (widening, stretch, set);
  if (set == stretch.set && widening->removed.length > n_moved)
    sw_store_report (store, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, store->span, "%s",
                     _ ("this adds a condition to keys that already test it, and Ragel then drops "
                        "or reverses their transitions; test the condition only once"));
}

void
sw_widen_for_condition (SwWidening *widening, SwGraph *graph, SwNode node, guint32 condition)
{
  SwStore *store = graph->store;
  SwKey min = store->alphabet->min;

  if (store->alphabet->size >= sizeof (SwKey))
    {
      sw_vector_push (&widening->removed, (SwArc){ min, store->alphabet->max, SW_NONE, 0 });
      sw_store_report (store, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, store->span, "%s",
                       _ ("with a 64-bit alphabet, Ragel drops every transition that has a "
                          "condition; use a narrower alphtype"));
      return;
    }
  for (SwKey low = 0; low < count_keys (store) && !store->has_failed;)
    {
      Stretch stretch = find_stretch (store, node, low);
      const SwArc *arcs = sw_graph_get_arcs (graph, node);

      if (stretch.set != SW_NONE)
        add_condition (widening, graph, node, stretch, condition);
      for (guint32 i = 0; i < node.n_arcs && stretch.set == SW_NONE; i++)
        {
          Stretch part = { MAX (arcs[i].low - min, low), MIN (arcs[i].high - min, stretch.high),
                           SW_NONE };

          if (part.low <= part.high)
            add_condition (widening, graph, node, part, condition);
        }
      low = stretch.high + 1;
    }
}

static int
compare_arcs (const void *a, const void *b)
{
  SwKey x = ((const SwArc *) a)->low;
  SwKey y = ((const SwArc *) b)->low;

  return SW_COMPARE (x, y);
}

SwNode
sw_widening_apply (SwWidening *widening, SwGraph *graph, SwNode node, const SwArcs *arcs)
{
  SwStore *store = graph->store;
  SwArcs *removed = &widening->removed;
  guint32 next = 0;

  if (removed->length > 0)
    qsort (removed->items, removed->length, sizeof (SwArc), compare_arcs);
  node.first = graph->arcs.length;
  for (guint32 i = 0; i < arcs->length; i++)
    {
      SwArc rest = arcs->items[i];
      gboolean has_rest = TRUE;

      for (; next < removed->length && removed->items[next].low <= rest.high; next++)
        {
          const SwArc *hole = &removed->items[next];

          if (hole->low > rest.low)
            sw_graph_append_arc (
                graph, node.first,
                (SwArc){ rest.low, hole->low - 1, rest.target, sw_cargo_copy (store, rest.cargo) });
          has_rest = hole->high < rest.high;
          if (!has_rest)
            break;
          rest.low = MAX (rest.low, hole->high + 1);
        }
      if (has_rest)
        sw_graph_append_arc (graph, node.first, rest);
    }
  node.n_arcs = graph->arcs.length - node.first;
  node.cargo = sw_cargo_set (
      store, node.cargo, SW_FIELD_GUARDS,
      sw_interner_add (&store->lists, widening->guards.items, widening->guards.length));
  if (!sw_graph_is_followed (graph))
    node.cargo = sw_cargo_get_core (store, node.cargo);
  return node;
}

void
sw_widening_clear (SwWidening *widening)
{
  g_free (widening->added.items);
  g_free (widening->removed.items);
  g_free (widening->guards.items);
}

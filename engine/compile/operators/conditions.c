#include "engine/compile/operators/conditions.h"

#include "engine/base/bisect.h"
#include "engine/base/ranges.h"
#include "engine/compile/ragel-order/retrace.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define MAX_CONDITIONS 28

/* Keys counted from the lowest of the alphabet, and the set that a state tests on them. */
typedef struct
{
  SwKey low;
  SwKey high;
  guint32 set;
} GuardRange;

static SwKey
count_keys (const SwBuildContext *context)
{
  return context->alphabet->max - context->alphabet->min + 1;
}

static SwList
get_conditions (const SwBuildContext *context, guint32 set)
{
  return sw_list_get (&context->table,
                      set != SW_NONE ? context->condition_sets.items[set].actions : 0);
}

static SwKey
get_base (const SwBuildContext *context, guint32 set)
{
  return set != SW_NONE ? context->condition_sets.items[set].base : context->alphabet->min;
}

static SwKey
get_end (const SwBuildContext *context, guint32 set)
{
  return get_base (context, set) + (count_keys (context) << get_conditions (context, set).length);
}

SwTransition
sw_narrow_key (const SwBuildContext *context, SwKey wide)
{
  const SwAlphabet *alphabet = context->alphabet;

  if (wide <= alphabet->max)
    return (SwTransition){ wide, alphabet->max, SW_NONE, 0, SW_NONE };

  guint32 set = SW_BISECT (i, context->condition_sets.length, get_base (context, i) <= wide) - 1;

  wide -= get_base (context, set);
  return (SwTransition){ alphabet->min + wide % count_keys (context), alphabet->max, set,
                         (guint32) (wide / count_keys (context)), SW_NONE };
}

/* The set with its own conditions and these. Blocks are given out as sets first arise. */
static guint32
extend_set (SwBuildContext *context, guint32 set, SwList more)
{
  g_auto (SwIndices) all = { 0 };
  SwList own = get_conditions (context, set);
  guint32 n_sets = context->condition_sets.length;

  sw_indices_append (&all, own.items, own.length);
  sw_indices_append (&all, more.items, more.length);
  sw_indices_make_set (&all);

  guint32 list = sw_list_intern (&context->table, all.items, all.length);

  for (guint32 i = 0; i < n_sets; i++)
    if (context->condition_sets.items[i].actions == list)
      return i;

  SwKey base = get_end (context, n_sets > 0 ? n_sets - 1 : SW_NONE);

  if (all.length > MAX_CONDITIONS || base > G_MAXINT64 / 2)
    {
      sw_build_log_add (&context->log, SW_SEVERITY_ERROR, SW_CAUSE_LIMIT, context->log.span,
                        _ ("past the limit of %u conditions on one key, which cannot be raised"),
                        MAX_CONDITIONS);
      context->log.has_failed = TRUE;
      return set;
    }
  sw_vector_push (&context->condition_sets, (SwConditionSet){ list, base, NULL });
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

/* Moves the state's edges on a range to the blocks of a larger set. Each is copied for every value
 * of the new conditions or, if is_fixed, moved to the outcome whose new bits are `fixed`. */
static void
move_edges (SwWidening *widening, SwFsm *fsm, SwFsmState state, GuardRange from, guint32 to,
            gboolean is_fixed, guint32 fixed)
{
  SwBuildContext *context = fsm->context;
  SwKey size = count_keys (context);
  SwKey base = get_base (context, from.set);
  SwKey end = get_end (context, from.set);
  SwList whole = get_conditions (context, to);
  guint32 kept = find_bits (whole, get_conditions (context, from.set));
  guint32 free = is_fixed ? 0 : ((1U << whole.length) - 1) & ~kept;
  guint32 n_copies = 1U << __builtin_popcount (free);
  const SwFsmEdge *edges = sw_fsm_get_edges (fsm, state);

  for (const SwFsmEdge *edge = edges; edge < edges + state.n_edges && edge->low < end; edge++)
    for (SwKey value = MAX (edge->low - base, 0) / size;
         base + value * size <= MIN (edge->high, end - 1); value++)
      {
        SwKey block = base + value * size;
        SwKey low = MAX (edge->low - block, from.low);
        SwKey high = MIN (edge->high - block, from.high);

        if (low > high)
          continue;
        if (!sw_context_check (context,
                               ((guint64) widening->added.length + n_copies) * 4 * sizeof *edge))
          return;
        sw_vector_push (&widening->removed, (SwFsmEdge){ block + low, block + high, SW_NONE, 0 });
        for (guint32 i = 0; i < n_copies; i++)
          {
            guint32 outcome = spread_bits ((guint32) value, kept) | spread_bits (i, free) | fixed;
            SwKey moved = get_base (context, to) + outcome * size;

            sw_vector_push (&widening->added,
                            (SwFsmEdge){ moved + low, moved + high, edge->target, edge->attrs });
          }
      }
}

/* The range from a key on in which the state tests one set, or none. */
static GuardRange
find_guard_range (const SwBuildContext *context, SwFsmState state, SwKey low)
{
  SwList guards = sw_attrs_get_list (&context->table, state.attrs, SW_ATTR_GUARDS);

  for (const guint32 *at = guards.items; at < guards.items + guards.length; at += SW_GUARD_WIDTH)
    if (low <= at[1])
      return low >= at[0] ? (GuardRange){ low, at[1], at[2] }
                          : (GuardRange){ low, at[0] - 1, SW_NONE };
  return (GuardRange){ low, count_keys (context) - 1, SW_NONE };
}

static void
add_guard (SwWidening *widening, GuardRange range, guint32 set)
{
  if (set != SW_NONE)
    sw_indices_append (&widening->guards,
                       (guint32[]){ (guint32) range.low, (guint32) range.high, set },
                       SW_GUARD_WIDTH);
}

/* Moves the edges of one of two states. The first also gets the guards of both. */
static void
widen_side (SwWidening *widening, SwFsm *fsm, const SwFsmState states[2], guint side)
{
  SwBuildContext *context = fsm->context;

  for (SwKey low = 0; low < count_keys (context) && !context->log.has_failed;)
    {
      GuardRange own = find_guard_range (context, states[side], low);
      GuardRange other = find_guard_range (context, states[1 - side], low);
      guint32 set = other.set == SW_NONE
                        ? own.set
                        : extend_set (context, own.set, get_conditions (context, other.set));

      if (context->log.has_failed)
        return;
      own.high = MIN (own.high, other.high);
      /* Error actions also fill plain keys that a state tests, and Ragel moves those too. */
      if (own.set != SW_NONE && other.set != SW_NONE)
        move_edges (widening, fsm, states[side], (GuardRange){ low, own.high, SW_NONE }, other.set,
                    FALSE, 0);
      if (own.set != set)
        move_edges (widening, fsm, states[side], own, set, FALSE, 0);
      if (side == 0)
        add_guard (widening, own, set);
      low = own.high + 1;
    }
}

void
sw_widen_for_merge (SwWidening *widening, SwFsm *fsm, SwFsmState a, SwFsmState b)
{
  for (guint side = 0; side < 2; side++)
    widen_side (widening, fsm, (SwFsmState[]){ a, b }, side);
}

static void
add_condition (SwWidening *widening, SwFsm *fsm, SwFsmState state, GuardRange range,
               guint32 condition)
{
  SwBuildContext *context = fsm->context;
  guint32 action = condition / 2;
  SwList one = { &action, 1 };
  guint32 set = extend_set (context, range.set, one);
  guint32 n_moved = widening->removed.length;

  if (context->log.has_failed)
    return;
  move_edges (widening, fsm, state, range, set, TRUE,
              condition % 2 ? find_bits (get_conditions (context, set), one) : 0);
  add_guard (widening, range, set);
  if (set == range.set && widening->removed.length > n_moved)
    sw_build_log_add_quirk (
        &context->log,
        _ ("this adds a condition to keys that already test it, and Ragel then drops "
           "or reverses their transitions; test the condition only once"));
}

void
sw_widen_for_condition (SwWidening *widening, SwFsm *fsm, SwFsmState state, guint32 condition)
{
  SwBuildContext *context = fsm->context;
  SwKey min = context->alphabet->min;

  if (context->alphabet->size >= sizeof (SwKey))
    {
      sw_vector_push (&widening->removed, (SwFsmEdge){ min, context->alphabet->max, SW_NONE, 0 });
      sw_build_log_add_quirk (&context->log,
                              _ ("with a 64-bit alphabet, Ragel drops every transition that has a "
                                 "condition; use a narrower alphtype"));
      return;
    }
  for (SwKey low = 0; low < count_keys (context) && !context->log.has_failed;)
    {
      GuardRange range = find_guard_range (context, state, low);
      const SwFsmEdge *edges = sw_fsm_get_edges (fsm, state);

      if (range.set != SW_NONE)
        add_condition (widening, fsm, state, range, condition);
      for (guint32 i = 0; i < state.n_edges && range.set == SW_NONE; i++)
        {
          GuardRange part = { MAX (edges[i].low - min, low), MIN (edges[i].high - min, range.high),
                              SW_NONE };

          if (part.low <= part.high)
            add_condition (widening, fsm, state, part, condition);
        }
      low = range.high + 1;
    }
}

SwFsmState
sw_widening_apply (SwWidening *widening, SwFsm *fsm, SwFsmState state, const SwFsmEdges *edges)
{
  SwAttrTable *table = fsm->table;
  SwFsmEdges *removed = &widening->removed;
  guint32 next = 0;

  if (removed->length > 0)
    qsort (removed->items, removed->length, sizeof (SwFsmEdge), sw_compare_keys);
  state.first = fsm->edges.length;
  for (guint32 i = 0; i < edges->length; i++)
    {
      SwFsmEdge rest = edges->items[i];
      gboolean has_rest = TRUE;

      for (; next < removed->length && removed->items[next].low <= rest.high; next++)
        {
          const SwFsmEdge *hole = &removed->items[next];

          if (hole->low > rest.low)
            sw_fsm_append_edge (fsm, state.first,
                                (SwFsmEdge){ rest.low, hole->low - 1, rest.target,
                                             sw_attrs_copy (table, rest.attrs) });
          has_rest = hole->high < rest.high;
          if (!has_rest)
            break;
          rest.low = MAX (rest.low, hole->high + 1);
        }
      if (has_rest)
        sw_fsm_append_edge (fsm, state.first, rest);
    }
  state.n_edges = fsm->edges.length - state.first;
  state.attrs = sw_attrs_set_words (table, state.attrs, SW_ATTR_GUARDS, &widening->guards);
  if (!sw_fsm_is_tracked (fsm))
    state.attrs = sw_attrs_get_signature (table, state.attrs);
  return state;
}

void
sw_widening_clear (SwWidening *widening)
{
  g_free (widening->added.items);
  g_free (widening->removed.items);
  g_free (widening->guards.items);
}

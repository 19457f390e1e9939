#include "engine/compile/grammar/memo.h"

#include "engine/compile/ragel-order/orphans.h"

/* How far the walk has counted. */
typedef struct
{
  guint32 ordinal;
  guint32 origin;
  guint32 rule;
  guint32 rank;
  guint32 alloc_time;
} Counters;

struct SwDefinitionMemo
{
  SwFsm *fsm;
  Counters before;
  Counters after;
  SwIndices ranked; /* the implicit priority names in it, by rank */
  guint32 n_uses_left;
};

static Counters
read_counters (const SwTreeWalk *walk)
{
  return (Counters){ walk->context.next_ordinal, walk->origins.length, walk->rules.length,
                     walk->context.ranks.next, walk->context.order.clock };
}

SwDefinitionMemo *
sw_memo_begin (const SwTreeWalk *walk)
{
  SwDefinitionMemo *memo = g_new0 (SwDefinitionMemo, 1);

  memo->before = read_counters (walk);
  return memo;
}

static int
compare_ranks (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint32 *ranks = data;

  return ranks[*(const guint32 *) a] < ranks[*(const guint32 *) b] ? -1 : 1;
}

static void
list_ranked (SwDefinitionMemo *memo, const SwIndices *ranks)
{
  for (guint32 i = 0; i < ranks->length; i++)
    if (ranks->items[i] != SW_NONE && ranks->items[i] >= memo->before.rank)
      sw_vector_push (&memo->ranked, i);
  qsort_r (memo->ranked.items, memo->ranked.length, sizeof (guint32), compare_ranks, ranks->items);
}

void
sw_memo_end (SwTreeWalk *walk, SwDefinitionMemo *memo, const SwDefinition *definition, SwFsm *fsm)
{
  walk->memos[definition->index] = memo;
  if (walk->context.log.has_failed)
    return;
  if (!fsm->is_minimal)
    sw_fsm_drop_orphans (fsm);
  memo->fsm = sw_fsm_copy (fsm);
  memo->after = read_counters (walk);
  memo->n_uses_left = walk->usage.definitions[definition->index].n_uses - 1;
  if (memo->after.rank > memo->before.rank)
    list_ranked (memo, &walk->context.ranks.by_name);
}

static void
shift_list (SwAttr attr, SwList list, SwIndices *result, gconstpointer data)
{
  const Counters *shift = data;
  guint32 width =
      attr == SW_ATTR_ORIGINS || attr == SW_ATTR_ATTACH_TIME ? 1 : sw_attr_get_item_width (attr);

  sw_indices_append (result, list.items, list.length);
  for (guint32 i = 0; width > 0 && i < list.length; i += width)
    result->items[i] += attr == SW_ATTR_ORIGINS       ? shift->origin
                        : attr == SW_ATTR_ATTACH_TIME ? shift->alloc_time
                                                      : shift->ordinal;
}

static void
copy_rules_and_origins (SwTreeWalk *walk, const SwDefinitionMemo *memo, guint32 shift,
                        const SwExpr *mention)
{
  gsize bytes = (memo->after.rule - memo->before.rule) * sizeof (SwRule)
                + (memo->after.origin - memo->before.origin) * sizeof (SwOrigin);

  walk->context.budget.held_bytes += bytes;
  if (!sw_context_check (&walk->context, 0))
    return;
  for (guint32 i = memo->before.rule; i < memo->after.rule; i++)
    {
      SwRule rule = walk->rules.items[i];

      rule.parent = i == memo->before.rule ? walk->rule : rule.parent + shift;
      rule.use = i == memo->before.rule ? mention->span : rule.use;
      rule.expr = i == memo->before.rule ? mention->index : rule.expr;
      sw_vector_push (&walk->rules, rule);
    }
  for (guint32 i = memo->before.origin; i < memo->after.origin; i++)
    {
      SwOrigin origin = walk->origins.items[i];

      origin.rule += shift;
      sw_vector_push (&walk->origins, origin);
    }
}

SwFsm *
sw_memo_recall (SwTreeWalk *walk, const SwExpr *reference)
{
  SwDefinitionMemo *memo = walk->memos[reference->definition->index];
  Counters now = read_counters (walk);
  Counters shift = { now.ordinal - memo->before.ordinal, now.origin - memo->before.origin,
                     now.rule - memo->before.rule, 0, now.alloc_time - memo->before.alloc_time };
  SwFsm *fsm = --memo->n_uses_left > 0 ? sw_fsm_copy (memo->fsm) : g_steal_pointer (&memo->fsm);

  for (guint32 i = 0; i < fsm->states.length; i++)
    {
      fsm->states.items[i].alloc_time += shift.alloc_time;
      fsm->states.items[i].change_time += shift.alloc_time;
    }
  walk->context.order.clock += memo->after.alloc_time - memo->before.alloc_time;
  sw_context_take_ordinals (&walk->context, memo->after.ordinal - memo->before.ordinal);
  for (guint32 i = 0; i < memo->ranked.length; i++)
    sw_context_rank_last (&walk->context, memo->ranked.items[i]);
  copy_rules_and_origins (walk, memo, shift.rule, reference);
  if (memo->after.ordinal > memo->before.ordinal || memo->after.origin > memo->before.origin
      || walk->context.order.records_attach_times)
    sw_fsm_rewrite (fsm, shift_list, &shift);
  return fsm;
}

void
sw_memo_free (SwDefinitionMemo *memo)
{
  if (memo == NULL)
    return;
  sw_fsm_free (memo->fsm);
  sw_indices_clear (&memo->ranked);
  g_free (memo);
}

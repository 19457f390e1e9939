#include "engine/compile/ragel/memo.h"

#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/stepwise.h"

/* How far the walk has counted. */
typedef struct
{
  guint32 stamp;
  guint32 origin;
  guint32 rule;
  guint32 rank;
  guint32 birth;
} Counters;

struct SwMemo
{
  SwGraph *graph;
  Counters before;
  Counters after;
  SwIndices guards; /* the priority names that it ranks, in order */
  guint32 n_uses_left;
};

static Counters
read_counters (const SwWalk *walk)
{
  return (Counters){ walk->store.next_stamp, walk->origins.length, walk->rules.length,
                     walk->store.next_rank, walk->store.next_birth };
}

SwMemo *
sw_memo_begin (const SwWalk *walk)
{
  SwMemo *memo = g_new0 (SwMemo, 1);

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
list_guards (SwMemo *memo, const SwIndices *ranks)
{
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < ranks->length; i++)
    if (ranks->items[i] != SW_NONE && ranks->items[i] >= memo->before.rank)
      g_array_append_val (names, i);
  g_array_sort_with_data (names, compare_ranks, ranks->items);
  sw_indices_append (&memo->guards, (const guint32 *) (gpointer) names->data, names->len);
}

void
sw_memo_end (SwWalk *walk, SwMemo *memo, const SwDefinition *definition, SwGraph *graph)
{
  walk->memos[definition->index] = memo;
  if (walk->store.has_failed)
    return;
  if (!graph->is_minimal)
    sw_graph_drop_orphans (graph);
  memo->graph = sw_graph_copy (graph);
  memo->after = read_counters (walk);
  memo->n_uses_left = walk->survey.definitions[definition->index].n_uses - 1;
  if (memo->after.rank > memo->before.rank)
    list_guards (memo, &walk->store.priority_ranks);
}

static void
shift_list (SwField field, SwList list, SwIndices *result, gconstpointer data)
{
  const Counters *shift = data;
  guint32 width = field == SW_FIELD_ORIGINS || field == SW_FIELD_ATTACHED
                      ? 1
                      : sw_field_get_stamped_width (field);

  sw_indices_append (result, list.items, list.length);
  for (guint32 i = 0; width > 0 && i < list.length; i += width)
    result->items[i] += field == SW_FIELD_ORIGINS    ? shift->origin
                        : field == SW_FIELD_ATTACHED ? shift->birth
                                                     : shift->stamp;
}

static void
copy_rules_and_origins (SwWalk *walk, const SwMemo *memo, guint32 shift, SwSpan use)
{
  gsize bytes = (memo->after.rule - memo->before.rule) * sizeof (SwRule)
                + (memo->after.origin - memo->before.origin) * sizeof (SwOrigin);

  walk->store.held_bytes += bytes;
  if (!sw_store_check (&walk->store, 0))
    return;
  for (guint32 i = memo->before.rule; i < memo->after.rule; i++)
    {
      SwRule rule = walk->rules.items[i];

      rule.parent = i == memo->before.rule ? walk->rule : rule.parent + shift;
      rule.use = i == memo->before.rule ? use : rule.use;
      sw_vector_push (&walk->rules, rule);
    }
  for (guint32 i = memo->before.origin; i < memo->after.origin; i++)
    {
      SwOrigin origin = walk->origins.items[i];

      origin.rule += shift;
      sw_vector_push (&walk->origins, origin);
    }
}

SwGraph *
sw_memo_recall (SwWalk *walk, const SwExpr *reference)
{
  SwMemo *memo = walk->memos[reference->definition->index];
  Counters now = read_counters (walk);
  Counters shift = { now.stamp - memo->before.stamp, now.origin - memo->before.origin,
                     now.rule - memo->before.rule, 0, now.birth - memo->before.birth };
  SwGraph *graph =
      --memo->n_uses_left > 0 ? sw_graph_copy (memo->graph) : g_steal_pointer (&memo->graph);

  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      graph->nodes.items[i].birth += shift.birth;
      graph->nodes.items[i].changed += shift.birth;
    }
  walk->store.next_birth += memo->after.birth - memo->before.birth;
  sw_store_take_stamps (&walk->store, memo->after.stamp - memo->before.stamp);
  for (guint32 i = 0; i < memo->guards.length; i++)
    sw_walk_rank_guard (walk, memo->guards.items[i]);
  copy_rules_and_origins (walk, memo, shift.rule, reference->span);
  if (memo->after.stamp > memo->before.stamp || memo->after.origin > memo->before.origin
      || walk->store.dates_arcs)
    sw_graph_rewrite (graph, shift_list, &shift);
  return graph;
}

void
sw_memo_free (SwMemo *memo)
{
  if (memo == NULL)
    return;
  sw_graph_free (memo->graph);
  sw_indices_clear (&memo->guards);
  g_free (memo);
}

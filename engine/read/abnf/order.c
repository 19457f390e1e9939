#include "engine/read/abnf/order.h"

#define MAX_CANDIDATES 200

typedef enum
{
  UNSEEN,
  OPEN,
  DONE,
} Mark;

typedef struct
{
  SwAbnfOrder *order;
  guint8 *marks;
  guint64 room;    /* how many levels deeper it may go */
  SwSpan too_deep; /* or no source */
} Search;

static void
list_mentions (const SwAbnfNode *node, SwIndices *rules)
{
  if (node->kind == SW_ABNF_REFERENCE)
    sw_vector_push (rules, node->rule->index);
  for (node = sw_abnf_node_get_first_live_child (node); node != NULL; node = node->next)
    list_mentions (node, rules);
}

static guint32
count_reached (const SwAbnf *abnf, const SwAbnfRule *start)
{
  g_autofree guint8 *is_seen = g_malloc0 (abnf->rules.length);
  g_auto (SwIndices) stack = { 0 };
  guint32 count = 0;

  sw_vector_push (&stack, start->index);
  while (stack.length > 0)
    {
      const SwAbnfRule *rule = abnf->rules.items[stack.items[--stack.length]];

      if (is_seen[rule->index] || rule->body == NULL)
        continue;
      is_seen[rule->index] = TRUE;
      count++;
      list_mentions (rule->body, &stack);
    }
  return count;
}

SwAbnfRule *
sw_abnf_choose_entry (const SwAbnf *abnf)
{
  g_autofree guint8 *is_mentioned = g_malloc0 (abnf->rules.length);
  g_auto (SwIndices) mentions = { 0 };
  SwAbnfRule *best = abnf->defined.items[0];
  guint32 most = 2 * count_reached (abnf, best);

  for (guint32 i = 0; i < abnf->defined.length; i++, mentions.length = 0)
    {
      list_mentions (abnf->defined.items[i]->body, &mentions);
      for (guint32 j = 0; j < mentions.length; j++)
        is_mentioned[mentions.items[j]] |= mentions.items[j] != abnf->defined.items[i]->index;
    }
  for (guint32 i = 1, n_tried = 0; i < abnf->defined.length && n_tried < MAX_CANDIDATES; i++)
    {
      SwAbnfRule *rule = abnf->defined.items[i];
      guint32 count = is_mentioned[rule->index] ? 0 : count_reached (abnf, rule);

      n_tried += count > 0;
      if (count > most)
        {
          best = rule;
          most = count;
        }
    }
  return best;
}

static void visit_rule (Search *search, SwAbnfRule *rule, guint32 caller);

static void
visit_node (Search *search, SwAbnfNode *node, const SwAbnfRule *within)
{
  SwAbnfOrder *order = search->order;

  if (search->room == 0)
    {
      search->too_deep = within->name_span;
      return;
    }
  search->room--;
  order->is_regular &= node->kind != SW_ABNF_PROSE;
  for (guint i = 0; i < node->n_sets; i++)
    order->highest_key = MAX (order->highest_key, node->sets[i].ranges[0].high);
  if (node->kind == SW_ABNF_REFERENCE)
    {
      node->closes_cycle = search->marks[node->rule->index] == OPEN;
      visit_rule (search, node->rule, within->index);
      order->is_unrolled[within->index] |=
          node->closes_cycle || order->is_unrolled[node->rule->index];
    }
  for (node = sw_abnf_node_get_first_live_child (node); node != NULL; node = node->next)
    visit_node (search, node, within);
  search->room++;
}

static void
visit_rule (Search *search, SwAbnfRule *rule, guint32 caller)
{
  if (search->marks[rule->index] != UNSEEN)
    return;
  search->marks[rule->index] = OPEN;
  search->order->callers[rule->index] = caller;
  search->order->is_regular &= rule->body != NULL && rule->redefinition.source == NULL;
  if (rule->body != NULL)
    visit_node (search, rule->body, rule);
  search->marks[rule->index] = DONE;
  sw_vector_push (&search->order->rules, rule);
}

gboolean
sw_abnf_order_init (SwAbnfOrder *order, const SwAbnf *abnf, SwAbnfRule *entry,
                    const SwLimits *limits, GPtrArray *diagnostics)
{
  g_autofree guint8 *marks = g_malloc0 (abnf->rules.length);
  Search search = { order, marks, .room = sw_limits_get (limits, SW_LIMIT_NESTING) };

  *order = (SwAbnfOrder){ .entry = entry,
                          .callers = g_new (guint32, abnf->rules.length),
                          .is_unrolled = g_malloc0 (abnf->rules.length),
                          .is_regular = TRUE };
  visit_rule (&search, entry, SW_NONE);

  SwAbnfOrder of_entry = *order;
  for (guint32 i = 0; i < abnf->rules.length; i++)
    visit_rule (&search, abnf->rules.items[i], SW_NONE);
  order->highest_key = of_entry.highest_key;
  order->is_regular = of_entry.is_regular && !order->is_unrolled[entry->index];
  if (search.too_deep.source != NULL)
    sw_diagnostics_add_limit (diagnostics, search.too_deep, limits, SW_LIMIT_NESTING);
  return search.too_deep.source == NULL;
}

void
sw_abnf_order_clear (SwAbnfOrder *order)
{
  sw_vector_clear (&order->rules);
  g_free (order->callers);
  g_free (order->is_unrolled);
}

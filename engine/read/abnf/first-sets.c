#include "engine/read/abnf/first-sets.h"

#include "engine/base/ranges.h"

/* Returns whether the node can match nothing at all. */
static gboolean
add_first_keys (const SwFirstSet *sets, const SwAbnfNode *node, GArray *keys)
{
  gboolean is_nullable = node->kind == SW_ABNF_SEQUENCE;

  switch (node->kind)
    {
    case SW_ABNF_LITERAL:
      if (node->n_sets > 0)
        g_array_append_vals (keys, node->sets[0].ranges, node->sets[0].n_ranges);
      return node->n_sets == 0;
    case SW_ABNF_REFERENCE:
      g_array_append_vals (keys, sets[node->rule->index].keys->data,
                           sets[node->rule->index].keys->len);
      return sets[node->rule->index].is_nullable;
    case SW_ABNF_REPEAT:
      return node->max == 0 || add_first_keys (sets, node->first_child, keys) || node->min == 0;
    case SW_ABNF_UNION:
      for (node = node->first_child; node != NULL; node = node->next)
        is_nullable |= add_first_keys (sets, node, keys);
      return is_nullable;
    default:
      for (node = node->first_child; node != NULL && is_nullable; node = node->next)
        is_nullable = add_first_keys (sets, node, keys);
      return is_nullable;
    }
}

/* Returns whether the rule's set has grown. */
static gboolean
update (SwFirstSet *sets, const SwAbnfRule *rule)
{
  SwFirstSet *set = &sets[rule->index];
  GArray *keys = sw_range_array_new (NULL, 0);
  gboolean is_nullable = rule->body != NULL && add_first_keys (sets, rule->body, keys);
  g_autoptr (GArray) before = set->keys;
  gboolean was_nullable = set->is_nullable;

  *set = (SwFirstSet){ sw_range_array_fuse (keys), is_nullable };
  return is_nullable != was_nullable || keys->len != before->len
         || (keys->len > 0 && memcmp (keys->data, before->data, keys->len * sizeof (SwRange)) != 0);
}

static void
first_set_clear (gpointer set)
{
  g_array_unref (((SwFirstSet *) set)->keys);
}

GArray *
sw_abnf_find_first_sets (const SwAbnfOrder *order)
{
  GArray *sets = g_array_new (FALSE, FALSE, sizeof (SwFirstSet));

  g_array_set_clear_func (sets, first_set_clear);
  for (guint32 i = 0; i < order->rules.length; i++)
    {
      SwFirstSet set = { sw_range_array_new (NULL, 0), FALSE };

      g_array_append_val (sets, set);
    }
  for (gboolean has_grown = TRUE; has_grown;)
    {
      has_grown = FALSE;
      for (guint32 i = 0; i < order->rules.length; i++)
        has_grown |= update ((SwFirstSet *) sets->data, order->rules.items[i]);
    }
  return sets;
}

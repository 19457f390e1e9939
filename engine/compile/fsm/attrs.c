#include "engine/compile/fsm/attrs.h"

#include "engine/base/compare.h"
#include "engine/compile/fsm/insertion-point.h"

#define MERGE_CACHE_BITS 11
#define SHORT_LIST 64 /* words */

/* An entry in the direct-mapped cache of sw_attrs_merge(). */
typedef struct CachedMerge
{
  guint32 a;
  guint32 b;
  guint32 result;
  guint32 generation; /* of the ranks */
} CachedMerge;

void
sw_attr_table_init (SwAttrTable *table)
{
  sw_list_intern (table, NULL, 0);
  sw_attrs_from_lists (table, (guint32[SW_N_ATTRS]){ 0 });
}

void
sw_attr_table_clear (SwAttrTable *table)
{
  sw_interner_clear (&table->lists);
  sw_interner_clear (&table->sets);
  sw_vector_clear (&table->signatures);
  sw_vector_clear (&table->words);
  g_free (table->merges);
}

gsize
sw_attr_table_get_size (const SwAttrTable *table)
{
  return sw_interner_get_size (&table->lists) + sw_interner_get_size (&table->sets);
}

guint32
sw_attr_get_item_width (SwAttr attr)
{
  static const guint8 widths[SW_N_ATTRS] = {
    [SW_ATTR_ACTIONS] = 2,
    [SW_ATTR_PRIORITIES] = SW_PRIORITY_WIDTH,
    [SW_ATTR_TOKENS] = 2,
    [SW_ATTR_PRIORITY_ALIAS] = 1,
    [SW_ATTR_ACTION_ALIAS] = 1,
    [SW_ATTR_LEAVING_ACTIONS] = 2,
    [SW_ATTR_LEAVING_PRIORITIES] = SW_PRIORITY_WIDTH,
    [SW_ATTR_ERRORS] = 3,
    [SW_ATTR_EOF] = 2,
    [SW_ATTR_TO] = 2,
    [SW_ATTR_FROM] = 2,
  };

  return widths[attr];
}

static guint32
intern (SwAttrTable *table, const guint32 *lists, guint32 length)
{
  while (length > 0 && lists[length - 1] == 0)
    length--;
  return sw_interner_add (&table->sets, lists, length);
}

static guint32
fuse_guards (SwAttrTable *table, guint32 number)
{
  SwList guards = sw_list_get (table, number);
  g_auto (SwIndices) fused = { 0 };

  for (const guint32 *at = guards.items; at < guards.items + guards.length; at += SW_GUARD_WIDTH)
    if (fused.length > 0 && sw_vector_last (&fused) == at[2]
        && fused.items[fused.length - 2] + 1 == at[0])
      fused.items[fused.length - 2] = at[1];
    else
      sw_indices_append (&fused, at, SW_GUARD_WIDTH);
  return fused.length < guards.length ? sw_list_intern (table, fused.items, fused.length) : number;
}

guint32
sw_attrs_from_lists (SwAttrTable *table, const guint32 lists[SW_N_ATTRS])
{
  if (!table->merges_origins && !table->order->is_retracing)
    return intern (table, lists, SW_N_ATTRS);

  guint32 kept[SW_N_ATTRS];

  for (SwAttr attr = 0; attr < SW_N_ATTRS; attr++)
    kept[attr] = sw_attr_is_bookkeeping (attr) || (table->merges_origins && attr == SW_ATTR_ORIGINS)
                     ? 0
                     : lists[attr];
  if (kept[SW_ATTR_GUARDS] != 0)
    kept[SW_ATTR_GUARDS] = fuse_guards (table, kept[SW_ATTR_GUARDS]);

  guint32 signature = intern (table, kept, SW_N_ATTRS);
  guint32 attrs =
      memcmp (kept, lists, sizeof kept) != 0 ? intern (table, lists, SW_N_ATTRS) : signature;

  while (table->signatures.length < sw_interner_count (&table->sets))
    sw_vector_push (&table->signatures, signature);
  return attrs;
}

static void
unpack (const SwAttrTable *table, guint32 attrs, guint32 lists[SW_N_ATTRS])
{
  guint32 length = 0;
  const guint32 *known = sw_interner_get (&table->sets, attrs, &length);

  for (guint32 i = 0; i < SW_N_ATTRS; i++)
    lists[i] = i < length ? known[i] : 0;
}

guint32
sw_attrs_set (SwAttrTable *table, guint32 attrs, SwAttr attr, guint32 list)
{
  guint32 lists[SW_N_ATTRS];

  if (sw_attrs_get (table, attrs, attr) == list)
    return attrs;
  unpack (table, attrs, lists);
  lists[attr] = list;
  return sw_attrs_from_lists (table, lists);
}

guint32
sw_attrs_set_words (SwAttrTable *table, guint32 attrs, SwAttr attr, const SwIndices *words)
{
  return sw_attrs_set (table, attrs, attr, sw_list_intern (table, words->items, words->length));
}

guint32
sw_attrs_new (SwAttrTable *table, SwAttr attr, const guint32 *words, guint32 length)
{
  return sw_attrs_set (table, 0, attr, sw_list_intern (table, words, length));
}

guint32
sw_attrs_new_action (SwAttrTable *table, SwAttr attr, guint32 ordinal, guint32 action)
{
  return sw_attrs_new (table, attr, (guint32[]){ ordinal, action }, 2);
}

static guint32
get_rank (const SwAttrTable *table, const guint32 *priority)
{
  return table->ranks->by_name.items[priority[1]];
}

int
sw_priorities_compare (const SwAttrTable *table, guint32 a, guint32 b)
{
  SwList x = sw_list_get (table, a);
  SwList y = sw_list_get (table, b);

  for (guint32 i = 0, j = 0; i < x.length && j < y.length;)
    {
      guint32 x_rank = get_rank (table, x.items + i);
      guint32 y_rank = get_rank (table, y.items + j);

      if (x_rank == y_rank && x.items[i + 2] != y.items[j + 2])
        return (gint32) x.items[i + 2] > (gint32) y.items[j + 2] ? 1 : -1;
      i += x_rank <= y_rank ? SW_PRIORITY_WIDTH : 0;
      j += y_rank <= x_rank ? SW_PRIORITY_WIDTH : 0;
    }
  return 0;
}

/* Of two priorities of one name, the one embedded later stays. */
static void
insert_priority (SwAttrTable *table, const guint32 *priority)
{
  SwIndices *words = &table->words;
  guint32 rank = get_rank (table, priority);
  guint32 place =
      SW_PRIORITY_WIDTH
      * SW_INSERTION_POINT (
          i, words->length / SW_PRIORITY_WIDTH,
          SW_COMPARE (rank, get_rank (table, words->items + (gsize) i * SW_PRIORITY_WIDTH)));

  if (place == words->length || rank != get_rank (table, words->items + place))
    sw_vector_insert (words, place, priority, SW_PRIORITY_WIDTH);
  else if (priority[0] >= words->items[place])
    memcpy (words->items + place, priority, SW_PRIORITY_WIDTH * sizeof *priority);
}

static guint32
insert_priorities (SwAttrTable *table, guint32 a, guint32 b)
{
  SwList x = sw_list_get (table, a);
  SwList y = sw_list_get (table, b);

  table->words.length = 0;
  sw_indices_append (&table->words, x.items, x.length);
  for (guint32 i = 0; i < y.length; i += SW_PRIORITY_WIDTH)
    insert_priority (table, y.items + i);
  return sw_list_intern (table, table->words.items, table->words.length);
}

guint32
sw_priorities_merge (SwAttrTable *table, guint32 a, guint32 b)
{
  return a == 0 || b == 0 ? a | b : insert_priorities (table, a, b);
}

/* Merges by each item's first word. Items of one word make a set; longer ones may repeat. */
static void
merge_sorted (SwIndices *words, SwList x, SwList y, guint32 width)
{
  guint32 i = 0;
  guint32 j = 0;

  while (i < x.length && j < y.length)
    {
      gboolean is_x = x.items[i] <= y.items[j];
      const guint32 *item = is_x ? x.items + i : y.items + j;

      j += !is_x || (width == 1 && *item == y.items[j]) ? width : 0;
      i += is_x ? width : 0;
      for (guint32 k = 0; k < width; k++)
        words->items[words->length++] = item[k];
    }
  sw_indices_append (words, x.items + i, x.length - i);
  sw_indices_append (words, y.items + j, y.length - j);
}

/* The same with Ragel's order of equal ordinals, which takes longer. */
static void
insert_sorted (SwIndices *words, SwList x, SwList y, guint32 width)
{
  sw_indices_append (words, x.items, x.length);
  for (const guint32 *item = y.items; item < y.items + y.length; item += width)
    {
      guint32 place = width
                      * SW_INSERTION_POINT (i, words->length / width,
                                            SW_COMPARE (*item, words->items[(gsize) i * width]));

      sw_vector_insert (words, place, item, width);
    }
}

/* Whether two different actions have the same ordinal. */
static gboolean
has_tie (SwList actions)
{
  for (guint32 i = 2; i < actions.length; i += 2)
    if (actions.items[i - 2] == actions.items[i] && actions.items[i - 1] != actions.items[i + 1])
      return TRUE;
  return FALSE;
}

static gboolean
is_sorted (const SwAttrTable *table, SwList priorities)
{
  for (guint32 i = SW_PRIORITY_WIDTH; i < priorities.length; i += SW_PRIORITY_WIDTH)
    if (get_rank (table, priorities.items + i - SW_PRIORITY_WIDTH)
        >= get_rank (table, priorities.items + i))
      return FALSE;
  return TRUE;
}

guint32
sw_attrs_copy (SwAttrTable *table, guint32 attrs)
{
  guint32 priorities = sw_attrs_get (table, attrs, SW_ATTR_PRIORITIES);
  SwList actions = sw_attrs_get_list (table, attrs, SW_ATTR_ACTIONS);

  if (table->order->is_retracing && actions.length <= SHORT_LIST && has_tie (actions))
    {
      table->words.length = 0;
      insert_sorted (&table->words, (SwList){ 0 }, actions, 2);
      attrs = sw_attrs_set_words (table, attrs, SW_ATTR_ACTIONS, &table->words);
    }
  if (!is_sorted (table, sw_list_get (table, priorities)))
    attrs =
        sw_attrs_set (table, attrs, SW_ATTR_PRIORITIES, insert_priorities (table, 0, priorities));
  for (SwAttr attr = SW_ATTR_PRIORITY_ALIAS; sw_attr_is_bookkeeping (attr); attr++)
    attrs = sw_attrs_set (table, attrs, attr, 0);
  return attrs;
}

static guint32
merge_lists (SwAttrTable *table, SwAttr attr, guint32 a, guint32 b)
{
  SwIndices *words = &table->words;
  SwList x = sw_list_get (table, a);
  SwList y = sw_list_get (table, b);

  if (attr == SW_ATTR_GUARDS || sw_attr_is_bookkeeping (attr)
      || (attr == SW_ATTR_EOF && x.items[0] == SW_UNORDERED))
    return a;
  if (attr == SW_ATTR_PRIORITIES || attr == SW_ATTR_LEAVING_PRIORITIES)
    return sw_priorities_merge (table, a, b);
  /* Repeats pile up, so a list can double at each merge. */
  if (x.length + y.length > words->capacity
      && !sw_budget_check (table->budget,
                           sw_attr_table_get_size (table)
                               + ((guint64) x.length + y.length) * 2 * sizeof (guint32)))
    return a;
  words->length = 0;
  sw_vector_reserve (words, x.length + y.length);
  if (attr == SW_ATTR_EPSILONS)
    {
      sw_indices_append (words, x.items, x.length);
      sw_indices_append (words, y.items, y.length);
    }
  else if (table->order->is_retracing && sw_attr_get_item_width (attr) > 0
           && y.length <= SHORT_LIST)
    insert_sorted (words, x, y, sw_attr_get_item_width (attr));
  else
    merge_sorted (words, x, y, MAX (sw_attr_get_item_width (attr), 1));
  if (table->order->is_retracing && attr == SW_ATTR_ACTIONS)
    table->order->copies_differ |= has_tie ((SwList){ words->items, words->length });
  return sw_list_intern (table, words->items, words->length);
}

guint32
sw_attrs_merge (SwAttrTable *table, guint32 a, guint32 b)
{
  guint32 x[SW_N_ATTRS];
  guint32 y[SW_N_ATTRS];

  if (a == 0 || b == 0)
    return a | b;
  if (table->merges == NULL)
    table->merges = g_new0 (CachedMerge, 1 << MERGE_CACHE_BITS);

  CachedMerge *cached =
      &table->merges[sw_hash_mix (a, (guint64) b << 32) >> (64 - MERGE_CACHE_BITS)];

  if (cached->a == a && cached->b == b && cached->generation == table->ranks->generation)
    return cached->result;
  unpack (table, a, x);
  unpack (table, b, y);
  for (SwAttr attr = 0; attr < SW_N_ATTRS; attr++)
    if (y[attr] != 0)
      x[attr] = x[attr] != 0 ? merge_lists (table, attr, x[attr], y[attr]) : y[attr];
  *cached = (CachedMerge){ a, b, sw_attrs_from_lists (table, x), table->ranks->generation };
  return cached->result;
}

/* In pairs, so that thousands of sets do not make thousands of ever longer lists. */
guint32
sw_attrs_merge_all (SwAttrTable *table, guint32 *sets, guint32 n)
{
  for (gsize step = 1; step < n; step *= 2)
    for (gsize i = 0; i + step < n; i += 2 * step)
      sets[i] = sw_attrs_merge (table, sets[i], sets[i + step]);
  return n > 0 ? sets[0] : 0;
}

#include "engine/compile/fsm/cargo.h"

#include "engine/base/compare.h"
#include "engine/compile/ragel-order/probe.h"

#define MERGE_MEMO_BITS 11
#define SHORT_LIST 64 /* words */

void
sw_cargo_init (SwStore *store)
{
  static const guint32 nothing[SW_N_FIELDS];

  sw_interner_add (&store->lists, NULL, 0);
  sw_cargo_from_lists (store, nothing);
}

guint32
sw_field_get_stamped_width (SwField field)
{
  static const guint8 widths[SW_N_FIELDS] = {
    [SW_FIELD_ACTIONS] = 2,
    [SW_FIELD_PRIORITIES] = SW_PRIORITY_WIDTH,
    [SW_FIELD_TOKENS] = 2,
    [SW_FIELD_PRIORITY_SHARE] = 1,
    [SW_FIELD_ACTION_SHARE] = 1,
    [SW_FIELD_LEAVING_ACTIONS] = 2,
    [SW_FIELD_LEAVING_PRIORITIES] = SW_PRIORITY_WIDTH,
    [SW_FIELD_ERRORS] = 3,
    [SW_FIELD_EOF] = 2,
    [SW_FIELD_TO] = 2,
    [SW_FIELD_FROM] = 2,
  };

  return widths[field];
}

static guint32
intern (SwStore *store, const guint32 *lists, guint32 length)
{
  while (length > 0 && lists[length - 1] == 0)
    length--;
  return sw_interner_add (&store->cargoes, lists, length);
}

static guint32
fuse_guards (SwStore *store, guint32 number)
{
  SwList guards = sw_list_get (store, number);
  g_auto (SwIndices) fused = { 0 };

  for (const guint32 *at = guards.items; at < guards.items + guards.length; at += SW_GUARD_WIDTH)
    if (fused.length > 0 && sw_vector_last (&fused) == at[2]
        && fused.items[fused.length - 2] + 1 == at[0])
      fused.items[fused.length - 2] = at[1];
    else
      sw_indices_append (&fused, at, SW_GUARD_WIDTH);
  return fused.length < guards.length ? sw_interner_add (&store->lists, fused.items, fused.length)
                                      : number;
}

guint32
sw_cargo_from_lists (SwStore *store, const guint32 lists[SW_N_FIELDS])
{
  gboolean merges_origins = store->options->origins == SW_ORIGINS_MERGED;

  if (!merges_origins && !store->is_stepwise)
    return intern (store, lists, SW_N_FIELDS);

  guint32 kept[SW_N_FIELDS];

  for (SwField field = 0; field < SW_N_FIELDS; field++)
    kept[field] = sw_field_is_bookkeeping (field) || (merges_origins && field == SW_FIELD_ORIGINS)
                      ? 0
                      : lists[field];
  if (kept[SW_FIELD_GUARDS] != 0)
    kept[SW_FIELD_GUARDS] = fuse_guards (store, kept[SW_FIELD_GUARDS]);

  guint32 core = intern (store, kept, SW_N_FIELDS);
  guint32 cargo =
      memcmp (kept, lists, sizeof kept) != 0 ? intern (store, lists, SW_N_FIELDS) : core;

  while (store->cores.length < sw_interner_count (&store->cargoes))
    sw_vector_push (&store->cores, core);
  return cargo;
}

static void
unpack (const SwStore *store, guint32 cargo, guint32 lists[SW_N_FIELDS])
{
  guint32 length = 0;
  const guint32 *known = sw_interner_get (&store->cargoes, cargo, &length);

  for (guint32 i = 0; i < SW_N_FIELDS; i++)
    lists[i] = i < length ? known[i] : 0;
}

guint32
sw_cargo_set (SwStore *store, guint32 cargo, SwField field, guint32 list)
{
  guint32 lists[SW_N_FIELDS];

  if (sw_cargo_get (store, cargo, field) == list)
    return cargo;
  unpack (store, cargo, lists);
  lists[field] = list;
  return sw_cargo_from_lists (store, lists);
}

guint32
sw_cargo_new (SwStore *store, SwField field, const guint32 *words, guint32 length)
{
  return sw_cargo_set (store, 0, field, sw_interner_add (&store->lists, words, length));
}

guint32
sw_cargo_new_action (SwStore *store, SwField field, guint32 stamp, guint32 action)
{
  return sw_cargo_new (store, field, (guint32[]){ stamp, action }, 2);
}

static guint32
get_rank (const SwStore *store, const guint32 *priority)
{
  return store->priority_ranks.items[priority[1]];
}

int
sw_priorities_compare (const SwStore *store, guint32 a, guint32 b)
{
  SwList x = sw_list_get (store, a);
  SwList y = sw_list_get (store, b);

  for (guint32 i = 0, j = 0; i < x.length && j < y.length;)
    {
      guint32 x_rank = get_rank (store, x.items + i);
      guint32 y_rank = get_rank (store, y.items + j);

      if (x_rank == y_rank && x.items[i + 2] != y.items[j + 2])
        return (gint32) x.items[i + 2] > (gint32) y.items[j + 2] ? 1 : -1;
      i += x_rank <= y_rank ? SW_PRIORITY_WIDTH : 0;
      j += y_rank <= x_rank ? SW_PRIORITY_WIDTH : 0;
    }
  return 0;
}

/* Of two priorities of one name, the one embedded later stays. */
static void
insert_priority (SwStore *store, const guint32 *priority)
{
  SwIndices *words = &store->words;
  guint32 rank = get_rank (store, priority);
  guint32 place =
      SW_PRIORITY_WIDTH
      * SW_PROBE (
          i, words->length / SW_PRIORITY_WIDTH,
          SW_COMPARE (rank, get_rank (store, words->items + (gsize) i * SW_PRIORITY_WIDTH)));

  if (place == words->length || rank != get_rank (store, words->items + place))
    sw_vector_insert (words, place, priority, SW_PRIORITY_WIDTH);
  else if (priority[0] >= words->items[place])
    memcpy (words->items + place, priority, SW_PRIORITY_WIDTH * sizeof *priority);
}

static guint32
insert_priorities (SwStore *store, guint32 a, guint32 b)
{
  SwList x = sw_list_get (store, a);
  SwList y = sw_list_get (store, b);

  store->words.length = 0;
  sw_indices_append (&store->words, x.items, x.length);
  for (guint32 i = 0; i < y.length; i += SW_PRIORITY_WIDTH)
    insert_priority (store, y.items + i);
  return sw_interner_add (&store->lists, store->words.items, store->words.length);
}

guint32
sw_priorities_merge (SwStore *store, guint32 a, guint32 b)
{
  return a == 0 || b == 0 ? a | b : insert_priorities (store, a, b);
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

/* The same with Ragel's order of equal stamps, which takes longer. */
static void
insert_sorted (SwIndices *words, SwList x, SwList y, guint32 width)
{
  sw_indices_append (words, x.items, x.length);
  for (const guint32 *item = y.items; item < y.items + y.length; item += width)
    {
      guint32 place = width
                      * SW_PROBE (i, words->length / width,
                                  SW_COMPARE (*item, words->items[(gsize) i * width]));

      sw_vector_insert (words, place, item, width);
    }
}

static gboolean
has_tie (SwList actions)
{
  for (guint32 i = 2; i < actions.length; i += 2)
    if (actions.items[i - 2] == actions.items[i] && actions.items[i - 1] != actions.items[i + 1])
      return TRUE;
  return FALSE;
}

static gboolean
is_sorted (const SwStore *store, SwList priorities)
{
  for (guint32 i = SW_PRIORITY_WIDTH; i < priorities.length; i += SW_PRIORITY_WIDTH)
    if (get_rank (store, priorities.items + i - SW_PRIORITY_WIDTH)
        >= get_rank (store, priorities.items + i))
      return FALSE;
  return TRUE;
}

guint32
sw_cargo_copy (SwStore *store, guint32 cargo)
{
  guint32 priorities = sw_cargo_get (store, cargo, SW_FIELD_PRIORITIES);
  SwList actions = sw_cargo_get_list (store, cargo, SW_FIELD_ACTIONS);

  if (store->is_stepwise && actions.length <= SHORT_LIST && has_tie (actions))
    {
      store->words.length = 0;
      insert_sorted (&store->words, (SwList){ 0 }, actions, 2);
      cargo =
          sw_cargo_set (store, cargo, SW_FIELD_ACTIONS,
                        sw_interner_add (&store->lists, store->words.items, store->words.length));
    }
  if (!is_sorted (store, sw_list_get (store, priorities)))
    cargo =
        sw_cargo_set (store, cargo, SW_FIELD_PRIORITIES, insert_priorities (store, 0, priorities));
  for (SwField field = SW_FIELD_PRIORITY_SHARE; sw_field_is_bookkeeping (field); field++)
    cargo = sw_cargo_set (store, cargo, field, 0);
  return cargo;
}

static guint32
merge_lists (SwStore *store, SwField field, guint32 a, guint32 b)
{
  SwIndices *words = &store->words;
  SwList x = sw_list_get (store, a);
  SwList y = sw_list_get (store, b);

  if (field == SW_FIELD_GUARDS || sw_field_is_bookkeeping (field))
    return a;
  if (field == SW_FIELD_PRIORITIES || field == SW_FIELD_LEAVING_PRIORITIES)
    return sw_priorities_merge (store, a, b);
  /* Repeats pile up, so a list can double at each merge. */
  if (x.length + y.length > words->capacity
      && !sw_store_check (store, ((guint64) x.length + y.length) * 2 * sizeof (guint32)))
    return a;
  words->length = 0;
  sw_vector_reserve (words, x.length + y.length);
  if (field == SW_FIELD_EPSILONS)
    {
      sw_indices_append (words, x.items, x.length);
      sw_indices_append (words, y.items, y.length);
    }
  else if (store->is_stepwise && sw_field_get_stamped_width (field) > 0 && y.length <= SHORT_LIST)
    insert_sorted (words, x, y, sw_field_get_stamped_width (field));
  else
    merge_sorted (words, x, y, MAX (sw_field_get_stamped_width (field), 1));
  if (store->is_stepwise && field == SW_FIELD_ACTIONS)
    store->copies_differ |= has_tie ((SwList){ words->items, words->length });
  return sw_interner_add (&store->lists, words->items, words->length);
}

guint32
sw_cargo_merge (SwStore *store, guint32 a, guint32 b)
{
  guint32 x[SW_N_FIELDS];
  guint32 y[SW_N_FIELDS];

  if (a == 0 || b == 0)
    return a | b;
  if (store->merges == NULL)
    store->merges = g_new0 (SwMergeMemo, 1 << MERGE_MEMO_BITS);

  SwMergeMemo *memo = &store->merges[sw_hash_mix (a, (guint64) b << 32) >> (64 - MERGE_MEMO_BITS)];

  if (memo->a == a && memo->b == b && memo->era == store->era)
    return memo->result;
  unpack (store, a, x);
  unpack (store, b, y);
  for (SwField field = 0; field < SW_N_FIELDS; field++)
    if (y[field] != 0)
      x[field] = x[field] != 0 ? merge_lists (store, field, x[field], y[field]) : y[field];
  *memo = (SwMergeMemo){ a, b, sw_cargo_from_lists (store, x), store->era };
  return memo->result;
}

/* In pairs, so that thousands of cargoes do not make thousands of ever longer lists. */
guint32
sw_cargo_merge_all (SwStore *store, guint32 *cargoes, guint32 n)
{
  for (gsize step = 1; step < n; step *= 2)
    for (gsize i = 0; i + step < n; i += 2 * step)
      cargoes[i] = sw_cargo_merge (store, cargoes[i], cargoes[i + step]);
  return n > 0 ? cargoes[0] : 0;
}

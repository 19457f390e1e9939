/* The findings of a transition table. */
#include "engine/base/escape.h"
#include "engine/check/checker.h"
#include "engine/run/key-sets.h"
#include "engine/syntax/table.h"

#include <glib/gi18n-lib.h>

/* A condition that leaves out no more characters than this, such as . or [^"], means "else". */
#define CATCH_ALL_GAPS 4096

typedef struct
{
  SwChecker *checker;
  const SwTable *table;
  SwKeySets sets;
  GHashTable *numbers; /* a row's ranges, which equal conditions share, to their set plus one */
  guint8 *is_taken;    /* by row: some key takes it */
  guint32 *ways; /* by state: the last row of a shortest way there; SW_NONE if there is none */
  SwKey *keys;   /* by row: a key that takes it */
} Rows;

static guint32
get_set (Rows *rows, const SwTableRow *row)
{
  guint32 set = GPOINTER_TO_UINT (g_hash_table_lookup (rows->numbers, row->ranges));

  if (set == 0 || row->n_ranges == 0)
    set = sw_key_sets_add (&rows->sets, row->ranges, row->n_ranges) + 1;
  if (row->n_ranges > 0)
    g_hash_table_insert (rows->numbers, (gpointer) row->ranges, GUINT_TO_POINTER (set));
  return set - 1;
}

static SwKey
pick (const Rows *rows, guint32 set)
{
  const SwKeys *keys = &rows->sets.sets.items[set];

  return sw_pick_readable_key (rows->checker->machine, keys->ranges, keys->n_ranges, NULL);
}

/* Gives a finding the way to a state, and then one more key unless that is NULL. */
static void
show_state (Rows *rows, SwFinding *finding, guint32 state, const SwKey *key)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));
  guint length = key != NULL;

  g_array_append_val (finding->states, state);
  if (rows->ways[state] == SW_NONE || !sw_checker_wants (rows->checker, finding->severity))
    return;
  for (guint32 s = state; rows->ways[s] != rows->table->n_rows; length++)
    s = rows->table->rows[rows->ways[s]].src;
  g_array_set_size (keys, length);
  if (key != NULL)
    g_array_index (keys, SwKey, --length) = *key;
  for (guint32 s = state; length > 0; s = rows->table->rows[rows->ways[s]].src)
    g_array_index (keys, SwKey, --length) = rows->keys[rows->ways[s]];
  finding->witness = sw_witness_new ((SwKey *) keys->data, keys->len, NULL);
}

/* Finds for each row of a state whether any key takes it, and an earlier row that it overlaps. */
static void
find_taken_rows (Rows *rows, guint32 state, guint32 *rivals, SwKey *shared_keys)
{
  guint32 n_rows;
  const guint32 *indices = sw_table_get_rows (rows->table, state, &n_rows);
  guint32 open = sw_key_sets_add (&rows->sets, &(SwRange){ 0, G_MAXINT64 }, 1);

  for (guint32 i = 0; i < n_rows && !sw_checker_is_cancelled (rows->checker); i++)
    {
      guint32 index = indices[i];
      guint32 set = get_set (rows, &rows->table->rows[index]);
      guint32 own = sw_key_sets_intersect (&rows->sets, set, open);

      rivals[index] = SW_NONE;
      rows->is_taken[index] = rows->sets.sets.items[own].n_ranges > 0;
      if (rows->is_taken[index])
        rows->keys[index] = pick (rows, own);
      /* The winner of a shared key is the first of the rows that match it. */
      for (guint32 j = 0; own != set && j < i; j++)
        {
          const SwTableRow *earlier = &rows->table->rows[indices[j]];
          const SwTableRow *row = &rows->table->rows[index];
          guint32 both = sw_key_sets_intersect (&rows->sets, set, get_set (rows, earlier));
          gboolean differs = earlier->dst != row->dst || earlier->callback != row->callback;

          if (rows->sets.sets.items[both].n_ranges == 0 || (rivals[index] != SW_NONE && !differs))
            continue;
          rivals[index] = indices[j];
          shared_keys[index] = pick (rows, both);
          if (differs)
            break;
        }
      if (i + 1 < n_rows)
        open = sw_key_sets_subtract (&rows->sets, open, set);
    }
}

static void
find_ways (Rows *rows)
{
  const SwTable *table = rows->table;
  g_auto (SwIndices) queue = { 0 };

  for (guint32 s = 0; s < table->n_states; s++)
    rows->ways[s] = SW_NONE;
  rows->ways[rows->checker->compilation->start] = table->n_rows;
  sw_vector_push (&queue, rows->checker->compilation->start);
  for (guint32 q = 0; q < queue.length; q++)
    {
      guint32 n_rows;
      const guint32 *indices = sw_table_get_rows (table, queue.items[q], &n_rows);

      for (guint32 i = 0; i < n_rows; i++)
        if (rows->is_taken[indices[i]] && rows->ways[table->rows[indices[i]].dst] == SW_NONE)
          {
            rows->ways[table->rows[indices[i]].dst] = indices[i];
            sw_vector_push (&queue, table->rows[indices[i]].dst);
          }
    }
}

static void
check_row (Rows *rows, guint32 index, guint32 rival, SwKey key)
{
  SwChecker *checker = rows->checker;
  const SwTableRow *row = &rows->table->rows[index];
  const SwTableRow *earlier = rival != SW_NONE ? &rows->table->rows[rival] : NULL;
  SwFinding *finding;

  if (row->n_ranges == 0)
    sw_checker_add (checker, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, row->condition_span,
                    g_strdup_printf (_ ("the condition %s matches no single character, so this row "
                                        "is never taken"),
                                     sw_quote_span (checker, row->condition_span)),
                    _ ("Write a condition for one character, with a row and a state for each "
                       "character of a word."));
  if (earlier == NULL)
    return;
  if (!rows->is_taken[index])
    finding = sw_checker_add (
        checker, SW_FINDING_SHADOWED_PATTERN, SW_SEVERITY_WARNING, row->condition_span,
        g_strdup_printf (_ ("this row can never match: earlier rows take all that %s stands for, "
                            "as line %u takes %s"),
                         sw_quote_span (checker, row->condition_span),
                         sw_span_get_position (earlier->span).line,
                         sw_quote_keys (checker, &key, 1)),
        _ ("Move it above the wider row, or delete it."));
  else
    {
      SwKeys keys = { .ranges = row->ranges, .n_ranges = row->n_ranges };
      gboolean is_harmless =
          (earlier->dst == row->dst && earlier->callback == row->callback)
          || sw_keys_count (&keys, 0, SW_LAST_CODE_POINT) > SW_LAST_CODE_POINT - CATCH_ALL_GAPS;

      finding = sw_checker_add (
          checker, SW_FINDING_OVERLAPPING_ROWS,
          is_harmless ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING, row->condition_span,
          g_strdup_printf (_ ("%s matches both this row and line %u, which wins because it comes "
                              "first"),
                           sw_quote_keys (checker, &key, 1),
                           sw_span_get_position (earlier->span).line),
          _ ("Take the shared characters out of one condition, so that the order does not "
             "matter."));
    }
  sw_finding_add_place (finding, earlier->condition_span, g_strdup (_ ("this row wins")));
  show_state (rows, finding, row->src, &key);
}

/* Which states lead to a final one. The caller frees the result. */
static guint8 *
find_live (const Rows *rows)
{
  const SwTable *table = rows->table;
  guint8 *is_live = g_new0 (guint8, table->n_states);
  g_autofree guint32 *heads = g_new0 (guint32, table->n_states);
  g_autofree guint32 *chain = g_new0 (guint32, table->n_rows);
  g_auto (SwIndices) pending = { 0 };

  for (guint32 r = 0; r < table->n_rows; r++)
    if (rows->is_taken[r])
      {
        chain[r] = heads[table->rows[r].dst];
        heads[table->rows[r].dst] = r + 1;
      }
  for (guint32 s = table->first_final; s < table->n_states; s++)
    sw_vector_push (&pending, s);
  while (pending.length > 0)
    {
      guint32 state = pending.items[--pending.length];

      for (guint32 r = is_live[state] ? 0 : heads[state]; r != 0; r = chain[r - 1])
        sw_vector_push (&pending, table->rows[r - 1].src);
      is_live[state] = TRUE;
    }
  return is_live;
}

static void
check_state (Rows *rows, guint32 state, const guint8 *is_live)
{
  const SwTable *table = rows->table;
  g_autofree char *name = sw_printable (table->states[state].name, -1);
  gboolean is_meant_to_end = table->has_final_column && state >= table->first_final;
  gboolean can_leave = table->n_states == 2;
  const char *message;
  const char *fix = _ ("Add a row that leads on from it, correct its name, or mark it in a "
                       "“final” column.");
  guint32 n_rows;
  const guint32 *indices = sw_table_get_rows (table, state, &n_rows);
  guint32 way = rows->ways[state];

  for (guint32 i = 0; i < n_rows; i++)
    can_leave |= rows->is_taken[indices[i]] && table->rows[indices[i]].dst != state;
  if (way == SW_NONE && rows->checker->compilation->start == table->start)
    {
      message = _ ("the state “%s” cannot be reached from the start");
      fix = _ ("Add a row that leads to it, or correct its name.");
    }
  else if (way == SW_NONE || is_meant_to_end)
    return;
  else if (!can_leave)
    message = _ ("the state “%s” cannot be left");
  else if (!is_live[state] && (way == table->n_rows || is_live[table->rows[way].src]))
    message = _ ("no final state can be reached from the state “%s”");
  else
    return;
  show_state (rows,
              sw_checker_add (rows->checker, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING,
                              table->states[state].span, g_strdup_printf (message, name), fix),
              state, NULL);
}

void
sw_check_table_rows (SwChecker *checker)
{
  const SwTable *table = checker->compilation->table;
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  g_autofree guint8 *is_taken = g_new0 (guint8, table->n_rows);
  g_autofree guint32 *ways = g_new (guint32, table->n_states);
  g_autofree SwKey *keys = g_new0 (SwKey, table->n_rows);
  g_autofree guint32 *rivals = g_new0 (guint32, table->n_rows);
  g_autofree SwKey *shared_keys = g_new0 (SwKey, table->n_rows);
  g_autofree guint8 *is_live = NULL;
  Rows rows = {
    checker, table, .numbers = numbers, .is_taken = is_taken, .ways = ways, .keys = keys
  };

  sw_key_sets_init (&rows.sets);
  for (guint32 s = 1; s < table->n_states; s++)
    find_taken_rows (&rows, s, rivals, shared_keys);
  if (!sw_checker_is_cancelled (checker))
    {
      find_ways (&rows);
      is_live = find_live (&rows);
      for (guint32 r = 0; r < table->n_rows; r++)
        check_row (&rows, r, rivals[r], shared_keys[r]);
      for (guint32 s = 1; s < table->n_states; s++)
        check_state (&rows, s, is_live);
    }
  sw_key_sets_clear (&rows.sets);
}

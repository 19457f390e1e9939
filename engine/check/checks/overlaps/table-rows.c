/* The findings of a machine that is written as rows: rows that overlap or never match, and states
 * that cannot be reached or left. */
#include "engine/base/digraph.h"
#include "engine/base/escape.h"
#include "engine/check/checks/checks.h"
#include "engine/search/readable-key.h"
#include "engine/syntax/table.h"

#include <glib/gi18n-lib.h>

/* A condition that leaves out no more characters than this, such as . or [^"], means "else". */
#define CATCH_ALL_GAPS 4096
/* A long chain of faulty states would otherwise fill the memory with witnesses. */
#define MAX_WITNESS_LENGTH 256

typedef struct
{
  guint32 set;
  gboolean is_taken; /* on key, which no earlier row matches */
  SwKey key;
  guint32 taker; /* an earlier row that takes shared_key from this one, or SW_NONE */
  SwKey shared_key;
} RowFacts;

typedef struct
{
  SwChecker *checker;
  const SwTable *table;
  SwKeySets sets;
  RowFacts *facts;
  guint32 *forwards;  /* by state: the last row of a shortest path from the start, or SW_NONE */
  guint32 *backwards; /* likewise, the first row of a path to a final state */
} Rows;

static void
classify_conditions (Rows *rows)
{
  /* Equal conditions share their ranges, of which \w has hundreds. */
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  gint64 budget = G_MAXINT64;

  for (guint32 r = 0; r < rows->table->n_rows; r++)
    {
      const SwTableRow *row = &rows->table->rows[r];
      gpointer ranges = row->n_ranges > 0 ? (gpointer) row->ranges : NULL;
      guint32 set = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, ranges));

      if (set == 0)
        {
          set = sw_key_sets_add (&rows->sets, row->ranges, row->n_ranges) + 1;
          g_hash_table_insert (numbers, ranges, GUINT_TO_POINTER (set));
        }
      rows->facts[r] = (RowFacts){ .set = set - 1, .taker = SW_NONE };
    }
  sw_classify_by_readability (&rows->sets, rows->checker->machine, &budget);
}

static gboolean
act_alike (const SwTableRow *a, const SwTableRow *b)
{
  return a->dst == b->dst && a->callback == b->callback;
}

/* Gives each class of keys to the first row of a state that matches it. owners has, by class, the
 * latest row that got it, plus one. Of several takers, one that acts otherwise is kept. */
static void
find_taken_rows (Rows *rows, guint32 state, guint32 *owners)
{
  const SwTableRow *all = rows->table->rows;
  guint32 n_rows;
  const guint32 *indices = sw_table_get_rows (rows->table, state, &n_rows);

  for (guint32 i = 0; i < n_rows; i++)
    {
      const SwTableRow *row = &all[indices[i]];
      RowFacts *facts = &rows->facts[indices[i]];
      const SwKeys *keys = &rows->sets.sets.items[facts->set];

      for (guint32 c = 0; c < keys->n_classes; c++)
        {
          guint32 *owner = &owners[keys->classes[c]];
          SwKey key = rows->sets.samples.items[keys->classes[c]];

          if (*owner == 0 || all[*owner - 1].src != state)
            {
              *owner = indices[i] + 1;
              facts->key = facts->is_taken ? facts->key : key;
              facts->is_taken = TRUE;
            }
          else if (facts->taker == SW_NONE
                   || (act_alike (row, &all[facts->taker]) && !act_alike (row, &all[*owner - 1])))
            {
              facts->taker = *owner - 1;
              facts->shared_key = key;
            }
        }
    }
}

/* Gives a finding the shortest input to a state, and then one more key unless that is NULL. */
static void
show_state (Rows *rows, SwFinding *finding, guint32 state, const SwKey *key)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));

  g_array_append_val (finding->states, state);
  if (rows->forwards[state] == SW_NONE || !sw_checker_wants (rows->checker, finding->severity))
    return;
  g_array_append_vals (keys, key, key != NULL);
  for (guint32 row; (row = rows->forwards[state]) != SW_DIGRAPH_ROOT;
       state = rows->table->rows[row].src)
    {
      if (keys->len > MAX_WITNESS_LENGTH)
        return;
      g_array_prepend_val (keys, rows->facts[row].key);
    }
  finding->witness = sw_witness_new ((SwKey *) keys->data, keys->len, NULL);
}

static void
search_graph (Rows *rows)
{
  const SwTable *table = rows->table;
  g_auto (SwDigraph) graph = { .n_nodes = table->n_states };
  g_auto (SwIndices) finals = { 0 };

  for (guint32 r = 0; r < table->n_rows; r++)
    sw_digraph_add_edge (&graph, table->rows[r].src,
                         rows->facts[r].is_taken ? table->rows[r].dst : SW_NONE);
  for (guint32 s = table->first_final; s < table->n_states; s++)
    sw_vector_push (&finals, s);
  rows->forwards = sw_digraph_search (&graph, &rows->checker->compilation->start, 1);
  sw_digraph_reverse (&graph);
  rows->backwards = sw_digraph_search (&graph, finals.items, finals.length);
}

static void
check_row (Rows *rows, guint32 index)
{
  guint32 taker = rows->facts[index].taker;
  SwKey key = rows->facts[index].shared_key;
  SwChecker *checker = rows->checker;
  const SwTableRow *row = &rows->table->rows[index];
  const SwTableRow *earlier = taker != SW_NONE ? &rows->table->rows[taker] : NULL;
  SwFinding *finding;

  if (row->n_ranges == 0)
    sw_report_add (checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, row->condition_span,
                   g_strdup_printf (_ ("the condition %s matches no single character, so this row "
                                       "is never taken"),
                                    sw_quote_span (checker->quoter, row->condition_span)),
                   _ ("Write a condition for one character, with a row and a state for each "
                      "character of a word."));
  if (earlier == NULL)
    return;
  if (!rows->facts[index].is_taken)
    finding = sw_report_add (
        checker->report, SW_FINDING_SHADOWED_PATTERN, SW_SEVERITY_WARNING, row->condition_span,
        g_strdup_printf (_ ("this row can never match: earlier rows take all that %s stands for, "
                            "as line %u takes %s"),
                         sw_quote_span (checker->quoter, row->condition_span),
                         sw_span_get_position (earlier->span).line,
                         sw_quote_keys (checker->quoter, &key, 1)),
        _ ("Move it above the wider row, or delete it."));
  else
    {
      SwKeys keys = { .ranges = row->ranges, .n_ranges = row->n_ranges };
      gboolean is_harmless =
          act_alike (row, earlier)
          || sw_keys_count (&keys, 0, SW_LAST_CODE_POINT) > SW_LAST_CODE_POINT - CATCH_ALL_GAPS;

      if (is_harmless && !checker->options->with_notes)
        return;
      finding = sw_report_add (
          checker->report, SW_FINDING_OVERLAPPING_ROWS,
          is_harmless ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING, row->condition_span,
          g_strdup_printf (_ ("%s matches both this row and line %u, which wins because it comes "
                              "first"),
                           sw_quote_keys (checker->quoter, &key, 1),
                           sw_span_get_position (earlier->span).line),
          _ ("Take the shared characters out of one condition, so that the order does not "
             "matter."));
    }
  sw_finding_add_place (finding, earlier->condition_span, g_strdup (_ ("this row wins")));
  show_state (rows, finding, row->src, &key);
}

static void
check_state (Rows *rows, guint32 state)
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
  guint32 in = rows->forwards[state];

  for (guint32 i = 0; i < n_rows; i++)
    can_leave |= rows->facts[indices[i]].is_taken && table->rows[indices[i]].dst != state;
  if (in == SW_NONE ? rows->checker->compilation->start != table->start : is_meant_to_end)
    return;
  if (in == SW_NONE)
    {
      message = _ ("the state “%s” cannot be reached from the start, so its rows are never taken");
      fix = _ ("Add a row that leads to it, or correct its name.");
    }
  else if (!can_leave)
    message = _ ("the state “%s” cannot be left, so every input that gets there is rejected");
  else if (rows->backwards[state] == SW_NONE
           && (in == SW_DIGRAPH_ROOT || rows->backwards[table->rows[in].src] != SW_NONE))
    message = _ ("no final state can be reached from the state “%s”");
  else
    return;
  show_state (rows,
              sw_report_add (rows->checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING,
                             table->states[state].span, g_strdup_printf (message, name), fix),
              state, NULL);
}

void
sw_check_table_rows (SwChecker *checker)
{
  const SwTable *table = checker->compilation->table;
  g_autofree RowFacts *facts = g_new (RowFacts, table->n_rows);
  g_autofree guint32 *owners = NULL;
  Rows rows = { checker, table, .facts = facts };

  classify_conditions (&rows);
  owners = g_new0 (guint32, rows.sets.samples.length);
  for (guint32 s = 1; s < table->n_states && !sw_checker_is_cancelled (checker); s++)
    find_taken_rows (&rows, s, owners);
  search_graph (&rows);
  for (guint32 r = 0; r < table->n_rows && !sw_checker_is_cancelled (checker); r++)
    check_row (&rows, r);
  for (guint32 s = 1; s < table->n_states && !sw_checker_is_cancelled (checker); s++)
    check_state (&rows, s);
  g_free (rows.forwards);
  g_free (rows.backwards);
  sw_key_sets_clear (&rows.sets);
}

/* Rows of a table that overlap, or that never match. */
#include "engine/check/analysis/chart-runs.h"
#include "engine/check/checks/checks.h"
#include "engine/search/readable-key.h"

#include <glib/gi18n-lib.h>

/* A condition that leaves out no more characters than this, such as . or [^"], means "else". */
#define CATCH_ALL_GAPS 4096

typedef struct
{
  guint32 set;
  gboolean is_taken; /* on some key that no earlier row matches */
  guint32 taker;     /* an earlier row that takes shared_key from this one, or SW_NONE */
  SwKey shared_key;
} RowFacts;

/* Of a class of keys: the latest row that took it, and in which state, plus one. */
typedef struct
{
  guint32 row;
  guint32 state;
} Owner;

typedef struct
{
  SwChecker *checker;
  const SwStatechart *table;
  SwKeySets sets;
  RowFacts *facts;
  Owner *owners;
} Rows;

static void
classify_conditions (Rows *rows)
{
  /* Equal conditions share their ranges, of which \w has hundreds. */
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  gint64 budget = G_MAXINT64;

  for (guint32 r = 0; r < rows->table->n_transitions; r++)
    {
      const SwChartTransition *row = &rows->table->transitions[r];
      gpointer ranges = row->n_keys > 0 ? (gpointer) row->keys : NULL;
      guint32 set = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, ranges));

      if (set == 0)
        {
          set = sw_key_sets_add (&rows->sets, row->keys, row->n_keys) + 1;
          g_hash_table_insert (numbers, ranges, GUINT_TO_POINTER (set));
        }
      rows->facts[r] = (RowFacts){ .set = set - 1, .taker = SW_NONE };
    }
  sw_classify_by_readability (&rows->sets, rows->checker->machine, &budget);
}

static guint32
get_target (const SwChartTransition *row, guint32 source)
{
  return row->n_targets > 0 ? row->targets[0]->index : source;
}

static gboolean
act_alike (const SwChartTransition *a, const SwChartTransition *b)
{
  const SwStatement *x = a->effect, *y = b->effect;

  while (x != NULL && y != NULL && x->name == y->name)
    x = x->next, y = y->next;
  return x == y && get_target (a, 0) == get_target (b, 0);
}

/* Gives a row the classes of keys that no earlier row has taken in a state; one with a guard leaves
 * them to later rows too. Of several takers, one that acts otherwise is kept. */
static RowFacts
take_keys (Rows *rows, guint32 state, guint32 index)
{
  const SwChartTransition *all = rows->table->transitions;
  const SwChartTransition *row = &all[index];
  RowFacts facts = { rows->facts[index].set, row->trigger == NULL, .taker = SW_NONE };
  const SwKeys *keys = &rows->sets.sets.items[facts.set];

  for (guint32 c = 0; c < keys->n_classes; c++)
    {
      Owner *owner = &rows->owners[keys->classes[c]];
      SwKey key = rows->sets.samples.items[keys->classes[c]];

      if (owner->state != state + 1)
        {
          if (row->condition == NULL)
            *owner = (Owner){ index, state + 1 };
          facts.is_taken = TRUE;
        }
      else if (facts.taker == SW_NONE
               || (act_alike (row, &all[facts.taker]) && !act_alike (row, &all[owner->row])))
        {
          facts.taker = owner->row;
          facts.shared_key = key;
        }
    }
  return facts;
}

static void
check_row (Rows *rows, guint32 index)
{
  guint32 taker = rows->facts[index].taker;
  SwKey key = rows->facts[index].shared_key;
  SwChecker *checker = rows->checker;
  const SwChartTransition *row = &rows->table->transitions[index];
  const SwChartTransition *earlier = taker != SW_NONE ? &rows->table->transitions[taker] : NULL;
  guint32 state = sw_checker_get_chart_runs (checker)->rests[row->source->index];
  SwFinding *finding;

  if (row->n_keys == 0 && row->trigger != NULL)
    sw_report_add (checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, row->trigger_span,
                   g_strdup_printf (_ ("the condition %s matches no single character, so this row "
                                       "is never taken"),
                                    sw_quote_span (checker->quoter, row->trigger_span)),
                   _ ("Write a condition for one character, with a row and a state for each "
                      "character of a word."));
  if (earlier == NULL)
    return;
  if (!rows->facts[index].is_taken)
    finding = sw_report_add (
        checker->report, SW_FINDING_SHADOWED_PATTERN, SW_SEVERITY_WARNING, row->trigger_span,
        g_strdup_printf (_ ("this row can never match: earlier rows take all that %s stands for, "
                            "as line %u takes %s"),
                         sw_quote_span (checker->quoter, row->trigger_span),
                         sw_span_get_position (earlier->span).line,
                         sw_quote_keys (checker->quoter, &key, 1)),
        _ ("Move it above the wider row, or delete it."));
  else
    {
      SwKeys keys = { .ranges = row->keys, .n_ranges = row->n_keys };
      gboolean is_harmless =
          act_alike (row, earlier)
          || sw_keys_count (&keys, 0, SW_LAST_CODE_POINT) > SW_LAST_CODE_POINT - CATCH_ALL_GAPS
          || sw_keys_count (&keys, 0, SW_LAST_CODE_POINT) == rows->table->n_events;

      if (is_harmless && !checker->options->with_notes)
        return;
      finding = sw_report_add (
          checker->report, SW_FINDING_OVERLAPPING_ROWS,
          is_harmless ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING, row->trigger_span,
          g_strdup_printf (_ ("%s matches both this row and line %u, which wins because it comes "
                              "first"),
                           sw_quote_keys (checker->quoter, &key, 1),
                           sw_span_get_position (earlier->span).line),
          _ ("Take the shared characters out of one condition, so that the order does not "
             "matter."));
    }
  sw_finding_add_place (finding, earlier->trigger_span, g_strdup (_ ("this row wins")));
  sw_checker_mark_transition (checker, finding, row);
  sw_checker_mark_transition (checker, finding, earlier);
  if (state != SW_NONE && row->source->parent != NULL)
    {
      g_array_append_val (finding->states, state);
      sw_checker_show_chart_edge (checker, finding,
                                  sw_chart_find_edge (checker->machine, state, key), key);
    }
}

void
sw_check_table_rows (SwChecker *checker)
{
  const SwStatechart *table = checker->compilation->statechart;
  g_autofree RowFacts *facts = g_new (RowFacts, table->n_transitions);
  Rows rows = { checker, table, .facts = facts };

  classify_conditions (&rows);
  rows.owners = g_new0 (Owner, rows.sets.samples.length);
  for (guint32 s = 0; s < table->n_vertices && !sw_checker_is_cancelled (checker); s++)
    {
      SwList own = table->vertices[s]->transitions;

      for (guint32 i = 0; i < own.length; i++)
        facts[own.items[i]] = take_keys (&rows, s, own.items[i]);
    }
  for (guint32 r = 0; r < table->n_transitions && !sw_checker_is_cancelled (checker); r++)
    check_row (&rows, r);
  g_free (rows.owners);
  sw_key_sets_clear (&rows.sets);
}

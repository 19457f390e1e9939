/* Runs the checks that need each instance's readings, within one budget. */
#include "engine/check/ambiguity/readings.h"

#include "engine/base/compare.h"

#include <glib/gi18n-lib.h>

/* Ragel's time grows with a grammar's size, written out, and with its machine's. So does the
 * budget: each of these brings the limit's steps once more, up to a number that bounds the memory.
 */
#define NODES_PER_BUDGET 18000
#define EDGES_PER_BUDGET 8000
#define MAX_BUDGETS 24

typedef struct
{
  SwChecker *checker;
  SwExprFacts facts;
  SwClaims claims;
  GHashTable *embedded; /* from an action's embedding to whether some reading runs it */
  gint64 budget;        /* of the step at hand; the networks point at it */
  gboolean is_complete;
} Survey;

static void
report_unchecked (Survey *survey, const SwDefinition *definition, guint32 length)
{
  SwChecker *checker = survey->checker;
  g_autofree char *limit = sw_limits_describe (checker->options->limits, SW_LIMIT_CHECK_STEPS);
  const char *name = sw_quote_span (checker, definition->name_span);

  survey->is_complete = FALSE;
  sw_checker_add_unchecked (
      checker, definition->name_span,
      length == 0
          ? g_strdup_printf (_ ("%s was not checked for overlaps, stray actions, shadowed "
                                "patterns or the order of conditions: it is %s"),
                             name, limit)
          : g_strdup_printf (_ ("%s was checked for overlaps, stray actions and the order of "
                                "conditions only in part, on its shortest inputs: it is %s"),
                             name, limit));
}

static void
note_embeddings (Survey *survey, const SwThreads *threads)
{
  const SwNetwork *network = threads->network;
  g_autofree guint8 *is_taken = g_new0 (guint8, threads->moves.moves.length + 1);
  const SwTag *tag;

  for (guint32 h = 0; h < threads->hops.length; h++)
    is_taken[threads->hops.items[h].move] = TRUE;
  for (tag = network->tags.items; tag < network->tags.items + network->tags.length; tag++)
    if (tag->kind == SW_TAG_ACTION && !g_hash_table_contains (survey->embedded, tag->embedding))
      g_hash_table_insert (survey->embedded, (gpointer) tag->embedding, NULL);
  for (guint32 m = 0; m < threads->moves.moves.length; m++)
    for (guint32 i = 0;
         is_taken[m]
         && (tag = sw_move_get_tag (&threads->moves, &threads->moves.moves.items[m], i));
         i++)
      if (tag->kind == SW_TAG_ACTION)
        g_hash_table_insert (survey->embedded, (gpointer) tag->embedding, survey);
  survey->is_complete &= threads->has_all_roots;
}

/* Embeddings that never run, of actions that do run elsewhere. */
static void
report_idle_embeddings (Survey *survey)
{
  SwChecker *checker = survey->checker;
  const SwEmbedding *embedding;
  GHashTableIter iter;
  gpointer runs;

  g_hash_table_iter_init (&iter, survey->embedded);
  while (g_hash_table_iter_next (&iter, (gpointer *) &embedding, &runs))
    if (runs == NULL)
      sw_checker_add (checker, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, embedding->span,
                      g_strdup_printf (_ ("the action %s cannot run here: no input gets to a key "
                                          "that this embeds it on"),
                                       sw_quote_action (checker, embedding->action->index)),
                      _ ("Look for a jump before it, a guard or priority that removes its "
                         "transitions, or an operator that selects none here."));
}

/* Two thirds of the share may go to following the readings, and the rest to looking at them. */
static void
check_network (Survey *survey, SwNetwork *network, gint64 *share)
{
  /* Each leaves to those before it the causes that they have claimed. */
  static gboolean (*const checks[]) (const SwThreads *, SwClaims *) = {
    sw_check_condition_order, sw_check_swallowed_terminators, sw_check_ambiguous_parses,
    sw_check_cut_offs,        sw_check_stray_actions,
  };
  g_autoptr (SwThreads) threads = NULL;
  gint64 step = *share - *share / 3;
  gboolean is_whole;

  survey->budget = step;
  threads = sw_threads_new (network, FALSE);
  is_whole = threads->first_unchecked == SW_NONE;
  *share -= step - survey->budget;
  for (guint i = 0; i < G_N_ELEMENTS (checks); i++)
    {
      survey->budget = step = *share - (i + 1 < G_N_ELEMENTS (checks) ? *share / 3 : 0) + 1;
      is_whole &= checks[i](threads, &survey->claims);
      *share = MAX (*share - (step - survey->budget), 0);
    }
  if (threads->is_scanner && threads->first_unchecked == SW_NONE)
    sw_check_shadowed_patterns (threads);
  if (threads->is_scanner)
    sw_check_endless_tokens (threads);
  sw_prove_explosions (threads);
  note_embeddings (survey, threads);
  if (!is_whole)
    report_unchecked (survey, network->definition, threads->first_unchecked);

  survey->budget = *share / 2;
  if (survey->checker->has_quirks && !threads->is_scanner)
    sw_prove_quirk (network);
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  guint32 first = (*(SwNetwork *const *) a)->nodes.length;
  guint32 second = (*(SwNetwork *const *) b)->nodes.length;

  return SW_COMPARE (first, second);
}

static GPtrArray *
unfold_all (Survey *survey, gint64 *total)
{
  SwChecker *checker = survey->checker;
  GPtrArray *networks = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_network_free);

  for (guint i = 0; i < checker->spec->n_definitions && !sw_checker_is_cancelled (checker); i++)
    {
      const SwDefinition *definition = checker->spec->definitions[i];
      g_autoptr (SwNetwork) network = NULL;

      if (!sw_checker_is_root (checker, definition)
          || sw_checker_find_root_state (checker, definition) == SW_NONE)
        continue;
      survey->budget = *total / 2;
      *total -= survey->budget;
      network = sw_network_new (checker, &survey->facts, definition, &survey->budget);
      *total += MAX (survey->budget, 0);
      survey->is_complete &= !network->is_cut_short;
      if (network->is_too_deep)
        sw_checker_add_unchecked (
            checker, definition->name_span,
            g_strdup_printf (_ ("%s was not checked for overlaps, stray actions, shadowed patterns "
                                "or the order of conditions: its definitions nest too deeply"),
                             sw_quote_span (checker, definition->name_span)));
      else if (network->is_cut_short)
        report_unchecked (survey, definition, 0);
      else
        g_ptr_array_add (networks, g_steal_pointer (&network));
    }
  return networks;
}

void
sw_check_readings (SwChecker *checker)
{
  gint64 limit = (gint64) sw_limits_get (checker->options->limits, SW_LIMIT_CHECK_STEPS);
  gint64 total =
      limit
      + limit * MIN (checker->machine->n_edges, EDGES_PER_BUDGET * MAX_BUDGETS) / EDGES_PER_BUDGET;
  g_autoptr (GHashTable) embedded = g_hash_table_new (NULL, NULL);
  Survey survey = { checker, .embedded = embedded, .is_complete = TRUE };
  g_autoptr (GPtrArray) networks = NULL;
  gboolean has_classes;

  sw_claims_init (&survey.claims);
  sw_expr_facts_init (&survey.facts, checker->spec);
  networks = unfold_all (&survey, &total);
  for (guint i = 0; i < networks->len; i++)
    total += limit * ((SwNetwork *) networks->pdata[i])->nodes.length / NODES_PER_BUDGET;
  total = MIN (total, limit * MAX_BUDGETS);
  has_classes = sw_classify_by_readability (&survey.facts.keys, checker->machine, &total);

  /* The small ones come first, and leave what they do not need to the large ones. */
  g_ptr_array_sort (networks, compare_sizes);
  for (guint i = 0; i < networks->len && !sw_checker_is_cancelled (checker); i++)
    {
      SwNetwork *network = networks->pdata[i];
      gint64 share = total / MIN (networks->len - i, 3);

      total -= share;
      if (has_classes)
        check_network (&survey, network, &share);
      else
        report_unchecked (&survey, network->definition, 0);
      total += share;
    }
  sw_check_subtractions (checker, &survey.facts);
  if (survey.is_complete && !checker->has_dead_states && !survey.claims.has_cut_offs)
    report_idle_embeddings (&survey);
  sw_claims_clear (&survey.claims);
  sw_expr_facts_clear (&survey.facts);
}

#include "engine/check/instances.h"

#include "engine/base/compare.h"
#include "engine/check/analysis/syntax.h"
#include "engine/search/readable-key.h"

#include <glib/gi18n-lib.h>

/* The budget grows with the size of the NFAs and of the DFA, as Ragel's own time does. So many
 * nodes or edges each add the limit once more, up to a multiple that bounds the memory. */
#define NODES_PER_BUDGET 18000
#define EDGES_PER_BUDGET 8000
#define MAX_BUDGETS 24

typedef struct
{
  SwChecker *checker;
  const SwCheck *const *checks; /* those with on_overlaps come last, by precedence */
  guint n_checks;
  gboolean *has_warned; /* by check */
  SwReported reported;
  SwNfaSummary summary;
} Pass;

static void
report_unchecked (Pass *pass, const SwNfa *nfa, guint32 length)
{
  SwChecker *checker = pass->checker;
  g_autofree char *limit = sw_limits_describe (checker->options->limits, SW_LIMIT_CHECK_STEPS);
  SwSpan name = nfa->root.definition->name_span;
  const char *message = _ ("%s was checked for overlaps, stray actions and the order of "
                           "conditions only in part, on its shortest inputs: it is %s");

  if (nfa->is_too_deep)
    message = _ ("%s was not checked for overlaps, stray actions, shadowed patterns or the order "
                 "of conditions: its definitions nest too deeply");
  else if (length == 0)
    message = _ ("%s was not checked for overlaps, stray actions, shadowed patterns or the order "
                 "of conditions: it is %s");
  pass->summary.is_complete = FALSE;
  checker->report->n_gaps++;
  sw_diagnostics_add (checker->report->unchecked, SW_SEVERITY_NOTE, name, message,
                      sw_quote_span (checker->quoter, name), limit);
}

static void
add_to_summary (SwNfaSummary *summary, const SwSubsetGraph *graph)
{
  const SwNfa *nfa = graph->nfa;
  g_autofree guint8 *is_seen = g_new0 (guint8, graph->closures.paths.length + 1);
  const SwNfaTag *tag;

  for (tag = nfa->tags.items; tag < nfa->tags.items + nfa->tags.length; tag++)
    if (tag->kind == SW_TAG_ACTION && !g_hash_table_contains (summary->embeddings, tag->embedding))
      g_hash_table_insert (summary->embeddings, (gpointer) tag->embedding, NULL);
  for (guint32 e = 0; e < graph->n_edges; is_seen[graph->edges[e++].path] = TRUE)
    for (guint32 i = 0; !is_seen[graph->edges[e].path] && (tag = sw_nfa_edge_get_tag (graph, e, i));
         i++)
      if (tag->kind == SW_TAG_ACTION)
        g_hash_table_insert (summary->embeddings, (gpointer) tag->embedding,
                             GINT_TO_POINTER (TRUE));
  summary->is_complete &= graph->has_all_roots;
}

/* The check may use two thirds of the share, or all of it if it is the last. */
static gboolean
check_overlaps (Pass *pass, guint index, const SwSubsetGraph *graph, gint64 *share)
{
  const GPtrArray *findings = pass->checker->report->findings;
  gint64 given = *share - (index + 1 < pass->n_checks ? *share / 3 : 0) + 1;
  guint first = findings->len;
  gboolean is_whole;

  *graph->budget = given;
  pass->checker->needs = pass->checks[index]->needs;
  is_whole = pass->checks[index]->on_overlaps (pass->checker, graph, &pass->reported);
  *share = MAX (*share - (given - *graph->budget), 0);
  for (guint i = first; i < findings->len; i++)
    pass->has_warned[index] |= ((SwFinding *) findings->pdata[i])->severity > SW_SEVERITY_NOTE;
  return is_whole;
}

/* The subset construction may use two thirds of the share. What is not used stays in it. */
static void
check_instance (Pass *pass, const SwNfa *nfa, gint64 *share)
{
  gint64 given = nfa->context->budget = *share - *share / 3;
  g_autoptr (SwSubsetGraph) graph = sw_subset_graph_new (nfa, FALSE);
  gboolean is_whole = graph->first_unchecked == SW_NONE;

  *share -= given - *graph->budget;
  for (guint i = 0; i < pass->n_checks; i++)
    if (pass->checks[i]->on_overlaps != NULL)
      is_whole &= check_overlaps (pass, i, graph, share);
  for (guint i = 0; i < pass->n_checks; i++)
    if (pass->checks[i]->on_instance != NULL)
      {
        *graph->budget = *share;
        pass->checker->needs = pass->checks[i]->needs;
        pass->checks[i]->on_instance (pass->checker, graph);
      }
  add_to_summary (&pass->summary, graph);
  if (!is_whole)
    report_unchecked (pass, nfa, graph->first_unchecked);
}

/* Each may use half of what is left of the total. */
static GPtrArray *
build_nfas (Pass *pass, gint64 *total)
{
  const SwNfaRoots *roots = &sw_checker_get_syntax (pass->checker)->roots;
  SwNfaContext *context = pass->summary.context;
  GPtrArray *nfas = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_nfa_free);

  for (guint32 i = 0; i < roots->length && !sw_checker_is_cancelled (pass->checker); i++)
    {
      g_autoptr (SwNfa) nfa = NULL;

      if (roots->items[i].state == SW_NONE)
        continue;
      context->budget = *total / 2;
      *total -= context->budget;
      nfa = sw_nfa_new (context, roots->items[i]);
      *total += MAX (context->budget, 0);
      if (nfa->is_cut_short)
        report_unchecked (pass, nfa, 0);
      else
        g_ptr_array_add (nfas, g_steal_pointer (&nfa));
    }
  return nfas;
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return SW_COMPARE ((*(SwNfa *const *) a)->nodes.length, (*(SwNfa *const *) b)->nodes.length);
}

static void
check_instances (Pass *pass)
{
  const SwMachine *machine = pass->checker->machine;
  gint64 limit = (gint64) sw_limits_get (pass->checker->options->limits, SW_LIMIT_CHECK_STEPS);
  gint64 total =
      limit + limit * MIN (machine->n_edges, EDGES_PER_BUDGET * MAX_BUDGETS) / EDGES_PER_BUDGET;
  g_autoptr (GPtrArray) nfas = build_nfas (pass, &total);
  gboolean has_classes;

  for (guint i = 0; i < nfas->len; i++)
    total += limit * ((SwNfa *) nfas->pdata[i])->nodes.length / NODES_PER_BUDGET;
  total = MIN (total, limit * MAX_BUDGETS);
  has_classes = sw_classify_by_readability (&pass->summary.context->keys, machine, &total);

  /* The small ones come first, and leave what they do not need to the large ones. */
  g_ptr_array_sort (nfas, compare_sizes);
  for (guint i = 0; i < nfas->len && !sw_checker_is_cancelled (pass->checker); i++)
    {
      gint64 share = total / MIN (nfas->len - i, 3);
      gint64 given = share;

      total -= share;
      if (has_classes)
        check_instance (pass, nfas->pdata[i], &share);
      else
        report_unchecked (pass, nfas->pdata[i], 0);
      total += share;
      pass->checker->report->steps += MAX (given - share, 0);
    }
}

static gboolean
is_left_out (const Pass *pass, const SwCheck *check)
{
  for (guint i = 0; i < pass->n_checks; i++)
    if (pass->has_warned[i] && pass->checks[i]->on_overlaps == check->unless_warned_by)
      return TRUE;
  return FALSE;
}

static int
compare_precedences (gconstpointer a, gconstpointer b)
{
  return SW_COMPARE ((*(SwCheck *const *) a)->precedence, (*(SwCheck *const *) b)->precedence);
}

void
sw_run_nfa_checks (SwChecker *checker, GPtrArray *checks)
{
  const SwCheckOptions *options = checker->options;
  /* Readings that differ in no action make only notes, unless there are no actions at all. */
  SwNfaOptions nfa_options = { .tells_rounds_apart = options->with_notes || !checker->has_actions,
                               .keeps_equal_paths = options->with_notes,
                               .limits = options->limits,
                               .cancellable = options->cancellable };
  g_autoptr (SwNfaContext) context =
      sw_nfa_context_new (checker->compilation, checker->control, &nfa_options);
  g_autoptr (GHashTable) embeddings = g_hash_table_new (NULL, NULL);
  g_autofree gboolean *has_warned = g_new0 (gboolean, checks->len);
  Pass pass = { checker, (const SwCheck *const *) checks->pdata, checks->len, has_warned,
                .summary = { context, embeddings, TRUE } };

  g_ptr_array_sort (checks, compare_precedences);
  sw_reported_init (&pass.reported);
  checker->needs = SW_NEEDS_GRAMMAR;
  check_instances (&pass);
  for (guint i = 0; i < pass.n_checks; i++)
    if (pass.checks[i]->on_nfas != NULL && !is_left_out (&pass, pass.checks[i]))
      {
        checker->needs = pass.checks[i]->needs;
        pass.checks[i]->on_nfas (checker, &pass.summary);
      }
  sw_reported_clear (&pass.reported);
}

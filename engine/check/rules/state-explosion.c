/* Operators whose result has many times the states of their operands. */
#include "engine/check/ambiguity/readings.h"

#include <glib/gi18n-lib.h>

/* A result counts if it is at least this large, and this many times its operands together. */
#define MIN_STATES 200
#define MIN_FACTOR 8

static void
observe (const SwExpr *expr, guint largest_operand G_GNUC_UNUSED, guint all_operands G_GNUC_UNUSED,
         guint result, gpointer sizes)
{
  ((guint64 *) sizes)[expr->index] = result;
}

/* The states that an expression would have if its operands were only laid end to end. */
static guint64
add_operands (const SwExpr *expr, const guint64 *sizes)
{
  guint64 sum = 0;

  if (expr->kind == SW_EXPR_LITERAL)
    return expr->literal.n_sets + 1;
  if (expr->kind == SW_EXPR_REFERENCE)
    return sizes[expr->definition->expr->index];
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    sum += sizes[sw_expr_get_child (expr, i)->index];
  if (expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat >= SW_REPEAT_EXACTLY)
    sum = (MAX (sum, 2) - 1)
              * (expr->repeat.repeat == SW_REPEAT_EXACTLY    ? expr->repeat.min
                 : expr->repeat.repeat == SW_REPEAT_AT_LEAST ? expr->repeat.min + 1
                                                             : expr->repeat.max)
          + 1;
  return MIN (sum, G_MAXUINT32);
}

static void
report (SwChecker *checker, const SwExpr *expr, guint64 operands, guint64 result)
{
  static const char *const messages[] = {
    N_ ("the concatenation %s makes %lu states out of %lu, because it has to follow many "
        "overlapping matches at once"),
    N_ ("the repetition %s makes %lu states out of %lu, because it has to follow many overlapping "
        "rounds at once"),
    N_ ("the combination %s makes %lu states out of %lu, because it has to follow all of its "
        "operands at once"),
  };
  guint which = expr->kind == SW_EXPR_SEQUENCE ? 0 : expr->kind == SW_EXPR_REPEAT ? 1 : 2;
  SwFinding *finding;

  finding = sw_checker_add (
      checker, SW_FINDING_STATE_EXPLOSION, SW_SEVERITY_WARNING, expr->span,
      g_strdup_printf (_ (messages[which]), sw_quote_span (checker, expr->span),
                       (unsigned long) result, (unsigned long) operands),
      which < 2 ? _ ("Keep each loop from matching the key that starts what follows it: "
                     "take that key out of the loop, or use `:>`.")
                : _ ("Make the operands part ways sooner, or count in an action."));
  g_hash_table_insert (checker->explosions, (gpointer) expr, finding);
}

void
sw_check_state_explosion (SwChecker *checker)
{
  g_autofree guint64 *sizes = g_new0 (guint64, checker->spec->n_exprs);
  g_autofree guint64 *observed = g_new0 (guint64, checker->spec->n_exprs);
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  g_autoptr (SwMachine) machine = NULL;
  SwBuildOptions options = {
    .only = checker->compilation->only,
    .limits = checker->options->limits,
    .cancellable = checker->options->cancellable,
    .observer = observe,
    .observer_data = observed,
  };

  if (checker->machine->n_states < MIN_STATES)
    return;
  machine = sw_build (checker->compilation->file, checker->spec, &options, diagnostics);
  for (guint32 i = 0; machine != NULL && i < checker->built.length; i++)
    {
      const SwExpr *expr = checker->built.items[i];
      guint64 operands = add_operands (expr, sizes);
      guint64 result = observed[expr->index] > 0 ? observed[expr->index] : operands;

      sizes[expr->index] = result;
      if (MIN (result, machine->n_states) >= MAX (MIN_STATES, MIN_FACTOR * operands))
        report (checker, expr, operands, result);
    }
}

/* A thread of the nearest front that has the most threads inside a site, and how many it has. */
static const SwThread *
find_crowd (const SwThreads *threads, guint32 site, guint32 *most)
{
  const SwNetwork *network = threads->network;
  const SwThread *found = NULL;

  for (guint32 f = 0; f < threads->fronts.length; f++)
    {
      const SwThread *first = &threads->threads.items[threads->fronts.items[f].first_thread];
      guint32 count = 0;

      for (guint32 t = 0; t < threads->fronts.items[f].n_threads; t++)
        count += sw_network_site_holds (network, site, network->nodes.items[first[t].node].site);
      if (count > *most && first->way_in != SW_NONE)
        {
          *most = count;
          found = first;
        }
    }
  return found;
}

static void
prove (const SwThreads *threads, guint32 site, SwFinding *finding)
{
  g_auto (SwOverlap) overlap = { 0 };
  guint32 count = 1;
  const SwThread *thread = find_crowd (threads, site, &count);

  if (thread == NULL)
    return;
  sw_reading_trace (threads, thread->way_in, &overlap.hops[0]);
  overlap.fork = overlap.focus = overlap.hops[0].length - 1;
  sw_overlap_find_input (&overlap, threads);
  sw_overlap_show (&overlap, threads, finding);
  sw_finding_add_place (finding, finding->span,
                        g_strdup_printf (_ ("after %s, it follows %u readings at once"),
                                         sw_overlap_quote (&overlap, threads, 0, G_MAXUINT32),
                                         count));
}

void
sw_prove_explosions (const SwThreads *threads)
{
  GHashTable *explosions = threads->checker->explosions;
  g_autoptr (GHashTable) tried = g_hash_table_new (NULL, NULL);

  for (guint32 s = 0; g_hash_table_size (explosions) > 0 && s < threads->network->sites.length; s++)
    {
      SwFinding *finding =
          g_hash_table_lookup (explosions, sw_network_get_expr (threads->network, s));

      if (finding != NULL && finding->witness == NULL && g_hash_table_add (tried, finding))
        prove (threads, s, finding);
    }
}

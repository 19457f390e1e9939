#include "engine/check/analysis/explosions.h"

#include "engine/check/analysis/syntax.h"

/* A result counts if it is at least this large, and this many times its operands together. */
#define MIN_STATES 500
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

/* By expression, the most of its states that can be left in the machine: no more than any
 * expression on the way up to an instance has. A guard or an intersection may drop the rest. */
static guint64 *
find_kept (const SwChecker *checker, const SwBuiltSyntax *syntax, const guint64 *sizes)
{
  guint64 *kept = g_new0 (guint64, checker->compilation->spec->n_exprs);

  for (guint32 i = 0; i < syntax->roots.length; i++)
    kept[syntax->roots.items[i].definition->expr->index] = checker->machine->n_states;
  for (guint32 i = syntax->exprs.length; i-- > 0;)
    {
      const SwExpr *expr = syntax->exprs.items[i];
      gboolean is_reference = expr->kind == SW_EXPR_REFERENCE;

      kept[expr->index] = MIN (kept[expr->index], sizes[expr->index]);
      for (guint c = 0; c < (is_reference ? 1 : sw_expr_count_children (expr)); c++)
        {
          const SwExpr *inner = is_reference ? expr->definition->expr : sw_expr_get_child (expr, c);

          kept[inner->index] = MAX (kept[inner->index], kept[expr->index]);
        }
    }
  return kept;
}

static gpointer
compute (SwChecker *checker)
{
  const SwCompilation *compilation = checker->compilation;
  const SwBuiltSyntax *syntax = sw_checker_get_syntax (checker);
  GHashTable *explosions = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autofree guint64 *sizes = g_new0 (guint64, compilation->spec->n_exprs);
  g_autofree guint64 *kept = NULL;
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  g_autoptr (SwMachine) machine = NULL;
  SwBuildOptions options = {
    .only = compilation->only,
    .limits = checker->options->limits,
    .cancellable = checker->options->cancellable,
    .observer = observe,
    .observer_data = sizes,
  };

  if (checker->machine->n_states >= MIN_STATES)
    machine = sw_build (compilation->file, compilation->spec, &options, diagnostics);
  if (machine == NULL)
    return explosions;
  for (guint32 i = 0; i < syntax->exprs.length; i++)
    if (sizes[syntax->exprs.items[i]->index] == 0)
      sizes[syntax->exprs.items[i]->index] = add_operands (syntax->exprs.items[i], sizes);
  kept = find_kept (checker, syntax, sizes);
  for (guint32 i = 0; i < syntax->exprs.length; i++)
    {
      const SwExpr *expr = syntax->exprs.items[i];
      guint64 operands = add_operands (expr, sizes);
      guint64 result = sizes[expr->index];

      if (kept[expr->index] >= MAX (MIN_STATES, MIN_FACTOR * operands))
        g_hash_table_insert (
            explosions, (gpointer) expr,
            g_memdup2 (&(SwExplosion){ operands, result, NULL }, sizeof (SwExplosion)));
    }
  return explosions;
}

GHashTable *
sw_checker_get_explosions (SwChecker *checker)
{
  return sw_checker_get_analysis (checker, SW_NEEDS_EXPLOSIONS, compute,
                                  (GDestroyNotify) g_hash_table_unref);
}

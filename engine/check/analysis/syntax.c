#include "engine/check/analysis/syntax.h"

#include "engine/base/digraph.h"

/* exprs has, by its index, each expression that has been found. */
static void
find_expr (const SwExpr *expr, const SwExpr **exprs, SwIndices *found)
{
  if (exprs[expr->index] == NULL)
    sw_vector_push (found, expr->index);
  exprs[expr->index] = expr;
}

static void
add_expr (SwBuiltSyntax *syntax, const SwExpr *expr)
{
  sw_vector_push (&syntax->exprs, expr);
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    if (expr->augmented.embeddings[i].action != NULL)
      sw_vector_push (&syntax->embeddings, &expr->augmented.embeddings[i]);
}

/* Definitions can nest more deeply than the C stack bears, so this does not recurse. */
static gpointer
compute (SwChecker *checker)
{
  SwBuiltSyntax *syntax = g_new0 (SwBuiltSyntax, 1);
  g_auto (SwDigraph) graph = { .n_nodes = checker->compilation->spec->n_exprs };
  g_autofree const SwExpr **exprs = g_new0 (const SwExpr *, graph.n_nodes);
  g_auto (SwIndices) found = { 0 };
  g_auto (SwIndices) postorder = { 0 };

  syntax->roots = sw_nfa_list_roots (checker->compilation);
  for (guint32 i = 0; i < syntax->roots.length; i++)
    find_expr (syntax->roots.items[i].definition->expr, exprs, &found);
  for (guint32 i = 0; i < found.length; i++)
    {
      const SwExpr *expr = exprs[found.items[i]];
      gboolean is_reference = expr->kind == SW_EXPR_REFERENCE;

      for (guint c = 0; c < (is_reference ? 1 : sw_expr_count_children (expr)); c++)
        {
          const SwExpr *inner = is_reference ? expr->definition->expr : sw_expr_get_child (expr, c);

          sw_digraph_add_edge (&graph, expr->index, inner->index);
          find_expr (inner, exprs, &found);
        }
    }
  sw_digraph_list_postorder (&graph, found.items, found.length, &postorder);
  for (guint32 i = 0; i < postorder.length; i++)
    add_expr (syntax, exprs[postorder.items[i]]);
  return syntax;
}

static void
destroy (gpointer data)
{
  SwBuiltSyntax *syntax = data;

  sw_vector_clear (&syntax->roots);
  sw_vector_clear (&syntax->exprs);
  sw_vector_clear (&syntax->embeddings);
  g_free (syntax);
}

const SwBuiltSyntax *
sw_checker_get_syntax (SwChecker *checker)
{
  return sw_checker_get_analysis (checker, SW_NEEDS_GRAMMAR, compute, destroy);
}

#include "ui/model/run/use-search.h"

#define MAX_FOUND 20000
#define MAX_CLASS_DEPTH 16

static gboolean
is_box (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_REFERENCE || expr->kind == SW_EXPR_LITERAL
         || expr->kind == SW_EXPR_NEGATE || expr->kind == SW_EXPR_NEGATE_KEY;
}

/* What is taken away from an expression has no box. */
static gboolean
is_drawn (const SwExpr *parent, guint child)
{
  return parent->kind != SW_EXPR_ALTERNATION
         || (parent->list.operands[child].op != SW_OP_SUBTRACT
             && parent->list.operands[child].op != SW_OP_STRONG_SUBTRACT);
}

static void
flag_boxes (const SwExpr *expr, gboolean only_first, guint8 *flags)
{
  if (is_box (expr))
    flags[expr->index] = TRUE;
  else
    for (guint i = 0; i < (only_first ? 1 : sw_expr_count_children (expr)); i++)
      if (is_drawn (expr, i))
        flag_boxes (sw_expr_get_child (expr, i), only_first, flags);
}

static void
flag_mentions (const SwExpr *expr, const SwDefinition *definition, guint8 *flags)
{
  if (expr->kind == SW_EXPR_REFERENCE && expr->definition == definition)
    flags[expr->index] = TRUE;
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    flag_mentions (sw_expr_get_child (expr, i), definition, flags);
}

/* A scanner's pattern counts with its action. */
static const SwExpr *
find_smallest (const SwExpr *expr, SwSpan place)
{
  for (guint i = 0; i < sw_expr_count_children (expr) && !is_box (expr); i++)
    {
      const SwExpr *child = sw_expr_get_child (expr, i);

      if (sw_span_contains (
              expr->kind == SW_EXPR_SCANNER ? expr->scanner.patterns[i].span : child->span, place))
        return find_smallest (child, place);
    }
  return expr;
}

gboolean
sw_flag_boxes_at (const SwSpec *spec, SwSpan place, gboolean only_first, guint8 *flags)
{
  for (guint i = 0; place.source != NULL && i < spec->n_definitions; i++)
    {
      const SwDefinition *definition = spec->definitions[i];

      if (definition->is_builtin || definition->is_imported
          || !sw_span_contains (definition->span, place))
        continue;
      if (definition->is_instance || sw_span_contains (definition->expr->span, place))
        flag_boxes (find_smallest (definition->expr, place), only_first, flags);
      else
        for (guint j = i + 1; j < spec->n_definitions; j++)
          flag_mentions (spec->definitions[j]->expr, definition, flags);
      return TRUE;
    }
  return FALSE;
}

static void
flag_embeddings (const SwExpr *expr, const SwActionDef *action, guint8 *flags)
{
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    if (expr->augmented.embeddings[i].action == action)
      flag_boxes (expr, FALSE, flags);
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    {
      if (expr->kind == SW_EXPR_SCANNER && expr->scanner.patterns[i].action == action)
        flag_boxes (sw_expr_get_child (expr, i), FALSE, flags);
      flag_embeddings (sw_expr_get_child (expr, i), action, flags);
    }
}

void
sw_flag_boxes_of_action (const SwSpec *spec, guint32 action, guint8 *flags)
{
  for (guint i = 0; action < spec->n_actions && i < spec->n_definitions; i++)
    if (!spec->definitions[i]->is_builtin)
      flag_embeddings (spec->definitions[i]->expr, spec->actions[action], flags);
}

/* The definitions that it mentions must have been looked at. */
static gboolean
note_leads (const SwExpr *expr, const guint8 *flags, guint8 *leads)
{
  gboolean has_any =
      flags[expr->index] || (sw_expr_is_rule (expr) && leads[expr->definition->expr->index]);

  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    has_any |= note_leads (sw_expr_get_child (expr, i), flags, leads);
  return leads[expr->index] = has_any;
}

void
sw_find_flagged_uses (const SwCompilation *compilation, const guint8 *flags, SwIndices *uses)
{
  const SwSpec *spec = compilation->spec;
  g_autofree guint8 *leads = g_new0 (guint8, spec->n_exprs + 1); /* to a flagged expression */
  SW_VECTOR (SwUseIter) stack = { 0 };

  for (guint i = 0; i < spec->n_definitions; i++)
    if (!spec->definitions[i]->is_builtin)
      note_leads (spec->definitions[i]->expr, flags, leads);
  for (guint32 i = compilation->uses->n_instances; i-- > 0;)
    sw_vector_push (&stack, sw_uses_iterate (compilation->uses, compilation->uses->instances[i]));
  while (stack.length > 0 && uses->length < MAX_FOUND)
    {
      if (!sw_use_iter_next (&sw_vector_last (&stack)))
        {
          stack.length--;
          continue;
        }
      SwUse use = sw_vector_last (&stack).child;
      if (flags[use.expr->index])
        sw_vector_push (uses, use.number);
      if (leads[use.expr->index])
        sw_vector_push (&stack, sw_uses_iterate (compilation->uses, use));
    }
  sw_vector_clear (&stack);
}

void
sw_find_boxes_of_use (const SwUses *uses, SwUse use, SwIndices *boxes)
{
  if (is_box (use.expr))
    sw_vector_push (boxes, use.number);
  else
    for (SwUseIter iter = sw_uses_iterate (uses, use); sw_use_iter_next (&iter);)
      if (is_drawn (use.expr, iter.index))
        sw_find_boxes_of_use (uses, iter.child, boxes);
}

/* Whether it is plainly a set of single keys. */
static gboolean
is_class (const SwExpr *expr, guint depth)
{
  if (expr->kind == SW_EXPR_LITERAL)
    return expr->literal.n_sets == 1 && !expr->literal.sets[0].is_starred;
  if (expr->kind == SW_EXPR_NEGATE_KEY)
    return TRUE;
  if (depth == MAX_CLASS_DEPTH)
    return FALSE;
  if (expr->kind == SW_EXPR_REFERENCE)
    return is_class (expr->definition->expr, depth + 1);
  if (expr->kind != SW_EXPR_ALTERNATION && expr->kind != SW_EXPR_AUGMENTED)
    return FALSE;
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    if (!is_class (sw_expr_get_child (expr, i), depth + 1))
      return FALSE;
  return TRUE;
}

guint32
sw_find_box_of_leaf (const SwUses *uses, guint32 leaf)
{
  g_auto (SwUsePath) path = sw_uses_list_path (uses, leaf);

  for (guint32 i = 1; i < path.length; i++)
    if (sw_expr_is_rule (path.items[i].expr) && is_class (path.items[i].expr, 0))
      return path.items[i].number;
  return leaf;
}

#include "engine/syntax/uses.h"

#include "engine/base/bisect.h"

/* Sizes stop growing here. */
#define TOO_MANY G_MAXINT32

/* The definitions that it mentions must have been measured. */
static guint32
measure (SwUses *uses, const SwExpr *expr, guint64 offset)
{
  guint32 *sizes = uses->sizes;

  guint64 size = 1 + (sw_expr_is_rule (expr) ? sizes[expr->definition->expr->index] : 0);

  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    size += measure (uses, sw_expr_get_child (expr, i), offset + size);
  uses->offsets[expr->index] = (guint32) MIN (offset, TOO_MANY);
  return sizes[expr->index] = (guint32) MIN (size, TOO_MANY);
}

SwUses *
sw_uses_new (const SwSpec *spec, const SwDefinition *only)
{
  SwUses *uses = g_new0 (SwUses, 1);
  SwUse *instances = g_new (SwUse, spec->n_instances + 1);
  guint64 total = 0;

  uses->instances = instances;
  uses->references = g_new (SwExpr, spec->n_instances + 1);
  uses->sizes = g_new0 (guint32, spec->n_exprs);
  uses->offsets = g_new0 (guint32, spec->n_exprs);
  for (guint i = 0; i < spec->n_definitions && total < TOO_MANY; i++)
    {
      const SwDefinition *definition = spec->definitions[i];
      SwExpr *reference = &uses->references[uses->n_instances];
      guint32 size = definition->is_builtin ? 0 : measure (uses, definition->expr, 1);

      if (only != NULL ? definition != only : !definition->is_instance)
        continue;
      *reference = (SwExpr){ SW_EXPR_REFERENCE, SW_NONE, .span = definition->name_span,
                             .definition = definition };
      size = sw_expr_is_rule (reference) ? size + 1 : 1;
      instances[uses->n_instances++] = (SwUse){ total, total + size, reference };
      total += size;
    }
  if (total >= TOO_MANY)
    g_clear_pointer (&uses, sw_uses_free);
  return uses;
}

void
sw_uses_free (SwUses *uses)
{
  g_free ((SwUse *) uses->instances);
  g_free (uses->references);
  g_free (uses->sizes);
  g_free (uses->offsets);
  g_free (uses);
}

SwUseIter
sw_uses_iterate (const SwUses *uses, SwUse parent)
{
  return (SwUseIter){ { .end = parent.number + 1 }, G_MAXUINT, uses, parent };
}

gboolean
sw_use_iter_next (SwUseIter *iter)
{
  const SwExpr *outer = iter->parent.expr;
  guint32 number = iter->child.end;
  const SwExpr *expr;

  if (number == iter->parent.end)
    return FALSE;
  iter->index++;
  expr = sw_expr_is_rule (outer) ? outer->definition->expr : sw_expr_get_child (outer, iter->index);
  iter->child = (SwUse){ number, number + iter->uses->sizes[expr->index], expr };
  return TRUE;
}

/* The use directly inside one that holds a number. */
static SwUse
find_child (const SwUses *uses, SwUse parent, guint32 number)
{
  SwUseIter iter = sw_uses_iterate (uses, parent);

  g_assert (number > parent.number && number < parent.end);
  while (sw_use_iter_next (&iter) && iter.child.end <= number)
    ;
  return iter.child;
}

SwUse
sw_uses_get_inner (const SwUses *uses, SwUse parent)
{
  return find_child (uses, parent, parent.number + 1);
}

SwUse
sw_uses_get_instance (const SwUses *uses, guint32 number)
{
  guint32 index = SW_BISECT (i, uses->n_instances, uses->instances[i].end <= number);

  g_assert (index < uses->n_instances);
  return uses->instances[index];
}

SwUse
sw_uses_get (const SwUses *uses, guint32 number)
{
  SwUse use = sw_uses_get_instance (uses, number);

  while (use.number != number)
    use = find_child (uses, use, number);
  return use;
}

SwUsePath
sw_uses_list_path (const SwUses *uses, guint32 number)
{
  SwUsePath path = { 0 };

  for (SwUse use = sw_uses_get_instance (uses, number);; use = find_child (uses, use, number))
    {
      sw_vector_push (&path, use);
      if (use.number == number)
        return path;
    }
}

gboolean
sw_use_holds_any (SwUse use, const SwIndices *numbers)
{
  guint32 first = SW_BISECT (i, numbers->length, numbers->items[i] < use.number);

  return first < numbers->length && numbers->items[first] < use.end;
}

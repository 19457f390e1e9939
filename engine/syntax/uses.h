/* Numbers every *use* of an expression: each node of the syntax tree, once for each way that an
 * instance gets to it through definitions.
 *
 * A grammar can have millions of uses, so they are never listed. They are numbered in preorder,
 * and a number is worked out from the sizes of the subtrees before it. One use thus lies inside
 * another if its number is in the other's range. All of this is immutable. */
#pragma once

#include "engine/base/vector.h"
#include "engine/syntax/tree.h"

typedef struct
{
  guint32 number;
  guint32 end; /* the first number after those inside it */
  /* An instance's is a reference to its definition, which is in no tree: its index is SW_NONE. */
  const SwExpr *expr;
} SwUse;

typedef SW_VECTOR (SwUse) SwUsePath;

typedef struct
{
  const SwUse *instances; /* in source order */
  guint32 n_instances;

  /*< private >*/
  SwExpr *references;
  guint32 *sizes; /* both by the index of an expression */
  guint32 *offsets;
} SwUses;

/* Of a specification's instances, or of one definition as if it were the only instance. NULL if
 * there are more uses than numbers. */
SwUses *sw_uses_new (const SwSpec *spec, const SwDefinition *only);
void sw_uses_free (SwUses *uses);

/* Goes through the uses directly inside one, in source order. A use of a rule has one, which is the
 * rule's expression. A built-in machine and an imported name have none. */
typedef struct
{
  SwUse child; /* after sw_use_iter_next() has returned TRUE */
  guint index; /* of that child, from 0 */

  /*< private >*/
  const SwUses *uses;
  SwUse parent;
} SwUseIter;

SwUseIter sw_uses_iterate (const SwUses *uses, SwUse parent);
gboolean sw_use_iter_next (SwUseIter *iter);
/* The first use directly inside one, which must have any. */
SwUse sw_uses_get_inner (const SwUses *uses, SwUse parent);

/* The number must be that of a use. */
SwUse sw_uses_get (const SwUses *uses, guint32 number);
SwUse sw_uses_get_instance (const SwUses *uses, guint32 number);
/* The uses from its instance down to the use itself. The caller clears the vector. */
SwUsePath sw_uses_list_path (const SwUses *uses, guint32 number);
/* Whether an ascending list of numbers has that of the use, or of one inside it. */
gboolean sw_use_holds_any (SwUse use, const SwIndices *numbers);

/* What to add to the number of a rule's use, for that of an expression in its definition. */
static inline guint32
sw_uses_get_offset (const SwUses *uses, guint32 expr_index)
{
  return uses->offsets[expr_index];
}

/* A use holds itself, too. */
static inline gboolean
sw_use_holds (SwUse use, guint32 number)
{
  return number >= use.number && number < use.end;
}

/* Whether an expression is a use of a rule: it mentions a definition that the user wrote. */
static inline gboolean
sw_expr_is_rule (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_REFERENCE && !expr->definition->is_builtin
         && !expr->definition->is_imported;
}

static inline void
sw_use_path_clear (SwUsePath *path)
{
  sw_vector_clear (path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwUsePath, sw_use_path_clear)

#include "engine/syntax/tree.h"

#include <string.h>

void
sw_file_free (SwFile *file)
{
  if (file == NULL)
    return;
  g_ptr_array_unref (file->sources);
  sw_arena_free (file->arena);
  g_free (file);
}

const SwSpec *
sw_file_find_spec (const SwFile *file, const char *name)
{
  for (guint i = 0; i < file->n_specs; i++)
    if (strcmp (file->specs[i]->name, name) == 0)
      return file->specs[i];
  return NULL;
}

const SwDefinition *
sw_spec_find_definition (const SwSpec *spec, const char *name)
{
  for (guint i = spec->n_definitions - spec->n_instances;
       spec->lexer != NULL && i < spec->n_definitions; i++)
    if (strcmp (spec->definitions[i]->name, name) == 0)
      return spec->definitions[i];
  for (guint i = 0; i < spec->n_definitions; i++)
    if (strcmp (spec->definitions[i]->name, name) == 0)
      return spec->definitions[i];
  return NULL;
}

SwExpr *
sw_spec_add_expr (SwSpec *spec, SwArena *arena, const SwExpr *expr)
{
  SwExpr *copy = sw_arena_copy (arena, expr, sizeof *expr);

  for (guint i = 0, n = sw_expr_count_children (expr); i < n; i++)
    copy->height = MAX (copy->height, sw_expr_get_child (expr, i)->height + 1);
  copy->index = spec->n_exprs++;
  return copy;
}

guint
sw_expr_count_children (const SwExpr *expr)
{
  switch (expr->kind)
    {
    case SW_EXPR_LITERAL:
    case SW_EXPR_REFERENCE:
      return 0;
    case SW_EXPR_JOIN:
    case SW_EXPR_ALTERNATION:
    case SW_EXPR_SEQUENCE:
      return expr->list.n_operands;
    case SW_EXPR_SCANNER:
      return expr->scanner.n_patterns;
    default:
      return 1;
    }
}

gboolean
sw_expr_is_zero_count (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_REPEAT && expr->repeat.min == 0 && expr->repeat.max == 0;
}

const SwExpr *
sw_expr_get_child (const SwExpr *expr, guint index)
{
  switch (expr->kind)
    {
    case SW_EXPR_JOIN:
    case SW_EXPR_ALTERNATION:
    case SW_EXPR_SEQUENCE:
      return expr->list.operands[index].expr;
    case SW_EXPR_AUGMENTED:
      return expr->augmented.operand;
    case SW_EXPR_REPEAT:
      return expr->repeat.operand;
    case SW_EXPR_NEGATE:
    case SW_EXPR_NEGATE_KEY:
      return expr->operand;
    case SW_EXPR_SCANNER:
      return expr->scanner.patterns[index].expr;
    default:
      g_return_val_if_reached (NULL);
    }
}

gboolean
sw_file_has_instance (const SwFile *file)
{
  for (guint i = 0; i < file->n_specs; i++)
    if (file->specs[i]->n_instances > 0)
      return TRUE;
  return FALSE;
}

/* Adds the definitions and the actions that an expression mentions to a set. */
static void
note_mentions (GHashTable *mentions, const SwExpr *expr)
{
  if (expr->kind == SW_EXPR_REFERENCE)
    g_hash_table_add (mentions, (gpointer) expr->definition);
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    g_hash_table_add (mentions, (gpointer) expr->augmented.embeddings[i].action);
  for (guint i = 0; expr->kind == SW_EXPR_SCANNER && i < expr->scanner.n_patterns; i++)
    g_hash_table_add (mentions, (gpointer) expr->scanner.patterns[i].action);
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    note_mentions (mentions, sw_expr_get_child (expr, i));
}

GHashTable *
sw_spec_list_mentions (const SwSpec *spec)
{
  GHashTable *mentions = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < spec->n_definitions; i++)
    note_mentions (mentions, spec->definitions[i]->expr);
  return mentions;
}

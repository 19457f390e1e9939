/* A definition refers only to earlier ones, so no pass here follows a reference. */
#include "engine/compile/grammar/usage.h"

void
sw_code_foreach_piece (const SwCode *code, void (*visit) (const SwPiece *, gpointer), gpointer data)
{
  for (guint i = 0; code != NULL && i < code->n_pieces; i++)
    {
      visit (&code->pieces[i], data);
      sw_code_foreach_piece (code->pieces[i].argument, visit, data);
    }
}

static void
mention_path (const SwNamePath *path, GHashTable *mentions)
{
  for (guint i = 0; path != NULL && i < path->n_parts; i++)
    g_hash_table_add (mentions, (gpointer) path->parts[i]);
}

static void
mention_piece (const SwPiece *piece, gpointer mentions)
{
  mention_path (piece->name, mentions);
}

static void
mention_epsilons (const SwExpr *expr, GHashTable *mentions)
{
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_epsilons; i++)
    mention_path (&expr->augmented.epsilons[i], mentions);
  for (guint i = 0, n = sw_expr_count_children (expr); i < n; i++)
    mention_epsilons (sw_expr_get_child (expr, i), mentions);
}

/* Returns the depth. */
static guint32
measure (const SwUsage *usage, const SwExpr *expr, gboolean *has_names)
{
  guint32 depth = 0;

  if (expr->kind == SW_EXPR_REFERENCE)
    {
      const SwDefinitionUsage *own = &usage->definitions[expr->definition->index];

      *has_names |= own->has_names || own->is_mentioned;
      return own->depth + 1;
    }
  *has_names |= expr->kind == SW_EXPR_JOIN
                || (expr->kind == SW_EXPR_AUGMENTED
                    && expr->augmented.n_labels + expr->augmented.n_epsilons > 0);
  for (guint i = 0, n = sw_expr_count_children (expr); i < n; i++)
    {
      guint32 below = measure (usage, sw_expr_get_child (expr, i), has_names);

      depth = MAX (depth, below);
    }
  return depth + 1;
}

static void
place_action (SwUsage *usage, const SwActionDef *action, guint8 places)
{
  if (action != NULL)
    usage->action_places[action->index] |= places;
}

static void
count_uses (SwUsage *usage, const SwExpr *expr, guint32 n_walks, guint8 places)
{
  if (expr->kind == SW_EXPR_REFERENCE)
    {
      SwDefinitionUsage *own = &usage->definitions[expr->definition->index];

      own->n_uses = (guint32) MIN ((guint64) own->n_uses + n_walks, G_MAXUINT32);
      own->places |= places;
    }
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    {
      place_action (usage, expr->augmented.embeddings[i].action, places);
      usage->has_conditions |= expr->augmented.embeddings[i].kind == SW_EMBED_CONDITION;
    }
  usage->has_zero_counts |= sw_expr_is_zero_count (expr);
  usage->has_epsilons |= expr->kind == SW_EXPR_AUGMENTED && expr->augmented.n_epsilons > 0;
  for (guint i = 0; expr->kind == SW_EXPR_SCANNER && i < expr->scanner.n_patterns; i++)
    place_action (usage, expr->scanner.patterns[i].action, places);
  for (guint i = 0, n = sw_expr_count_children (expr); i < n; i++)
    count_uses (usage, sw_expr_get_child (expr, i), n_walks,
                places | (expr->kind == SW_EXPR_SCANNER ? SW_IN_PATTERN : 0));
}

static void
count_all_uses (SwUsage *usage, const SwSpec *spec, const SwDefinition **roots, guint n_roots,
                guint n_built)
{
  for (guint i = 0; i < n_roots; i++)
    count_uses (usage, roots[i]->expr, 1, i < n_built ? SW_IN_MACHINE : 0);
  for (guint i = spec->n_definitions; i-- > 0;)
    {
      const SwDefinitionUsage *own = &usage->definitions[i];

      if (own->n_uses > 0)
        count_uses (usage, spec->definitions[i]->expr, own->has_names ? own->n_uses : 1,
                    own->places);
    }
}

void
sw_usage_init (SwUsage *usage, const SwSpec *spec, const SwDefinition **roots, guint n_roots,
               guint n_built)
{
  g_autoptr (GHashTable) mentions = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean has_names = FALSE;

  *usage = (SwUsage){ .definitions = g_new0 (SwDefinitionUsage, spec->n_definitions),
                      .action_places = g_malloc0 (spec->n_actions + 1) };
  for (guint i = 0; i < spec->n_actions; i++)
    sw_code_foreach_piece (spec->actions[i]->code, mention_piece, mentions);
  for (guint i = 0; i < spec->n_definitions; i++)
    mention_epsilons (spec->definitions[i]->expr, mentions);
  for (guint i = 0; i < spec->n_definitions; i++)
    {
      SwDefinitionUsage *own = &usage->definitions[i];

      own->is_mentioned = g_hash_table_contains (mentions, spec->definitions[i]->name);
      own->depth = measure (usage, spec->definitions[i]->expr, &own->has_names);
    }
  for (guint i = 0; i < n_roots; i++)
    {
      guint32 depth = measure (usage, roots[i]->expr, &has_names);

      usage->depth = MAX (usage->depth, depth);
    }
  count_all_uses (usage, spec, roots, n_roots, n_built);
  if (!has_names || !usage->has_zero_counts)
    return;
  /* After {0}, Ragel can take any use of a definition for a label. See zero-count.h. */
  for (guint i = 0; i < spec->n_definitions; i++)
    usage->definitions[i] = (SwDefinitionUsage){ .has_names = TRUE };
  count_all_uses (usage, spec, roots, n_roots, n_built);
}

void
sw_usage_clear (SwUsage *usage)
{
  g_free (usage->definitions);
  g_free (usage->action_places);
}

#include "engine/diff/edits/expr-hashes.h"

#include "engine/base/interner.h"

typedef struct
{
  SwExprHash *hashes;
  const guint32 *roles;
  const guint32 *codes;
} Hasher;

guint64
sw_hash_embedding (const SwEmbedding *embedding, const guint32 *numbers)
{
  guint64 hash = sw_hash_mix (embedding->kind + 1, embedding->place * 2 + !embedding->is_negated);

  return sw_hash_mix (hash, embedding->action ? numbers[embedding->action->index]
                                              : (guint64) embedding->priority);
}

guint64
sw_hash_labels (const SwExpr *expr)
{
  guint64 hash = 0;

  for (guint i = 0; i < expr->augmented.n_labels; i++)
    hash = sw_hash_mix (hash, g_str_hash (expr->augmented.labels[i].name));
  for (guint i = 0; i < expr->augmented.n_epsilons; i++)
    for (guint j = 0; j < expr->augmented.epsilons[i].n_parts; j++)
      hash = sw_hash_mix (hash + 1, g_str_hash (expr->augmented.epsilons[i].parts[j]));
  return hash;
}

static guint64
hash_literal (const SwExpr *expr)
{
  guint64 hash = 1 + expr->literal.assertion;

  for (guint i = 0; i < expr->literal.n_sets; i++)
    {
      const SwKeySet *set = &expr->literal.sets[i];

      hash = sw_hash_mix (hash, set->n_ranges * 2 + !set->is_starred);
      for (const SwRange *range = set->ranges; range < set->ranges + set->n_ranges; range++)
        hash = sw_hash_mix (sw_hash_mix (hash, (guint64) range->low), (guint64) range->high);
    }
  return hash;
}

/* Of all but the expressions inside it. */
static guint64
hash_node (const SwExpr *expr, const guint32 *numbers)
{
  guint64 hash = expr->kind + 1;

  if (expr->kind == SW_EXPR_LITERAL)
    return hash_literal (expr);
  if (expr->kind == SW_EXPR_REPEAT)
    return sw_hash_mix (sw_hash_mix (hash, expr->repeat.repeat == SW_REPEAT_LONGEST_STAR),
                        (guint64) expr->repeat.min << 32 | expr->repeat.max);
  if (expr->kind == SW_EXPR_AUGMENTED)
    {
      for (guint i = 0; i < expr->augmented.n_embeddings; i++)
        hash = sw_hash_mix (hash, sw_hash_embedding (&expr->augmented.embeddings[i], numbers));
      return sw_hash_mix (hash, sw_hash_labels (expr));
    }
  if (expr->kind == SW_EXPR_SCANNER)
    for (guint i = 0; i < expr->scanner.n_patterns; i++)
      {
        const SwActionDef *action = expr->scanner.patterns[i].action;

        hash = sw_hash_mix (hash, action ? numbers[action->index] : 0);
      }
  if (expr->kind == SW_EXPR_ALTERNATION || expr->kind == SW_EXPR_SEQUENCE)
    for (guint i = 0; i < expr->list.n_operands; i++)
      hash = sw_hash_mix (hash, expr->list.operands[i].op);
  return hash;
}

static SwExprHash
hash_expr (const Hasher *self, const SwExpr *expr)
{
  SwExprHash hash = { hash_node (expr, self->codes), hash_node (expr, self->roles) };

  if (expr->kind == SW_EXPR_REFERENCE)
    hash = (SwExprHash){ self->hashes[expr->definition->expr->index].deep,
                         sw_hash_mix (hash.shallow, g_str_hash (expr->definition->name)) };
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    {
      SwExprHash child = hash_expr (self, sw_expr_get_child (expr, i));

      hash = (SwExprHash){ sw_hash_mix (hash.deep * 3, child.deep),
                           sw_hash_mix (hash.shallow * 3, child.shallow) };
    }
  return self->hashes[expr->index] = hash;
}

/* A definition mentions only those before it. */
SwExprHash *
sw_hash_exprs (const SwSpec *spec, const guint32 *roles, const guint32 *codes)
{
  Hasher self = { g_new0 (SwExprHash, spec->n_exprs + 1), roles, codes };

  for (guint i = 0; i < spec->n_definitions; i++)
    hash_expr (&self, spec->definitions[i]->expr);
  return self.hashes;
}

#include "engine/syntax/classes.h"

#include "engine/base/ranges.h"

/* What an expression makes of inputs of at most one key. All zeroes knows nothing. */
typedef struct
{
  const SwRange *ranges; /* keys that it matches on their own */
  guint n_ranges;
  gboolean has_all;   /* it matches no other single key */
  gboolean is_exact;  /* nor anything else */
  gboolean needs_key; /* it surely does not match the empty input */
} Singles;

typedef struct
{
  const SwSpec *spec;
  SwArena *arena;
  Singles *singles; /* by definition */
  guint8 *is_started;
} Finder;

static Singles find_singles (Finder *self, const SwExpr *expr);

static Singles
find_in_definition (Finder *self, const SwDefinition *definition)
{
  if (!self->is_started[definition->index])
    {
      self->is_started[definition->index] = TRUE;
      self->singles[definition->index] = find_singles (self, definition->expr);
    }
  return self->singles[definition->index];
}

static Singles
find_in_literal (const SwExpr *expr)
{
  const SwKeySet *sets = expr->literal.sets;
  guint n_needed = 0;

  for (guint i = 0; i < expr->literal.n_sets; i++)
    n_needed += !sets[i].is_starred;
  if (expr->literal.n_sets == 1)
    return (Singles){ sets->ranges, sets->n_ranges, TRUE, n_needed == 1, n_needed == 1 };
  return (Singles){ .has_all = expr->literal.n_sets == 0 || n_needed > 1,
                    .needs_key = n_needed > 0 };
}

static Singles
keep (Finder *self, Singles singles, const GArray *keys)
{
  singles.ranges = sw_arena_copy (self->arena, keys->data, keys->len * sizeof (SwRange));
  singles.n_ranges = keys->len;
  return singles;
}

static Singles
find_in_alternation (Finder *self, const SwExpr *expr)
{
  g_autoptr (GArray) keys = sw_range_array_new (NULL, 0);
  Singles all = { .has_all = TRUE, .is_exact = TRUE, .needs_key = TRUE };

  for (guint i = 0; i < expr->list.n_operands; i++)
    {
      SwOperator op = expr->list.operands[i].op;
      Singles own = find_singles (self, expr->list.operands[i].expr);
      g_autoptr (GArray) others = NULL;

      if (op == SW_OP_NONE || op == SW_OP_UNION)
        {
          g_array_append_vals (keys, own.ranges, own.n_ranges);
          all.has_all &= own.has_all;
          all.is_exact &= own.is_exact;
          all.needs_key &= own.needs_key;
          continue;
        }
      if (!own.has_all)
        return (Singles){ 0 };
      others = sw_range_array_copy (sw_range_array_fuse (keys));
      sw_range_array_subtract (op == SW_OP_INTERSECT ? others : keys, own.ranges, own.n_ranges);
      if (op == SW_OP_INTERSECT)
        sw_range_array_subtract (keys, (SwRange *) others->data, others->len);
    }
  return keep (self, all, sw_range_array_fuse (keys));
}

static Singles
find_in_sequence (Finder *self, const SwExpr *expr)
{
  guint n_needed = 0;

  for (guint i = 0; i < expr->list.n_operands && n_needed < 2; i++)
    n_needed += find_singles (self, expr->list.operands[i].expr).needs_key;
  return (Singles){ .has_all = n_needed > 1, .needs_key = n_needed > 0 };
}

static Singles
find_in_repeat (Finder *self, const SwExpr *expr)
{
  Singles singles = find_singles (self, expr->repeat.operand);

  if (expr->repeat.min > 1 || expr->repeat.max == 0)
    return (Singles){ .has_all = singles.needs_key,
                      .needs_key = singles.needs_key && expr->repeat.max > 0 };
  singles.is_exact &= expr->repeat.min == 1 && expr->repeat.max == 1;
  singles.needs_key &= expr->repeat.min == 1;
  return singles;
}

static Singles
find_in_augmented (Finder *self, const SwExpr *expr)
{
  Singles singles = find_singles (self, expr->augmented.operand);

  /* Under a condition, its keys are not simply there to be taken from another class. */
  for (guint i = 0; i < expr->augmented.n_embeddings; i++)
    singles.has_all &= expr->augmented.embeddings[i].kind != SW_EMBED_CONDITION;
  return expr->augmented.n_epsilons == 0 ? singles : (Singles){ 0 };
}

static Singles
find_in_negation (Finder *self, const SwExpr *expr)
{
  SwRange any = { self->spec->alphabet->min, self->spec->alphabet->max };
  g_autoptr (GArray) keys = sw_range_array_new (&any, 1);
  Singles singles = find_singles (self, expr->operand);

  if (!singles.has_all)
    return (Singles){ .needs_key = TRUE };
  sw_range_array_subtract (keys, singles.ranges, singles.n_ranges);
  return keep (self, (Singles){ .has_all = TRUE, .is_exact = TRUE, .needs_key = TRUE }, keys);
}

static Singles
find_singles (Finder *self, const SwExpr *expr)
{
  switch (expr->kind)
    {
    case SW_EXPR_LITERAL:
      return find_in_literal (expr);
    case SW_EXPR_REFERENCE:
      return find_in_definition (self, expr->definition);
    case SW_EXPR_ALTERNATION:
      return find_in_alternation (self, expr);
    case SW_EXPR_SEQUENCE:
      return find_in_sequence (self, expr);
    case SW_EXPR_REPEAT:
      return find_in_repeat (self, expr);
    case SW_EXPR_AUGMENTED:
      return find_in_augmented (self, expr);
    case SW_EXPR_NEGATE_KEY:
      return find_in_negation (self, expr);
    default:
      return (Singles){ 0 };
    }
}

SwNamedClasses *
sw_named_classes_new (const SwSpec *spec)
{
  SwNamedClasses *classes = g_new0 (SwNamedClasses, 1);
  g_autofree Singles *singles = g_new0 (Singles, spec->n_definitions);
  g_autofree guint8 *is_started = g_malloc0 (spec->n_definitions);
  Finder finder = { spec, sw_arena_new (), singles, is_started };
  SwNamedClass *next = sw_arena_new0 (finder.arena, SwNamedClass, spec->n_definitions + 1);

  classes->arena = finder.arena;
  classes->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  classes->builtins = next;
  for (guint i = 0; i < spec->n_definitions; i++)
    {
      const SwDefinition *definition = spec->definitions[i];
      Singles own = find_in_definition (&finder, definition);

      /* A group says what is captured, and is no name for its characters. */
      if (own.n_ranges == 0 || definition->is_instance || spec->is_regex)
        continue;
      *next = (SwNamedClass){ definition, own.is_exact, own.ranges, own.n_ranges };
      if (definition->is_builtin)
        classes->n_builtins++;
      else
        g_hash_table_insert (classes->by_name, (char *) definition->name, next);
      next++;
    }
  classes->has_others = g_hash_table_size (classes->by_name) > 0;
  return classes;
}

void
sw_named_classes_free (SwNamedClasses *classes)
{
  g_hash_table_unref (classes->by_name);
  sw_arena_free (classes->arena);
  g_free (classes);
}

const SwNamedClass *
sw_named_classes_find (const SwNamedClasses *classes, const char *name)
{
  return g_hash_table_lookup (classes->by_name, name);
}

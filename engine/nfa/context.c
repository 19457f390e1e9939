#include "engine/nfa/context.h"

/* In SwNfaContext.classes: not yet worked out. */
#define UNKNOWN (SW_NONE - 1)
/* An expression that nests more deeply does not count as a class. */
#define MAX_DEPTH 32

SwNfaContext *
sw_nfa_context_new (const SwCompilation *compilation, const SwControlSummary *control,
                    const SwNfaOptions *options)
{
  SwNfaContext *context = g_new (SwNfaContext, 1);

  g_assert (compilation->has.grammar && control->machine == compilation->machine);
  *context = (SwNfaContext){ compilation, control, *options, .budget = G_MAXINT64 };
  context->subtrahends = g_new0 (guint8, compilation->spec->n_exprs);
  context->classes = g_new (guint32, compilation->spec->n_exprs);
  for (guint i = 0; i < compilation->spec->n_exprs; i++)
    context->classes[i] = UNKNOWN;
  context->machines = g_new0 (SwMachine *, compilation->spec->n_exprs);
  return context;
}

void
sw_nfa_context_free (SwNfaContext *context)
{
  for (guint i = 0; i < context->compilation->spec->n_exprs; i++)
    g_clear_pointer (&context->machines[i], sw_machine_unref);
  sw_key_sets_clear (&context->keys);
  g_free (context->subtrahends);
  g_free (context->classes);
  g_free (context->machines);
  g_free (context);
}

static guint32 get_class (SwNfaContext *context, const SwExpr *expr, guint depth);

/* The union of a set with the operands from *next on that are joined by '|'. SW_NONE if any two
 * overlap, since a key then has two readings. */
static guint32
unite (SwNfaContext *context, const SwExpr *expr, guint32 left, guint *next)
{
  SwRanges ranges = { 0 };
  guint64 total = 0;
  guint32 result;

  for (guint32 set = left;; (*next)++)
    {
      const SwKeys *keys = &context->keys.sets.items[set];

      for (guint i = 0; i < keys->n_ranges; i++)
        sw_vector_push (&ranges, keys->ranges[i]);
      total += sw_keys_count (keys, G_MININT64, G_MAXINT64);
      if (*next == expr->list.n_operands || expr->list.operands[*next].op != SW_OP_UNION)
        break;
      set = context->classes[expr->list.operands[*next].expr->index];
    }
  result = sw_key_sets_add (&context->keys, ranges.items, ranges.length);
  sw_vector_clear (&ranges);
  return sw_keys_count (&context->keys.sets.items[result], G_MININT64, G_MAXINT64) == total
             ? result
             : SW_NONE;
}

/* Applies the operators of an alternation to classes. */
static guint32
combine (SwNfaContext *context, const SwExpr *expr, guint depth)
{
  const SwExprOperand *operands = expr->list.operands;
  guint32 result;

  for (guint i = 0; i < expr->list.n_operands; i++)
    if (get_class (context, operands[i].expr, depth) == SW_NONE)
      return SW_NONE;

  result = context->classes[operands[0].expr->index];
  for (guint i = 1; i < expr->list.n_operands && result != SW_NONE;)
    {
      guint index = operands[i].expr->index;
      guint32 left = result;
      guint32 right = context->classes[index];

      if (operands[i].op == SW_OP_UNION)
        result = unite (context, expr, left, &i);
      else if (operands[i++].op == SW_OP_INTERSECT)
        result = sw_key_sets_intersect (&context->keys, left, right);
      else
        {
          result = sw_key_sets_subtract (&context->keys, left, right);
          context->subtrahends[index] = result == left ? SW_SUBTRAHEND_IDLE : SW_SUBTRAHEND_USEFUL;
        }
    }
  return result;
}

static guint32
find_class (SwNfaContext *context, const SwExpr *expr, guint depth)
{
  const SwAlphabet *alphabet = context->compilation->spec->alphabet;
  SwRange all = { alphabet->min, alphabet->max };
  guint32 inner;

  switch (expr->kind)
    {
    case SW_EXPR_LITERAL:
      if (expr->literal.n_sets != 1 || expr->literal.sets[0].is_starred)
        return SW_NONE;
      return sw_key_sets_add (&context->keys, expr->literal.sets[0].ranges,
                              expr->literal.sets[0].n_ranges);
    case SW_EXPR_REFERENCE:
      return get_class (context, expr->definition->expr, depth);
    case SW_EXPR_ALTERNATION:
      return combine (context, expr, depth);
    case SW_EXPR_NEGATE_KEY:
      if ((inner = get_class (context, expr->operand, depth)) == SW_NONE)
        return SW_NONE;
      return sw_key_sets_subtract (&context->keys, sw_key_sets_add (&context->keys, &all, 1),
                                   inner);
    default:
      return SW_NONE;
    }
}

static guint32
get_class (SwNfaContext *context, const SwExpr *expr, guint depth)
{
  guint32 *slot = &context->classes[expr->index];

  if (*slot == UNKNOWN)
    *slot = depth < MAX_DEPTH ? find_class (context, expr, depth + 1) : SW_NONE;
  return *slot;
}

guint32
sw_nfa_context_get_class (SwNfaContext *context, const SwExpr *expr)
{
  return get_class (context, expr, 0);
}

const SwMachine *
sw_nfa_context_get_dfa (SwNfaContext *context, const SwExpr *expr)
{
  /* All mentions of a definition share one build. */
  while (expr->kind == SW_EXPR_REFERENCE)
    expr = expr->definition->expr;
  if (context->machines[expr->index] == NULL)
    {
      g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
      SwBuildOptions options = { .only_expr = expr,
                                 .limits = context->options.limits,
                                 .cancellable = context->options.cancellable };

      context->machines[expr->index] =
          sw_build (context->compilation->file, context->compilation->spec, &options, diagnostics);
    }
  return context->machines[expr->index];
}

SwNfaRoots
sw_nfa_list_roots (const SwCompilation *compilation)
{
  const SwMachine *machine = compilation->machine;
  const SwDefinition *only = compilation->only;
  g_autoptr (GHashTable) entries = g_hash_table_new (g_str_hash, g_str_equal);
  SwNfaRoots roots = { 0 };

  for (const SwEntry *entry = machine->entries; entry < machine->entries + machine->n_entries;
       entry++)
    if (entry->is_instance)
      g_hash_table_insert (entries, (gpointer) entry->name, (gpointer) entry);
  for (guint i = 0; i < compilation->spec->n_definitions; i++)
    {
      const SwDefinition *definition = compilation->spec->definitions[i];
      const SwEntry *entry = g_hash_table_lookup (entries, definition->name);

      if (definition == only)
        sw_vector_push (&roots, (SwNfaRoot){ definition, entry, machine->start });
      else if (only == NULL && definition->is_instance)
        sw_vector_push (&roots, (SwNfaRoot){ definition, entry, entry ? entry->state : SW_NONE });
    }
  return roots;
}

#include "engine/syntax/grammar-builder.h"

#include "engine/base/ranges.h"

#define EXPRS_PER_BUDGET_CHECK 4096

static const SwAlphabet bytes = { "unsigned char", 0, G_MAXUINT8, 1, FALSE };
static const SwAlphabet characters = { "unsigned int", 0, SW_LAST_CODE_POINT, 4, FALSE };

static const char *
name_after_file (SwArena *arena, const SwSource *source)
{
  g_autofree char *name = g_path_get_basename (source->location);
  const char *dot = strrchr (name, '.');

  return sw_arena_strndup (arena, name,
                           dot != NULL && dot > name ? (gsize) (dot - name) : strlen (name));
}

SwGrammarBuilder *
sw_grammar_builder_new (SwSource *source, gboolean reads_characters, const SwReadOptions *options,
                        GPtrArray *diagnostics)
{
  SwGrammarBuilder *builder = g_new0 (SwGrammarBuilder, 1);

  builder->options = options;
  builder->diagnostics = diagnostics;
  builder->file = g_new0 (SwFile, 1);
  builder->file->arena = builder->arena = sw_arena_new ();
  builder->file->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  sw_grammar_builder_add_source (builder, source);
  builder->spec = sw_arena_new0 (builder->arena, SwSpec, 1);
  *builder->spec = (SwSpec){
    .name = name_after_file (builder->arena, source),
    .span = { source, sw_source_get_start (source), sw_source_get_start (source) },
    .alphabet = reads_characters ? &characters : &bytes,
    .reads_characters = reads_characters,
  };
  return builder;
}

void
sw_grammar_builder_free (SwGrammarBuilder *builder)
{
  sw_file_free (builder->file);
  g_free ((gpointer) builder->definitions.items);
  g_free ((gpointer) builder->actions.items);
  sw_vector_clear (&builder->comments);
  g_free (builder);
}

void
sw_grammar_builder_add_source (SwGrammarBuilder *builder, SwSource *source)
{
  g_ptr_array_add (builder->file->sources, sw_source_ref (source));
}

void
sw_grammar_builder_add_comment (SwGrammarBuilder *builder, SwSpan span)
{
  sw_vector_push (&builder->comments, span);
}

gboolean
sw_grammar_builder_check_limit (SwGrammarBuilder *builder, SwSpan span, SwLimit limit,
                                guint64 value)
{
  const SwLimits *limits = builder->options->limits;

  if (value > sw_limits_get (limits, limit) && !builder->has_failed)
    {
      g_autofree char *reason = sw_limits_describe_need (limits, limit, value);

      sw_diagnostics_add (builder->diagnostics, SW_SEVERITY_ERROR, span, "%s", reason)->cause =
          SW_CAUSE_LIMIT;
      builder->has_failed = TRUE;
    }
  return !builder->has_failed;
}

static void
check_budget (SwGrammarBuilder *builder, SwSpan span)
{
  if (sw_grammar_builder_check_limit (builder, span, SW_LIMIT_MEMORY,
                                      sw_arena_get_size (builder->arena))
      && g_cancellable_is_cancelled (builder->options->cancellable))
    {
      sw_diagnostics_add_cancelled (builder->diagnostics, span);
      builder->has_failed = TRUE;
    }
}

SwExpr *
sw_grammar_builder_add_expr (SwGrammarBuilder *builder, const SwExpr *expr)
{
  SwExpr *copy = sw_spec_add_expr (builder->spec, builder->arena, expr);

  sw_grammar_builder_check_limit (builder, expr->span, SW_LIMIT_NESTING, copy->height);
  if (copy->index % EXPRS_PER_BUDGET_CHECK == 0)
    check_budget (builder, expr->span);
  return copy;
}

SwKeySet
sw_grammar_builder_make_set (SwGrammarBuilder *builder, const SwRange *ranges, guint n, SwSpan span)
{
  SwRange *copy = sw_arena_copy (builder->arena, ranges, n * sizeof *ranges);

  return (SwKeySet){ .ranges = copy, .n_ranges = sw_ranges_fuse (copy, n), .span = span };
}

SwExpr *
sw_grammar_builder_add_literal (SwGrammarBuilder *builder, const SwKeySet *sets, guint n,
                                SwSpan span)
{
  SwExpr expr = { .kind = SW_EXPR_LITERAL, .span = span };

  expr.literal.sets = sw_arena_copy (builder->arena, sets, n * sizeof *sets);
  expr.literal.n_sets = n;
  return sw_grammar_builder_add_expr (builder, &expr);
}

SwExpr *
sw_grammar_builder_add_keys (SwGrammarBuilder *builder, const SwRange *ranges, guint n, SwSpan span)
{
  SwKeySet set = sw_grammar_builder_make_set (builder, ranges, n, span);

  return sw_grammar_builder_add_literal (builder, &set, 1, span);
}

static SwExpr *
add_list (SwGrammarBuilder *builder, SwExprKind kind, SwOperator op, SwExpr *const *operands,
          guint n, SwSpan span)
{
  SwExprOperand *list;

  if (n == 1)
    return operands[0];
  list = sw_arena_new0 (builder->arena, SwExprOperand, n);
  for (guint i = 0; i < n; i++)
    list[i] = (SwExprOperand){ i > 0 ? op : SW_OP_NONE, operands[i] };
  return sw_grammar_builder_add_expr (builder,
                                      &(SwExpr){ .kind = kind, .span = span, .list = { list, n } });
}

SwExpr *
sw_grammar_builder_add_sequence (SwGrammarBuilder *builder, SwExpr *const *operands, guint n,
                                 SwSpan span)
{
  return n == 0 ? sw_grammar_builder_add_literal (builder, NULL, 0, span)
                : add_list (builder, SW_EXPR_SEQUENCE, SW_OP_CONCAT, operands, n, span);
}

SwExpr *
sw_grammar_builder_add_union (SwGrammarBuilder *builder, SwExpr *const *operands, guint n,
                              SwSpan span)
{
  return n == 0 ? sw_grammar_builder_add_keys (builder, NULL, 0, span)
                : add_list (builder, SW_EXPR_ALTERNATION, SW_OP_UNION, operands, n, span);
}

static SwRepeat
classify_repeat (guint min, guint max)
{
  if (max == SW_NONE)
    return min == 0 ? SW_REPEAT_STAR : min == 1 ? SW_REPEAT_PLUS : SW_REPEAT_AT_LEAST;
  if (min == max)
    return SW_REPEAT_EXACTLY;
  return min > 0 ? SW_REPEAT_BETWEEN : max == 1 ? SW_REPEAT_OPTIONAL : SW_REPEAT_AT_MOST;
}

SwExpr *
sw_grammar_builder_add_repeat (SwGrammarBuilder *builder, const SwExpr *operand, guint min,
                               guint max, SwSpan span)
{
  sw_grammar_builder_check_limit (builder, span, SW_LIMIT_REPETITION,
                                  max != SW_NONE ? MAX (min, max) : min);
  return sw_grammar_builder_add_expr (
      builder, &(SwExpr){ .kind = SW_EXPR_REPEAT,
                          .span = span,
                          .repeat = { operand, classify_repeat (min, max), min, max } });
}

SwExpr *
sw_grammar_builder_add_reference (SwGrammarBuilder *builder, const SwDefinition *definition,
                                  SwSpan span)
{
  return sw_grammar_builder_add_expr (
      builder, &(SwExpr){ .kind = SW_EXPR_REFERENCE, .span = span, .definition = definition });
}

SwDefinition *
sw_grammar_builder_define (SwGrammarBuilder *builder, const char *name, SwSpan name_span,
                           SwSpan span, const SwExpr *expr)
{
  SwDefinition *definition = sw_arena_new0 (builder->arena, SwDefinition, 1);

  *definition = (SwDefinition){
    .index = builder->definitions.length,
    .name = sw_arena_strdup (builder->arena, name),
    .name_span = name_span,
    .span = span,
    .written_in = builder->spec->name,
    .expr = expr,
    .local_error_name = builder->definitions.length,
    .is_builtin = name_span.source == NULL,
  };
  sw_vector_push (&builder->definitions, definition);
  return definition;
}

SwDefinition *
sw_grammar_builder_instantiate (SwGrammarBuilder *builder, const char *name, SwSpan name_span,
                                SwSpan span, const SwExpr *expr)
{
  SwDefinition *definition = sw_grammar_builder_define (builder, name, name_span, span, expr);

  definition->is_instance = TRUE;
  builder->spec->n_instances++;
  return definition;
}

SwActionDef *
sw_grammar_builder_add_action (SwGrammarBuilder *builder, const char *name, SwSpan span,
                               const SwCode *code)
{
  SwActionDef *action = sw_arena_new0 (builder->arena, SwActionDef, 1);

  *action = (SwActionDef){ builder->actions.length, sw_arena_strdup (builder->arena, name), span,
                           code, builder->spec->name };
  sw_vector_push (&builder->actions, action);
  return action;
}

#define keep_vector(builder, vector)                                                               \
  sw_arena_copy ((builder)->arena, (gconstpointer) (vector).items,                                 \
                 (vector).length * sizeof *(vector).items)

SwFile *
sw_grammar_builder_finish (SwGrammarBuilder *builder)
{
  SwSpec *spec = builder->spec;
  SwFile *file = builder->file;

  if (sw_diagnostics_find_error (builder->diagnostics) != NULL && !builder->options->is_for_editor)
    return NULL;
  spec->definitions = (const SwDefinition **) keep_vector (builder, builder->definitions);
  spec->n_definitions = builder->definitions.length;
  spec->actions = (const SwActionDef **) keep_vector (builder, builder->actions);
  spec->n_actions = builder->actions.length;
  file->host = spec->host;
  file->specs = sw_arena_new0 (builder->arena, const SwSpec *, 1);
  file->specs[0] = spec;
  file->n_specs = !builder->has_failed;
  file->comments = keep_vector (builder, builder->comments);
  file->n_comments = builder->comments.length;
  return g_steal_pointer (&builder->file);
}

/* Collects the definitions, actions and expressions of a specification, section by section. */
#include "engine/read/ragel/parser.h"

#include <glib/gi18n-lib.h>

#define EXPRS_PER_BUDGET_CHECK 4096

void
sw_open_spec_free (SwOpenSpec *open)
{
  g_ptr_array_unref (open->definitions);
  g_ptr_array_unref (open->actions);
  g_hash_table_unref (open->definitions_by_name);
  g_hash_table_unref (open->actions_by_name);
  g_hash_table_unref (open->priority_names);
  g_hash_table_unref (open->local_error_names);
  g_hash_table_unref (open->included);
  g_array_unref (open->literals);
  g_hash_table_unref (open->excused_names);
  g_free (open);
}

gboolean
sw_ragel_parser_select_spec (SwRagelParser *parser, const char *name, SwSpan span)
{
  SwSpec *spec;

  parser->current = g_hash_table_lookup (parser->specs_by_name, name);
  if (parser->current != NULL)
    return FALSE;

  spec = sw_arena_new0 (parser->arena, SwSpec, 1);
  spec->name = name;
  spec->span = span;
  spec->is_ragel = TRUE;
  spec->host = parser->options->host;
  spec->alphabet = sw_host_get_alphabets (spec->host);
  parser->current = g_new (SwOpenSpec, 1);
  *parser->current = (SwOpenSpec){
    .spec = spec,
    .index = parser->specs->len,
    .definitions = g_ptr_array_new (),
    .actions = g_ptr_array_new (),
    .definitions_by_name = g_hash_table_new (g_str_hash, g_str_equal),
    .actions_by_name = g_hash_table_new (g_str_hash, g_str_equal),
    .priority_names = g_hash_table_new (g_str_hash, g_str_equal),
    .local_error_names = g_hash_table_new (g_str_hash, g_str_equal),
    .included = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .literals = g_array_new (FALSE, FALSE, sizeof (SwPendingLiteral)),
    .excused_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
  };
  g_ptr_array_add (parser->specs, parser->current);
  g_hash_table_insert (parser->specs_by_name, (gpointer) name, parser->current);
  sw_ragel_parser_note_included (parser, name, span.source);
  return TRUE;
}

/* The limit on a tree's height is what lets every later stage recurse on it. */
SwExpr *
sw_ragel_parser_add_expr (SwRagelParser *parser, const SwExpr *expr)
{
  SwOpenSpec *open = parser->current;
  SwExpr *copy = sw_spec_add_expr (open->spec, parser->arena, expr);

  sw_ragel_parser_check_limit (parser, expr->span, SW_LIMIT_NESTING, copy->height);
  if (open->spec->n_exprs % EXPRS_PER_BUDGET_CHECK == 0)
    sw_ragel_parser_check_budget (parser, expr->span,
                                  open->literals->len * sizeof (SwPendingLiteral));
  return copy;
}

SwExpr *
sw_ragel_parser_add_literal (SwRagelParser *parser, SwPendingLiteral literal)
{
  SwExpr expr = { .kind = SW_EXPR_LITERAL, .span = literal.low.span };

  if (literal.high.kind != 0)
    expr.span.end = literal.high.span.end;
  literal.expr = sw_ragel_parser_add_expr (parser, &expr);
  g_array_append_val (parser->current->literals, literal);
  return literal.expr;
}

static const char *
get_section_name (const SwRagelParser *parser)
{
  return parser->included_spec != NULL ? parser->included_spec : parser->current->spec->name;
}

SwActionDef *
sw_ragel_parser_add_action (SwRagelParser *parser, const char *name, const SwCode *code)
{
  SwOpenSpec *open = parser->current;
  SwActionDef *action = sw_arena_new0 (parser->arena, SwActionDef, 1);

  action->index = open->actions->len;
  action->name = name;
  action->written_in = get_section_name (parser);
  action->span = (SwSpan){ code->span.source, code->span.start - 1, code->span.end + 1 };
  action->code = code;
  g_ptr_array_add (open->actions, action);
  if (name != NULL)
    g_hash_table_insert (open->actions_by_name, (gpointer) name, action);
  return action;
}

guint
sw_number_name (GHashTable *names, const char *name)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (names, name));

  if (number == 0)
    {
      number = g_hash_table_size (names) + 1;
      g_hash_table_insert (names, (gpointer) name, GUINT_TO_POINTER (number));
    }
  return number - 1;
}

SwDefinition *
sw_ragel_parser_begin_definition (SwRagelParser *parser, SwSpan name)
{
  SwOpenSpec *open = parser->current;
  SwDefinition *definition = sw_arena_new0 (parser->arena, SwDefinition, 1);

  definition->name = sw_ragel_parser_keep_text (parser, name);
  definition->name_span = name;
  definition->written_in = get_section_name (parser);
  open->priority_name = sw_number_name (open->priority_names, definition->name);
  open->local_error_name = sw_number_name (open->local_error_names, definition->name);
  definition->local_error_name = open->local_error_name;
  open->defining = definition;
  return definition;
}

void
sw_ragel_parser_add_definition (SwRagelParser *parser, SwDefinition *definition)
{
  SwOpenSpec *open = parser->current;
  const SwDefinition *first = g_hash_table_lookup (open->definitions_by_name, definition->name);

  if (first == NULL)
    {
      definition->index = open->definitions->len;
      g_ptr_array_add (open->definitions, definition);
      g_hash_table_insert (open->definitions_by_name, (gpointer) definition->name, definition);
      open->spec->n_instances += definition->is_instance;
    }
  else if (first->is_builtin)
    sw_ragel_parser_error (parser, definition->name_span,
                           _ ("“%s” is a built-in machine, so it cannot be defined again"),
                           first->name);
  else
    sw_ragel_parser_error (
        parser, definition->name_span, _ ("the machine “%s” is defined already, on line %u of %s"),
        first->name, sw_span_get_position (first->name_span).line, first->name_span.source->path);
}

gboolean
sw_ragel_parser_note_included (SwRagelParser *parser, const char *name, const SwSource *source)
{
  return g_hash_table_add (parser->current->included,
                           g_strconcat (name, " ", source->location, NULL));
}

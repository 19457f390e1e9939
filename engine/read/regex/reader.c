/* The reader of regular expressions. Each group that captures becomes a rule. */
#include "engine/read/regex/explain.h"
#include "engine/read/regex/pattern.h"
#include "engine/syntax/grammar-builder.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwGrammarBuilder *builder;
  gboolean has_root_name; /* a group has taken it */
  SW_VECTOR (SwSymbol) symbols;
} Reader;

#define ROOT_NAME "pattern"

static SwExpr *convert (Reader *reader, const SwRegexNode *node);

/* Characters that stand side by side make one literal. Moves *node to the last of them. */
static SwExpr *
convert_characters (Reader *reader, const SwRegexNode **node)
{
  g_autoptr (GArray) sets = g_array_new (FALSE, FALSE, sizeof (SwKeySet));
  SwSpan span = (*node)->span;

  for (const SwRegexNode *next = *node; next != NULL && next->kind == SW_REGEX_CHARACTER
                                        && (next == *node || next->span.start == span.end);
       next = next->next)
    {
      SwKeySet set =
          sw_grammar_builder_make_set (reader->builder, next->ranges, next->n_ranges, next->span);

      g_array_append_val (sets, set);
      span.end = next->span.end;
      *node = next;
    }
  return sw_grammar_builder_add_literal (reader->builder, (SwKeySet *) sets->data, sets->len, span);
}

static SwExpr *
convert_list (Reader *reader, const SwRegexNode *list)
{
  g_autoptr (GPtrArray) operands = g_ptr_array_new ();

  for (const SwRegexNode *node = list->child; node != NULL; node = node->next)
    g_ptr_array_add (operands, node->kind == SW_REGEX_CHARACTER ? convert_characters (reader, &node)
                                                                : convert (reader, node));
  return (list->kind == SW_REGEX_UNION ? sw_grammar_builder_add_union
                                       : sw_grammar_builder_add_sequence) (
      reader->builder, (SwExpr **) operands->pdata, operands->len, list->span);
}

static SwExpr *
convert_capture (Reader *reader, const SwRegexNode *group)
{
  gboolean is_named = group->name.end > group->name.start;
  g_autofree char *name =
      is_named ? sw_span_dup_text (group->name) : g_strdup_printf ("group %u", group->number);
  const SwDefinition *definition;

  reader->has_root_name |= g_str_equal (name, ROOT_NAME);
  if (is_named)
    sw_vector_push (&reader->symbols,
                    (SwSymbol){ SW_SYMBOL_RULE, sw_arena_strdup (reader->builder->arena, name),
                                group->name, group->span, .parent = SW_NONE });
  definition = sw_grammar_builder_define (reader->builder, name, group->name, group->span,
                                          convert (reader, group->child));
  return sw_grammar_builder_add_reference (reader->builder, definition, group->span);
}

static SwExpr *
convert (Reader *reader, const SwRegexNode *node)
{
  SwGrammarBuilder *builder = reader->builder;
  SwExpr *expr;

  switch (node->kind)
    {
    case SW_REGEX_CHARACTER:
    case SW_REGEX_CLASS:
      return sw_grammar_builder_add_keys (builder, node->ranges, node->n_ranges, node->span);
    case SW_REGEX_ASSERTION:
    case SW_REGEX_FLAGS:
      expr = sw_grammar_builder_add_literal (builder, NULL, 0, node->span);
      expr->literal.assertion = node->assertion;
      return expr;
    case SW_REGEX_REPEAT:
      return sw_grammar_builder_add_repeat (builder, convert (reader, node->child), node->min,
                                            node->max, node->span);
    case SW_REGEX_GROUP:
      return node->number > 0 ? convert_capture (reader, node) : convert (reader, node->child);
    default:
      return convert_list (reader, node);
    }
}

static const SwDefinition *
define_anything (SwGrammarBuilder *builder)
{
  SwSpan nowhere = { 0 };
  SwKeySet set =
      sw_grammar_builder_make_set (builder, &(SwRange){ 0, SW_LAST_CODE_POINT }, 1, nowhere);

  set.is_starred = TRUE;
  return sw_grammar_builder_define (builder, "‹anything›", nowhere, nowhere,
                                    sw_grammar_builder_add_literal (builder, &set, 1, nowhere));
}

/* A search is a match of the pattern with anything before it and after it. */
static SwExpr *
convert_search (Reader *reader, const SwRegexNode *root, SwSpan text)
{
  SwGrammarBuilder *builder = reader->builder;
  const SwDefinition *anything = define_anything (builder);
  SwExpr *parts[3];

  parts[0] = sw_grammar_builder_add_reference (builder, anything,
                                               (SwSpan){ text.source, text.start, text.start });
  parts[1] = convert (reader, root);
  parts[2] = sw_grammar_builder_add_reference (builder, anything,
                                               (SwSpan){ text.source, text.end, text.end });
  return sw_grammar_builder_add_sequence (builder, parts, G_N_ELEMENTS (parts), text);
}

static SwReadResult
read_regex (SwSource *source, const SwReadOptions *options)
{
  SwReadResult result = { .diagnostics = sw_diagnostics_new () };
  g_autoptr (SwGrammarBuilder) builder =
      sw_grammar_builder_new (source, TRUE, options, result.diagnostics);
  g_autoptr (SwArena) arena = sw_arena_new ();
  g_autoptr (SwRegexClasses) classes = sw_regex_classes_new ();
  g_autoptr (GArray) comments = g_array_new (FALSE, FALSE, sizeof (SwSpan));
  SwSpan text = sw_regex_find_text (source);
  const SwRegexNode *root = sw_regex_parse (
      text, &(SwRegexOptions){ FALSE, options->notation.ignore_case, options->limits, arena,
                               classes, result.diagnostics, comments });
  Reader reader = { .builder = builder };
  SwExpr *expr;

  if (root == NULL)
    {
      expr = sw_grammar_builder_add_literal (builder, NULL, 0, text);
      expr->literal.problem = _ ("this has an error");
    }
  else
    expr =
        options->notation.search ? convert_search (&reader, root, text) : convert (&reader, root);
  sw_grammar_builder_instantiate (builder, reader.has_root_name ? "group 0" : ROOT_NAME,
                                  builder->spec->span, text, expr);
  for (guint i = 0; i < comments->len; i++)
    sw_grammar_builder_add_comment (builder, g_array_index (comments, SwSpan, i));
  builder->spec->is_regex = TRUE;
  if (options->is_for_editor)
    builder->file->symbols = (SwSymbolTable){
      .symbols = sw_arena_copy (builder->arena, reader.symbols.items,
                                reader.symbols.length * sizeof (SwSymbol)),
      .n_symbols = reader.symbols.length,
    };
  sw_vector_clear (&reader.symbols);
  result.file = sw_grammar_builder_finish (builder);
  return result;
}

static GPtrArray *
outline_regex (G_GNUC_UNUSED SwSource *source, G_GNUC_UNUSED const SwReadOptions *options)
{
  return sw_outline_new ();
}

static char *
dup_heading (const char *path, G_GNUC_UNUSED const char *machine, G_GNUC_UNUSED SwHost host,
             guint n_states)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s: regular expression, %u state",
                                       "%s: regular expression, %u states", n_states),
                          path, n_states);
}

const SwReader sw_regex_reader = {
  .name = "regex",
  .title = N_ ("Regular expression"),
  .tree = SW_TREE_GRAMMAR,
  .extensions = (const char *const[]){ "regex", NULL },
  .outline = outline_regex,
  .read = read_regex,
  .dup_heading = dup_heading,
  .editor = &sw_regex_editor_support,
};

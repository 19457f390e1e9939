/* The machines that every specification starts with. */
#include "engine/read/ragel/parser.h"

typedef enum
{
  KEYS_LISTED,
  KEYS_ALPHABET,
  KEYS_BYTE,
  KEYS_NO_INPUT,
} BuiltinKeys;

static const struct
{
  const char *name;
  BuiltinKeys keys;
  guint n_ranges;
  SwRange ranges[4];
} builtins[] = {
  { "any", KEYS_ALPHABET, 1, { { 0, 0 } } },
  { "ascii", KEYS_LISTED, 1, { { 0, 127 } } },
  { "extend", KEYS_BYTE, 1, { { 0, 0 } } },
  { "alpha", KEYS_LISTED, 2, { { 'A', 'Z' }, { 'a', 'z' } } },
  { "digit", KEYS_LISTED, 1, { { '0', '9' } } },
  { "alnum", KEYS_LISTED, 3, { { '0', '9' }, { 'A', 'Z' }, { 'a', 'z' } } },
  { "lower", KEYS_LISTED, 1, { { 'a', 'z' } } },
  { "upper", KEYS_LISTED, 1, { { 'A', 'Z' } } },
  { "cntrl", KEYS_LISTED, 2, { { 0, 31 }, { 127, 127 } } },
  { "graph", KEYS_LISTED, 1, { { '!', '~' } } },
  { "print", KEYS_LISTED, 1, { { ' ', '~' } } },
  { "punct", KEYS_LISTED, 4, { { '!', '/' }, { ':', '@' }, { '[', '`' }, { '{', '~' } } },
  { "space", KEYS_LISTED, 2, { { '\t', '\r' }, { ' ', ' ' } } },
  { "xdigit", KEYS_LISTED, 3, { { '0', '9' }, { 'A', 'F' }, { 'a', 'f' } } },
  { "null", KEYS_NO_INPUT, 0, { { 0, 0 } } },
  { "zlen", KEYS_NO_INPUT, 0, { { 0, 0 } } },
  { "empty", KEYS_LISTED, 0, { { 0, 0 } } },
};

void
sw_ragel_parser_add_builtins (SwRagelParser *parser)
{
  for (guint i = 0; i < G_N_ELEMENTS (builtins); i++)
    {
      SwDefinition *definition = sw_arena_new0 (parser->arena, SwDefinition, 1);

      definition->name = builtins[i].name;
      definition->expr = sw_ragel_parser_add_expr (parser, &(SwExpr){ .kind = SW_EXPR_LITERAL });
      definition->local_error_name =
          sw_number_name (parser->current->local_error_names, definition->name);
      definition->is_builtin = TRUE;
      sw_ragel_parser_add_definition (parser, definition);
      sw_ragel_parser_end_declaration (
          parser, sw_ragel_parser_declare (parser, SW_SYMBOL_RULE, definition->name, (SwSpan){ 0 }),
          (SwSpan){ 0 }, FALSE);
    }
}

gboolean
sw_builtin_names_outer_keys (const SwDefinition *definition)
{
  guint i = definition->index;

  return builtins[i].keys == KEYS_BYTE
         || (builtins[i].keys == KEYS_LISTED && builtins[i].n_ranges > 0
             && builtins[i].ranges[0].low == 0);
}

void
sw_ragel_parser_finish_builtins (SwRagelParser *parser, SwOpenSpec *open)
{
  const SwAlphabet *alphabet = open->spec->alphabet;
  SwRange whole = { alphabet->min, alphabet->max };
  SwRange byte = alphabet->is_signed ? (SwRange){ -128, 127 } : (SwRange){ 0, 255 };

  for (guint i = 0; i < G_N_ELEMENTS (builtins); i++)
    {
      const SwDefinition *definition = g_ptr_array_index (open->definitions, i);
      SwExpr *expr = (SwExpr *) definition->expr;
      SwKeySet set = { .ranges = builtins[i].ranges, .n_ranges = builtins[i].n_ranges };

      if (builtins[i].keys == KEYS_NO_INPUT)
        continue;
      if (set.n_ranges > 1)
        {
          set.pieces = set.ranges;
          set.n_pieces = set.n_ranges;
        }
      if (builtins[i].keys != KEYS_LISTED)
        set.ranges = sw_arena_copy (parser->arena, builtins[i].keys == KEYS_BYTE ? &byte : &whole,
                                    sizeof (SwRange));
      expr->literal.sets = sw_arena_copy (parser->arena, &set, sizeof set);
      expr->literal.n_sets = 1;
    }
}

/* The first section: definitions, start conditions, options and code. */
#include "engine/base/host-text.h"
#include "engine/read/flex/parser.h"

static const char *
keep_text (SwFlexParser *parser, SwSpan span)
{
  return sw_arena_strndup (parser->builder->arena, parser->text + span.start,
                           span.end - span.start);
}

static SwSpan
get_line (SwFlexParser *parser)
{
  return sw_flex_trim (
      sw_flex_span (parser, parser->at, sw_flex_find_line_end (parser->source, parser->at)));
}

/* definition: name text */
static void
parse_definition (SwFlexParser *parser)
{
  SwSpan line = get_line (parser);
  SwFlexName *name = g_new0 (SwFlexName, 1);
  const SwFlexName *earlier;

  name->name_span = sw_flex_span (parser, line.start, sw_flex_skip_name (line.source, line.start));
  name->name = keep_text (parser, name->name_span);
  name->text = sw_flex_span (
      parser, MIN (sw_flex_skip_blanks (line.source, name->name_span.end), line.end), line.end);
  earlier = g_hash_table_lookup (parser->names_by_text, name->name);
  if (earlier != NULL)
    {
      sw_flex_error (parser, name->name_span, _ ("“%s” is already defined, on line %u"), name->name,
                     sw_span_get_position (earlier->name_span).line);
      g_free (name);
      return;
    }
  if (name->text.start == name->text.end)
    sw_flex_error (parser, name->name_span, _ ("a pattern must follow “%s” on its line"),
                   name->name);
  name->symbol = sw_flex_declare (parser, SW_SYMBOL_RULE, name->name, name->name_span, line);
  g_ptr_array_add (parser->names, name);
  g_hash_table_insert (parser->names_by_text, (gpointer) name->name, name);
}

/* conditions: ('%s' | '%x') name* */
static void
parse_conditions (SwFlexParser *parser)
{
  SwSpan line = get_line (parser);
  SwSpan word = { line.source, .end = sw_flex_skip_name (line.source, line.start + 1) };

  while ((word.start = sw_flex_skip_blanks (line.source, word.end)) < line.end)
    {
      SwFlexCondition condition = { 0 };

      word.end = sw_flex_skip_name (line.source, word.start);
      if (word.end == word.start)
        {
          word.end++;
          sw_flex_error (parser, word,
                         _ ("only names may stand on this line, with spaces between them"));
          if (parser->text[word.start] == ',')
            continue;
          return;
        }
      condition.name = keep_text (parser, word);
      condition.name_span = word;
      condition.is_exclusive = g_ascii_tolower (parser->text[line.start + 1]) == 'x';
      if (sw_flex_find_condition (parser, word) != SW_NONE)
        {
          sw_flex_warn (parser, word, _ ("the start condition “%s” is already declared"),
                        condition.name);
          continue;
        }
      condition.symbol = sw_flex_declare (parser, SW_SYMBOL_INSTANCE, condition.name, word, line);
      sw_flex_add_condition (parser, condition);
    }
}

/* Any but a block. One letter, such as %e, is the size of a table of lex. */
static void
parse_directive (SwFlexParser *parser)
{
  const SwSource *source = parser->source;
  SwSpan word = sw_flex_span (parser, parser->at, sw_flex_skip_name (source, parser->at + 1));
  char letter = g_ascii_tolower (parser->text[word.start + 1]);
  char next = letter != '\0' ? parser->text[word.start + 2] : '\0';

  if (sw_flex_has_text (source, word.start, "%option"))
    {
      parser->at += strlen ("%option");
      sw_flex_parse_options (parser);
    }
  else if (letter == 's' || letter == 'x')
    parse_conditions (parser);
  else if (letter == '}')
    sw_flex_error (parser, sw_flex_span (parser, word.start, word.start + 2),
                   _ ("this “%%}” has no “%%{”"));
  else if (!sw_flex_has_text (source, word.start, "%pointer")
           && !sw_flex_has_text (source, word.start, "%array")
           && (letter == '\0' || strchr ("aceknopr", letter) == NULL || g_ascii_isalpha (next)))
    sw_flex_error (parser, word,
                   _ ("flex has no such directive; it has %%option, %%s, %%x, %%top, %%array and "
                      "%%pointer"));
}

static gboolean
is_line_directive (const SwSource *source, guint32 at)
{
  return source->text[at] == '#'
         && sw_flex_has_text (source, sw_flex_skip_blanks (source, at + 1), "line");
}

/* Indented lines that follow each other are one piece of code. */
static void
parse_indented_code (SwFlexParser *parser)
{
  SwSpan code = sw_flex_span (parser, parser->at, 0);

  while (sw_flex_is_blank (parser->text[parser->at]))
    parser->at = sw_flex_find_next_line (parser->source, parser->at);
  code.end = parser->at;
  if (sw_flex_trim (code).end > code.start)
    sw_vector_push (&parser->definition_code, code);
}

static void
parse_comment (SwFlexParser *parser)
{
  sw_flex_skip_comment (parser);
  parser->at = sw_flex_skip_blanks (parser->source, parser->at);
  if (!sw_flex_ends_line (parser->source, parser->at))
    sw_flex_error (parser, get_line (parser), _ ("nothing may follow a comment on its line here"));
}

static void
parse_line (SwFlexParser *parser)
{
  const SwSource *source = parser->source;
  char first = parser->text[parser->at];

  sw_flex_note_statement (parser, FALSE);
  if (sw_flex_has_text (source, parser->at, "/*"))
    parse_comment (parser);
  else if (first == '%')
    parse_directive (parser);
  else if (sw_is_word_start (first))
    parse_definition (parser);
  else if (sw_flex_has_text (source, parser->at, "//"))
    sw_flex_error (parser, get_line (parser),
                   _ ("flex does not know “//”; indent this comment, or put it in /* */"));
  else if (!sw_flex_ends_line (source, parser->at) && !is_line_directive (source, parser->at))
    sw_flex_error (parser, get_line (parser),
                   _ ("this is no definition; C code must be indented, or stand between “%%{” and "
                      "“%%}”"));
  parser->at = sw_flex_find_next_line (source, parser->at);
}

gboolean
sw_flex_parse_declarations (SwFlexParser *parser)
{
  const SwSource *source = parser->source;

  while (parser->at < source->length && !sw_flex_has_text (source, parser->at, "%%"))
    if (sw_flex_is_blank (parser->text[parser->at]))
      parse_indented_code (parser);
    else if (sw_flex_has_text (source, parser->at, "%{"))
      sw_vector_push (&parser->definition_code, sw_flex_skip_block (parser));
    else if (sw_flex_has_text (source, parser->at, "%top"))
      sw_vector_push (&parser->definition_code, sw_flex_skip_top (parser));
    else
      parse_line (parser);
  return parser->at < source->length;
}

/* Finds where C code ends. Flex knows C's strings and block comments, but not "//". */
#include "engine/read/flex/parser.h"

void
sw_flex_skip_comment (SwFlexParser *parser)
{
  guint32 start = parser->at;
  const char *end = memmem (parser->text + start + 2, parser->source->length - start - 2, "*/", 2);

  parser->at = end != NULL ? (guint32) (end + 2 - parser->text) : parser->source->length;
  if (end == NULL)
    sw_flex_error (parser, sw_flex_span (parser, start, start + 2), _ ("this comment has no “*/”"));
  else if (!parser->is_quiet)
    sw_grammar_builder_add_comment (parser->builder, sw_flex_span (parser, start, parser->at));
}

/* A string or a character ends with its line at the latest. */
static void
skip_quoted (SwFlexParser *parser)
{
  char quote = parser->text[parser->at++];

  while (!sw_flex_ends_line (parser->source, parser->at))
    {
      char c = parser->text[parser->at++];

      if (c == quote)
        return;
      if (c == '\\' && parser->at < parser->source->length)
        parser->at = sw_flex_ends_line (parser->source, parser->at)
                         ? sw_flex_find_next_line (parser->source, parser->at)
                         : parser->at + 1;
    }
}

/* The code of a block from its opener to its closer, which is SW_NONE if there is none. */
static SwSpan
end_block (SwFlexParser *parser, guint32 start, guint32 closer)
{
  if (closer == SW_NONE)
    {
      sw_flex_error (parser, sw_flex_span (parser, parser->at, parser->at + 2),
                     _ ("this “%%{” has no “%%}” at the start of a line"));
      closer = parser->source->length;
    }
  parser->at = sw_flex_find_next_line (parser->source, closer);
  return sw_flex_span (parser, start, closer);
}

SwSpan
sw_flex_skip_block (SwFlexParser *parser)
{
  guint32 start = sw_flex_find_next_line (parser->source, parser->at);
  guint32 at = start;

  while (at < parser->source->length && !sw_flex_has_text (parser->source, at, "%}"))
    at = sw_flex_find_next_line (parser->source, at);
  return end_block (parser, start, at < parser->source->length ? at : SW_NONE);
}

/* Among the rules, the closer may stand anywhere. */
static SwSpan
skip_percent_action (SwFlexParser *parser)
{
  guint32 start = parser->at + 2;
  const char *closer = memmem (parser->text + start, parser->source->length - start, "%}", 2);

  return end_block (parser, start, closer != NULL ? (guint32) (closer - parser->text) : SW_NONE);
}

/* An action whose brace is not closed would take the rest of the file. The next rule is likelier to
 * be on the next line that starts as no C statement does. */
static guint32
guess_action_end (const SwSource *source, guint32 at)
{
  do
    at = sw_flex_find_next_line (source, at);
  while (at < source->length
         && (g_ascii_isspace (source->text[at]) || strchr ("}#/", source->text[at]) != NULL
             || (source->text[at] == '{' && sw_flex_skip_name (source, at + 1) == at + 1)));
  return at;
}

SwSpan
sw_flex_skip_action (SwFlexParser *parser)
{
  const SwSource *source = parser->source;
  SwSpan code = sw_flex_span (parser, parser->at, 0);
  guint32 opener = 0;
  int depth = 0;

  if (sw_flex_has_text (source, parser->at, "%{"))
    return skip_percent_action (parser);
  while (parser->at < source->length && (depth > 0 || parser->text[parser->at] != '\n'))
    {
      char c = parser->text[parser->at];

      if (c == '"' || c == '\'')
        skip_quoted (parser);
      else if (c == '/' && parser->text[parser->at + 1] == '*')
        sw_flex_skip_comment (parser);
      else
        {
          opener = c == '{' && depth == 0 ? parser->at : opener;
          depth += (c == '{') - (c == '}');
          parser->at++;
        }
    }
  if (depth > 0)
    {
      sw_flex_error (parser, sw_flex_span (parser, opener, opener + 1),
                     _ ("this “{” has no “}”; flex also counts braces and quotes after “//”"));
      code.end = parser->at = guess_action_end (source, opener);
      return sw_flex_trim (code);
    }
  code.end = parser->at;
  parser->at = sw_flex_find_next_line (source, parser->at);
  return sw_flex_trim (code);
}

/* Here flex counts every brace, even in a comment. */
SwSpan
sw_flex_skip_top (SwFlexParser *parser)
{
  SwSpan word = sw_flex_span (parser, parser->at, parser->at + strlen ("%top"));
  guint32 at = sw_flex_skip_blanks (parser->source, word.end);
  guint32 start = at + (parser->text[at] == '{');
  guint depth = start - at;

  if (depth == 0
      || !sw_flex_ends_line (parser->source, sw_flex_skip_blanks (parser->source, start)))
    sw_flex_error (parser, word, _ ("a “{” must follow %%top, and end the line"));
  for (at = start; depth > 0 && at < parser->source->length; at++)
    depth += (parser->text[at] == '{') - (parser->text[at] == '}');
  if (depth > 0)
    sw_flex_error (parser, word, _ ("this %%top block has no “}”"));
  parser->at = sw_flex_find_next_line (parser->source, at);
  return sw_flex_span (parser, start, at > start && depth == 0 ? at - 1 : at);
}

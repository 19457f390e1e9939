#include "engine/read/regex/parser.h"

#include "engine/base/escape.h"

#include <string.h>

#define MAX_QUOTED_LENGTH 80

gboolean
sw_regex_accept (SwRegexParser *parser, const char *text)
{
  gsize length = strlen (text);

  if (length > parser->end - parser->p
      || memcmp (parser->source->text + parser->p, text, length) != 0)
    return FALSE;
  parser->p += length;
  return TRUE;
}

gunichar
sw_regex_read_character (SwRegexParser *parser)
{
  const char *text = parser->source->text + parser->p;

  if (!parser->options->is_condition && sw_regex_accept (parser, "\r\n"))
    return '\n';
  parser->p += g_utf8_next_char (text) - text;
  return g_utf8_get_char (text);
}

gboolean
sw_regex_skip_past (SwRegexParser *parser, char character)
{
  while (parser->p < parser->end)
    if (parser->source->text[parser->p++] == character)
      return TRUE;
  return FALSE;
}

SwRegexNode *
sw_regex_add_node (SwRegexParser *parser, SwRegexKind kind, guint32 start)
{
  SwRegexNode *node = sw_arena_new0 (parser->options->arena, SwRegexNode, 1);

  node->kind = kind;
  node->span = sw_regex_span_from (parser, start);
  return node;
}

static void
report (SwRegexParser *parser, SwSeverity severity, guint32 start, const char *message)
{
  g_autoptr (GString) text = g_string_new (message);
  g_autofree char *quoted =
      sw_printable (parser->source->text + start, MIN (parser->p - start, MAX_QUOTED_LENGTH));

  g_string_replace (text, "%s", quoted, 1);
  if (!parser->has_failed)
    sw_diagnostics_add (parser->options->diagnostics, severity, sw_regex_span_from (parser, start),
                        "%s", text->str);
}

void
sw_regex_fail (SwRegexParser *parser, guint32 start, const char *message)
{
  report (parser, SW_SEVERITY_ERROR, start, message);
  parser->has_failed = TRUE;
  parser->p = parser->end;
}

void
sw_regex_warn (SwRegexParser *parser, guint32 start, const char *message)
{
  if (!parser->options->is_condition)
    report (parser, SW_SEVERITY_WARNING, start, message);
}

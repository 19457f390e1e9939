#include "engine/read/abnf/lexer.h"

#include <string.h>

#define DIGITS "0123456789"
#define NO_BREAK_SPACE "\u00A0"

static guint32
pass_word (const char *text, guint32 offset, const char *others)
{
  while (g_ascii_isalnum (text[offset]) || (text[offset] != '\0' && strchr (others, text[offset])))
    offset++;
  return offset;
}

/* The offset is just after the opening sign. */
static void
lex_quoted (SwAbnfToken *token, guint32 offset, SwAbnfTokenKind kind)
{
  const char *text = token->span.source->text;
  const char *ends = kind == SW_ABNF_TOKEN_STRING ? "\"\r\n" : ">\r\n";
  guint32 end = offset + (guint32) strcspn (text + offset, ends);

  token->kind = text[end] == ends[0] ? kind : SW_ABNF_TOKEN_UNCLOSED;
  token->span.end = end + (text[end] == ends[0]);
}

static guint32
pass_repeat (const char *text, guint32 offset)
{
  offset += (guint32) strspn (text + offset, DIGITS);
  return text[offset] == '*' ? offset + 1 + (guint32) strspn (text + offset + 1, DIGITS) : offset;
}

/* A grammar that was copied from a web page has no-break spaces. */
static guint32
pass_space (const char *text, guint32 offset)
{
  for (;; offset += strlen (NO_BREAK_SPACE))
    {
      offset += (guint32) strspn (text + offset, " \t\r\n\f\v");
      if (strncmp (text + offset, NO_BREAK_SPACE, strlen (NO_BREAK_SPACE)) != 0)
        return offset;
    }
}

SwAbnfToken
sw_abnf_lex (SwSource *source, guint32 offset)
{
  guint32 start = pass_space (source->text, offset);
  const char *at = source->text + start;

  if (start == source->length)
    return (SwAbnfToken){ SW_ABNF_TOKEN_END, { source, start, start } };
  if (*at == ';')
    return (SwAbnfToken){ SW_ABNF_TOKEN_COMMENT,
                          { source, start, start + (guint32) strcspn (at, "\r\n") } };
  if (g_ascii_isalpha (*at) || *at == '_')
    return (SwAbnfToken){ SW_ABNF_TOKEN_NAME,
                          { source, start, pass_word (source->text, start, "-_") } };
  if (g_ascii_isdigit (*at) || *at == '*')
    return (SwAbnfToken){ SW_ABNF_TOKEN_REPEAT,
                          { source, start, pass_repeat (source->text, start) } };
  if (g_str_has_prefix (at, "=/"))
    return (SwAbnfToken){ SW_ABNF_TOKEN_EXTEND, { source, start, start + 2 } };

  SwAbnfToken token = { SW_ABNF_TOKEN_OTHER, { source, start, start } };
  if (*at == '"' || *at == '<')
    lex_quoted (&token, start + 1, *at == '"' ? SW_ABNF_TOKEN_STRING : SW_ABNF_TOKEN_PROSE);
  else if (g_ascii_strncasecmp (at, "%s\"", 3) == 0 || g_ascii_strncasecmp (at, "%i\"", 3) == 0)
    lex_quoted (&token, start + 3, SW_ABNF_TOKEN_STRING);
  else if (*at == '%')
    token = (SwAbnfToken){ SW_ABNF_TOKEN_NUMBER,
                           { source, start, pass_word (source->text, start + 1, ".-") } };
  else if (*at != '\0' && strchr ("=/()[]", *at) != NULL)
    token = (SwAbnfToken){ (guchar) *at, { source, start, start + 1 } };
  else
    sw_source_pass_character (source, &token.span.end);
  return token;
}

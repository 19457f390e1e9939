#include "engine/read/flex/tokens.h"

/* Past the closer, or to the end of the line. */
static guint32
skip_to (const SwSource *source, guint32 at, char closer)
{
  for (; !sw_flex_ends_line (source, at); at++)
    if (source->text[at] == closer)
      return at + 1;
    else if (source->text[at] == '\\' && !sw_flex_ends_line (source, at + 1))
      at++;
    else if (closer == ']' && sw_flex_has_text (source, at, "[:"))
      {
        guint32 end = at + 2 + (source->text[at + 2] == '^');

        end = sw_flex_skip_name (source, end);
        at = sw_flex_has_text (source, end, ":]") ? end + 1 : at;
      }
  return at;
}

static guint32
skip_any_of (const SwSource *source, guint32 at, const char *characters, char closer)
{
  at += strspn (source->text + at, characters);
  return at + (source->text[at] == closer);
}

static SwFlexToken
read_token (SwSource *source, guint32 at, guint n_extended)
{
  SwFlexToken token = { SW_FLEX_TOKEN_TEXT, { source, at, at + 1 }, .n_extended = n_extended };
  const char *text = source->text + at;
  guint32 *end = &token.span.end;

  if (at >= source->length
      || (n_extended == 0 && (sw_flex_is_blank (*text) || sw_flex_ends_line (source, at))))
    return (SwFlexToken){ SW_FLEX_TOKEN_END, .span = { source, at, at } };
  if (*text == '\\')
    *end += !sw_flex_ends_line (source, at + 1);
  else if (*text == '"' || sw_flex_has_text (source, at, "(?#"))
    *end = skip_to (source, at + 1, *text == '"' ? '"' : ')');
  else if (*text == '[')
    {
      guint32 first = at + 1 + (text[1] == '^');

      *end = skip_to (source, first + (source->text[first] == ']'), ']');
    }
  else if (*text == '{' && (text[1] == '\0' || strchr ("0123456789+-", text[1]) == NULL))
    {
      token.kind = SW_FLEX_TOKEN_NAME;
      *end = skip_any_of (source, sw_flex_skip_name (source, at + 1), "", '}');
    }
  else
    {
      token.kind = SW_FLEX_TOKEN_OPERATOR;
      if (*text == '{')
        *end = skip_any_of (source, at + 1, "0123456789,+-", '}');
      else if (*text == '(' && text[1] == '?')
        *end = skip_any_of (source, at + 2, "isx-", ':');
      else if (sw_flex_has_text (source, at, "<<EOF>>"))
        *end = at + strlen ("<<EOF>>");
      if (*text == '(' && (n_extended > 0 || memchr (text, 'x', *end - at) != NULL))
        token.n_extended++;
      token.n_extended -= *text == ')' && n_extended > 0;
    }
  return token;
}

SwFlexToken
sw_flex_get_first_token (const SwStatementStart *statement)
{
  SwSource *source = statement->opener.source;
  guint32 at =
      statement->is_in_scanner ? statement->offset : sw_flex_skip_name (source, statement->offset);
  SwFlexToken token = { SW_FLEX_TOKEN_END, .span = { source, at, at } };

  if (!statement->is_in_scanner && at == statement->offset)
    return token;
  at = sw_flex_skip_blanks (source, at);
  if (sw_flex_has_text (source, at, "/*") || sw_flex_has_text (source, at, "%{"))
    return token;
  if (statement->is_in_scanner && source->text[at] == '<' && source->text[at + 1] != '<')
    {
      token.kind = SW_FLEX_TOKEN_CONDITIONS;
      token.span.start = at;
      token.span.end =
          skip_any_of (source, at + 1, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-,*", '>');
      return token;
    }
  token = read_token (source, at, 0);
  token.is_first = TRUE;
  return token;
}

SwFlexToken
sw_flex_get_next_token (SwFlexToken token)
{
  SwFlexToken next = read_token (token.span.source, token.span.end, token.n_extended);

  next.is_first = token.kind == SW_FLEX_TOKEN_CONDITIONS;
  return next;
}

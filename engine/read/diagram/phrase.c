#include "engine/read/diagram/phrase.h"

#include "engine/read/diagram/line.h"
#include "engine/read/markdown.h"

#include <cmark-gfm.h>

#define MAX_TAG_LENGTH 200
#define MAX_ENTITY_LENGTH 34

gunichar
sw_find_entity (const char *name)
{
  g_autofree char *entity = g_strdup_printf ("&%s;", name);
  cmark_node *root = sw_markdown_parse (entity, strlen (entity));
  const char *text =
      cmark_node_get_literal (cmark_node_first_child (cmark_node_first_child (root)));
  gunichar value = text != NULL && g_utf8_strlen (text, -1) == 1 ? g_utf8_get_char (text) : 0;

  cmark_node_free (root);
  return value;
}

static SwEscape
find_tag (SwSpan rest)
{
  static const char *const styles[] = { "b",    "i",     "u",      "s",      "em",   "sub",
                                        "sup",  "span",  "strong", "small",  "code", "font",
                                        "size", "color", "back",   "center", NULL };
  SwSpan near = { rest.source, rest.start, MIN (rest.end, rest.start + MAX_TAG_LENGTH) };
  guint32 length = sw_line_find (near, ">") + 1 - rest.start;
  SwSpan inside;

  if (!sw_line_take_between (&near, "<", ">", &inside) || inside.start > rest.start + 1)
    return (SwEscape){ 0 };
  sw_line_take (&inside, "/");
  if (sw_line_take_word (&inside, "br"))
    return (SwEscape){ length, .value = '\n' };
  for (guint i = 0; styles[i] != NULL; i++)
    if (sw_line_take_word (&inside, styles[i])
        && (sw_line_is_empty (inside) || sw_line_peek (inside) == ':'
            || (strlen (styles[i]) > 1 && sw_line_has (inside, "="))))
      return (SwEscape){ .length = length };
  return (SwEscape){ 0 };
}

SwEscape
sw_find_html_escape (SwSpan rest)
{
  if (sw_line_peek (rest) == '<')
    return find_tag (rest);
  if (sw_line_peek (rest) != '&')
    return (SwEscape){ 0 };

  SwSpan name = { rest.source, rest.start + 1, rest.start + 1 };

  while (name.end < MIN (rest.end, rest.start + MAX_ENTITY_LENGTH)
         && (g_ascii_isalnum (rest.source->text[name.end]) || rest.source->text[name.end] == '#'))
    name.end++;
  if (name.end == rest.end || rest.source->text[name.end] != ';')
    return (SwEscape){ 0 };

  g_autofree char *text = sw_span_dup_text (name);
  gunichar value = sw_find_entity (text);

  return (SwEscape){ value != 0 ? name.end + 1 - rest.start : 0, value, TRUE };
}

SwPhrase
sw_phrase_decode (SwArena *arena, SwSpan span, SwFindEscape find_escape)
{
  SW_VECTOR (SwPhraseByte) bytes = { 0 };

  while (!sw_line_is_empty (span))
    {
      SwEscape escape = find_escape (span);
      char utf8[6] = { sw_line_peek (span) };
      int n_bytes = 1;

      if (escape.length == 0 && sw_line_starts_with (span, "\u00a0"))
        escape = (SwEscape){ 2, .value = ' ' };
      if (escape.value == 0xa0)
        escape = (SwEscape){ escape.length, .value = ' ' };
      if (escape.length > 0)
        n_bytes = escape.value != 0 ? g_unichar_to_utf8 (escape.value, utf8) : 0;

      guint32 end = span.start + MAX (escape.length, 1);

      for (int i = 0; i < n_bytes; i++)
        sw_vector_push (&bytes, (SwPhraseByte){ utf8[i], escape.length > 0 && escape.is_literal,
                                                span.start, end });
      span.start = end;
    }

  SwPhrase text = { span.source,
                    sw_arena_copy (arena, bytes.items, bytes.length * sizeof (SwPhraseByte)),
                    bytes.length };

  sw_vector_clear (&bytes);
  return sw_phrase_slice (text, 0, text.length);
}

char
sw_phrase_get_syntax (SwPhrase text, guint32 index)
{
  return index < text.length && !text.bytes[index].is_literal ? text.bytes[index].value : '\0';
}

SwPhrase
sw_phrase_slice (SwPhrase text, guint32 start, guint32 end)
{
  end = MIN (end, text.length);
  while (start < end && g_ascii_isspace (sw_phrase_get_syntax (text, start)))
    start++;
  while (start < end && g_ascii_isspace (sw_phrase_get_syntax (text, end - 1)))
    end--;
  return start < end ? (SwPhrase){ text.source, text.bytes + start, end - start } : (SwPhrase){ 0 };
}

/* The end of the quotation that starts here, or this index if none does. An apostrophe only quotes
 * one character, which may be escaped. */
static guint32
pass_quotation (SwPhrase text, guint32 index)
{
  char quote = sw_phrase_get_syntax (text, index);
  guint32 last = quote == '"' ? text.length : index + 3;

  for (guint32 i = index + 1; (quote == '"' || quote == '\'') && i <= last; i++)
    if (sw_phrase_get_syntax (text, i) == quote)
      return i;
    else if (sw_phrase_get_syntax (text, i) == '\\')
      i++;
  return index;
}

guint32
sw_phrase_find (SwPhrase text, const char *characters)
{
  guint depth = 0;
  gboolean may_quote = TRUE;

  for (guint32 i = 0; i < text.length; i++)
    {
      char c = sw_phrase_get_syntax (text, i);
      guint32 end = may_quote ? pass_quotation (text, i) : i;

      if (c != '\0' && depth == 0 && strchr (characters, c) != NULL)
        return i;
      if (c == '(' || c == '[' || c == '{')
        depth++;
      else if ((c == ')' || c == ']' || c == '}') && depth > 0)
        depth--;
      may_quote &= c != '"' || end > i;
      i = end;
    }
  return text.length;
}

gboolean
sw_phrase_take (SwPhrase *text, const char *word)
{
  guint32 length = (guint32) strlen (word);

  for (guint32 i = 0; i < length; i++)
    if (g_ascii_tolower (sw_phrase_get_syntax (*text, i)) != word[i])
      return FALSE;
  if (g_ascii_isalpha (word[length - 1]) && length < text->length)
    {
      char next = text->bytes[length].value;

      if (!g_ascii_isspace (next) && (!g_ascii_ispunct (next) || next == '_'))
        return FALSE;
    }
  *text = sw_phrase_slice (*text, length, text->length);
  return TRUE;
}

SwSpan
sw_phrase_get_span (SwPhrase text)
{
  return (SwSpan){ text.source, text.bytes[0].start, text.bytes[text.length - 1].end };
}

static const char *
join_words (SwPhrase text, SwArena *arena, char line_break)
{
  char *words = sw_arena_alloc (arena, text.length + 1);
  char *end = words;
  char gap = '\0';

  for (guint32 i = 0; i < text.length; i++)
    if (!g_ascii_isspace (sw_phrase_get_syntax (text, i)))
      {
        if (gap != '\0')
          *end++ = gap;
        *end++ = text.bytes[i].value;
        gap = '\0';
      }
    else if (gap != '\n')
      gap = text.bytes[i].value == '\n' ? line_break : ' ';
  return words;
}

const char *
sw_phrase_to_name (SwPhrase text, SwArena *arena)
{
  return join_words (text, arena, ' ');
}

const char *
sw_phrase_to_lines (SwPhrase text, SwArena *arena)
{
  return join_words (text, arena, '\n');
}

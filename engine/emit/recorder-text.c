#include "engine/emit/recorder-text.h"

#include "engine/base/host-text.h"

#include <string.h>

static gboolean
ends_line (SwSpan space)
{
  const char *text = space.source->text;

  for (guint32 i = space.start; i < space.end; i++)
    if (text[i] == '\n')
      return i == 0 || text[i - 1 - (i > 1 && text[i - 1] == '\r')] != '\\';
  return FALSE;
}

GArray *
sw_list_tokens (SwSpan code, SwHost host)
{
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (SwSpan));
  gboolean is_directive = FALSE;
  SwHostText text;

  sw_host_text_init (&text, code.source, host, code.start);
  while (text.position < code.end)
    {
      SwSpan token = { code.source, text.position, 0 };
      SwHostToken kind = sw_host_text_next (&text);

      token.end = MIN (text.position, code.end);
      if (kind == SW_HOST_TOKEN_SPACE || kind == SW_HOST_TOKEN_COMMENT)
        {
          if ((host != SW_HOST_RUBY && !is_directive) || !ends_line (token))
            continue;
          token.end = token.start;
          is_directive = FALSE;
        }
      is_directive |= sw_span_is (token, "#");
      g_array_append_val (tokens, token);
    }
  return tokens;
}

static gboolean
is_word_part (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

void
sw_append_compact (GString *out, SwSpan code, SwHost host)
{
  g_autoptr (GArray) tokens = sw_list_tokens (code, host);
  guint n_of_directive = 0;

  for (guint i = 0; i < tokens->len; i++)
    {
      SwSpan token = g_array_index (tokens, SwSpan, i);
      const char *text = token.source->text + token.start;
      guint32 length = token.end - token.start;

      n_of_directive = length == 0 ? 0 : n_of_directive + (n_of_directive > 0 || *text == '#');
      if (length == 0)
        g_string_append_c (out, ';');
      else if (n_of_directive > 3)
        continue;
      else if (!is_word_part (*text))
        g_string_append_c (out, length > 1 ? '"' : *text);
      else
        g_string_append_printf (out, "%s%.*s",
                                out->len > 0 && is_word_part (out->str[out->len - 1]) ? " " : "",
                                (int) length, text);
    }
}

G_GNUC_PRINTF (3, 0)
static char *
dup_last (const char *text, gsize *offset, const char *format, va_list arguments)
{
  g_autofree char *pattern = g_strdup_vprintf (format, arguments);
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int start = -1;
  int end = -1;

  /* A name with bytes that are not ASCII may not compile, and is then found nowhere. */
  if (regex == NULL)
    return NULL;
  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    g_match_info_fetch_pos (match, MIN (g_regex_get_capture_count (regex), 1), &start, &end);
  if (start >= 0 && offset != NULL)
    *offset = (gsize) start;
  return start >= 0 ? g_strndup (text + start, (gsize) (end - start)) : NULL;
}

char *
sw_text_dup_last (const char *text, gsize *offset, const char *format, ...)
{
  va_list arguments;
  char *found;

  va_start (arguments, format);
  found = dup_last (text, offset, format, arguments);
  va_end (arguments);
  return found;
}

gboolean
sw_text_has (const char *text, const char *format, ...)
{
  g_autofree char *found = NULL;
  va_list arguments;

  va_start (arguments, format);
  found = dup_last (text, NULL, format, arguments);
  va_end (arguments);
  return found != NULL;
}

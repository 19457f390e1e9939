#include "engine/base/columns.h"

#include <string.h>

/* 2 for a wide character, 0 for a combining one. */
static guint
count_char_columns (gunichar character)
{
  if (character < 0x300)
    return 1;
  if (g_unichar_iszerowidth (character))
    return 0;
  return g_unichar_iswide (character) ? 2 : 1;
}

guint
sw_text_count_columns (const char *text, gssize length)
{
  const char *end = text + (length < 0 ? strlen (text) : (gsize) length);
  guint columns = 0;

  for (const char *at = text; at < end; at = g_utf8_next_char (at))
    columns += (guchar) *at < 0x80 ? 1 : count_char_columns (g_utf8_get_char (at));
  return columns;
}

void
sw_text_shorten (GString *text, guint columns)
{
  const char *at = text->str;
  guint used = 0;

  if (sw_text_count_columns (text->str, (gssize) text->len) <= columns)
    return;
  while ((used += count_char_columns (g_utf8_get_char (at))) < columns)
    at = g_utf8_next_char (at);
  g_string_truncate (text, at - text->str);
  g_string_append (text, "…");
}

#include "ui/model/run/spreadsheet.h"

#include <string.h>

/* A spreadsheet drops the quotes around a cell, and may drop spaces, before it looks. */
static gboolean
may_be_formula (const char *text)
{
  while (g_unichar_isspace (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);
  return *text != '\0' && g_utf8_strchr ("=+-@\"＝＋－＠", -1, g_utf8_get_char (text)) != NULL;
}

/* An import may split cells at commas and semicolons too. */
static gboolean
may_split_into_formula (const char *text)
{
  while ((text = strpbrk (text, ",;")) != NULL)
    if (may_be_formula (++text))
      return TRUE;
  return FALSE;
}

void
sw_append_cell (GString *out, const char *text, char terminator)
{
  gboolean is_number = g_ascii_string_to_signed (text, 10, G_MININT64, -1, NULL, NULL);
  g_autoptr (GString) cell = g_string_new (may_be_formula (text) && !is_number ? "'" : "");

  g_string_append (cell, text);
  if (may_split_into_formula (text))
    {
      g_string_replace (cell, "\"", "\"\"", 0);
      g_string_append_c (g_string_prepend_c (cell, '"'), '"');
    }
  g_string_append_c (g_string_append (out, cell->str), terminator);
}

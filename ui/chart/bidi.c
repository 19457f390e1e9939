#include "ui/chart/bidi.h"

#define LRM "\u200e"

/* The blocks that Unicode keeps for such scripts. */
static gboolean
is_right_to_left (gunichar c)
{
  return (c >= 0x590 && c <= 0x8ff) || (c >= 0xfb1d && c <= 0xfdff) || (c >= 0xfe70 && c <= 0xfefc)
         || (c >= 0x10800 && c <= 0x10fff) || (c >= 0x1e800 && c <= 0x1efff);
}

static gboolean
has_right_to_left (const char *text)
{
  for (; *text != '\0'; text = g_utf8_next_char (text))
    if ((guchar) *text >= 0x80 && is_right_to_left (g_utf8_get_char (text)))
      return TRUE;
  return FALSE;
}

void
sw_bidi_mark_names (GString *text, gsize start, const char *separator)
{
  if (!has_right_to_left (text->str + start))
    return;

  g_auto (GStrv) names = g_strsplit (text->str + start, separator != NULL ? separator : ",",
                                     separator != NULL ? 0 : 1);

  g_string_truncate (text, start);
  for (guint i = 0; names[i] != NULL; i++)
    g_string_append_printf (text, has_right_to_left (names[i]) ? "%s" LRM "%s" LRM : "%s%s",
                            i > 0 ? separator : "", names[i]);
}

void
sw_bidi_mark_characters (GString *text, gsize start, gboolean only_quoted)
{
  if (!has_right_to_left (text->str + start))
    return;

  g_autofree char *plain = g_strdup (text->str + start);

  g_string_truncate (text, start);
  for (const char *at = plain, *end; *at != '\0'; at = end)
    {
      gboolean is_quoted = *at == '\'' && is_right_to_left (g_utf8_get_char (at + 1))
                           && *g_utf8_next_char (at + 1) == '\'';
      gboolean is_marked = is_quoted || (!only_quoted && is_right_to_left (g_utf8_get_char (at)));

      end = g_utf8_offset_to_pointer (at, is_quoted ? 3 : 1);
      g_string_append_printf (text, is_marked ? LRM "%.*s" LRM : "%.*s", (int) (end - at), at);
    }
}

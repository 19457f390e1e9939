#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Each letter stands for the byte at the same index. The last three are read but never written. */
static const char letters[] = "0abtnvfre\\'\"?";
static const char meanings[] = "\0\a\b\t\n\v\f\r\033\\'\"?";
#define N_WRITTEN 10

GBytes *
sw_unescape (const char *text, GError **error)
{
  g_autoptr (GString) bytes = g_string_sized_new (strlen (text));

  for (const char *at = text; *at != '\0'; at++)
    {
      if (*at != '\\')
        {
          g_string_append_c (bytes, *at);
          continue;
        }

      const char *letter = at[1] != '\0' ? strchr (letters, at[1]) : NULL;

      if (letter != NULL)
        {
          g_string_append_c (bytes, meanings[letter - letters]);
          at++;
        }
      else if (at[1] == 'x' && g_ascii_isxdigit (at[2]) && g_ascii_isxdigit (at[3]))
        {
          g_string_append_c (
              bytes, (char) (g_ascii_xdigit_value (at[2]) << 4 | g_ascii_xdigit_value (at[3])));
          at += 3;
        }
      else
        {
          g_autofree char *before = g_utf8_make_valid (text, at - text);
          long column = g_utf8_strlen (before, -1) + 1;

          if (at[1] == 'x')
            g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("\\x at column %ld needs two hexadecimal digits"), column);
          else
            g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("unknown escape at column %ld; write \\\\ for a backslash"), column);
          return NULL;
        }
    }
  return g_string_free_to_bytes (g_steal_pointer (&bytes));
}

static void
append_escape (GString *out, guint8 byte)
{
  const char *meaning = memchr (meanings, byte, N_WRITTEN);

  if (meaning != NULL)
    g_string_append_printf (out, "\\%c", letters[meaning - meanings]);
  else
    g_string_append_printf (out, "\\x%02x", byte);
}

char *
sw_escape (const guint8 *bytes, gsize length)
{
  GString *out = g_string_sized_new (length);

  for (gsize i = 0; i < length; i++)
    if (g_ascii_isprint (bytes[i]) && bytes[i] != '\\')
      g_string_append_c (out, (char) bytes[i]);
    else
      append_escape (out, bytes[i]);
  return g_string_free (out, FALSE);
}

gboolean
sw_char_is_disruptive (gunichar c)
{
  return g_unichar_iscntrl (c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069)
         || c == 0xFFFE || c == 0xFFFF;
}

void
sw_append_printable (GString *out, const char *text, gssize length)
{
  const char *end = text + (length < 0 ? strlen (text) : (gsize) length);

  while (text < end)
    {
      if (g_ascii_isprint (*text))
        {
          g_string_append_c (out, *text++);
          continue;
        }

      gunichar c = g_utf8_get_char_validated (text, end - text);

      if (g_unichar_validate (c) && !sw_char_is_disruptive (c))
        {
          g_string_append_unichar (out, c);
          text = g_utf8_next_char (text);
        }
      else
        append_escape (out, (guint8) *text++);
    }
}

char *
sw_printable (const char *text, gssize length)
{
  GString *out = g_string_new (NULL);

  sw_append_printable (out, text, length);
  return g_string_free (out, FALSE);
}

void
sw_append_c_string (GString *out, const char *text)
{
  g_string_append_c (out, '"');
  for (const char *c = text; *c != '\0'; c++)
    if (!g_ascii_isprint (*c) || (*c == '?' && c[1] == '?'))
      g_string_append_printf (out, "\\%03o", (guchar) *c);
    else if (*c == '"' || *c == '\\')
      g_string_append_printf (out, "\\%c", *c);
    else
      g_string_append_c (out, *c);
  g_string_append_c (out, '"');
}

char *
sw_quote_argument (const char *text)
{
  g_autofree char *printable = sw_printable (text, -1);

  return strpbrk (printable, "()<>?*$!&|;'\"[]{}`#~ \\") != NULL ? g_shell_quote (printable)
                                                                 : g_steal_pointer (&printable);
}

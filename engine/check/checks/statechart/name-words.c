#include "engine/check/checks/statechart/name-words.h"

#include <string.h>

static gboolean
continues_word (gunichar last, gunichar next)
{
  if (g_unichar_isdigit (last))
    return g_unichar_isdigit (next);
  return g_unichar_isalpha (last) && g_unichar_isalpha (next)
         && !(g_unichar_islower (last) && g_unichar_isupper (next));
}

GStrv
sw_split_name (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *text = g_str_is_ascii (valid) ? g_steal_pointer (&valid)
                                                 : g_utf8_normalize (valid, -1, G_NORMALIZE_NFC);
  GPtrArray *words = g_ptr_array_new ();

  for (const char *start = text, *end; *start != '\0'; start = end)
    {
      gunichar last = g_utf8_get_char (start);

      for (end = g_utf8_next_char (start); continues_word (last, g_utf8_get_char (end));
           end = g_utf8_next_char (end))
        last = g_utf8_get_char (end);
      /* A hyphen parts two words, but it may also be a minus. */
      if (*start == '-' ? start == text || !g_unichar_isalpha (g_utf8_get_char (end))
                        : strchr (" _.()", *start) == NULL)
        g_ptr_array_add (words, g_utf8_casefold (start, end - start));
    }
  g_ptr_array_add (words, NULL);
  return (GStrv) g_ptr_array_free (words, FALSE);
}

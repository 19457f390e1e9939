#include "engine/base/spelling.h"

#include <string.h>

gboolean
sw_is_within_edits (const char *a, const char *b, guint edits)
{
  for (; *a != '\0' && g_ascii_tolower (*a) == g_ascii_tolower (*b); a++)
    b++;
  if (*a == '\0' || *b == '\0')
    return strlen (a) + strlen (b) <= edits;
  if (edits == 0)
    return FALSE;
  return sw_is_within_edits (a + 1, b, edits - 1) || sw_is_within_edits (a, b + 1, edits - 1)
         || sw_is_within_edits (a + 1, b + 1, edits - 1)
         || (a[0] == b[1] && a[1] == b[0] && sw_is_within_edits (a + 2, b + 2, edits - 1));
}

SwNearestName
sw_nearest_name_new (const char *word)
{
  /* One slip in every three letters, and two at most. */
  return (SwNearestName){ .word = word, .edits = 1 + (guint) MIN (strlen (word) / 3, 2) };
}

void
sw_nearest_name_offer (SwNearestName *nearest, const char *name)
{
  for (guint edits = 0; edits < nearest->edits; edits++)
    if (sw_is_within_edits (nearest->word, name, edits) && strcmp (nearest->word, name) != 0)
      *nearest = (SwNearestName){ nearest->word, name, edits };
}

/* Finds what the user may have meant by a misspelt word. */
#pragma once

#include <glib.h>

/* Whether at most this many insertions, deletions, changes and swaps turn a into b, in any letter
 * case. Its time is exponential in edits. */
gboolean sw_is_within_edits (const char *a, const char *b, guint edits);

/* The name most like a word, of those offered so far. The first of equals wins. */
typedef struct
{
  const char *word;
  const char *name; /* borrowed; NULL while none is near enough to be a slip */
  guint edits;      /* the next must need fewer */
} SwNearestName;

SwNearestName sw_nearest_name_new (const char *word);
void sw_nearest_name_offer (SwNearestName *nearest, const char *name);

/* Finds what the user may have meant by a misspelt word. */
#pragma once

#include <glib.h>

/* Whether at most this many insertions, deletions, changes and swaps turn a into b, in any letter
 * case. Its time is exponential in edits. */
gboolean sw_is_within_edits (const char *a, const char *b, guint edits);

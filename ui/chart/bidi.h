/* Keeps keys and names in the order of their label, which reads from the left. Unicode's
 * bidirectional algorithm would show two right-to-left neighbours, and what stands between them, as
 * one phrase from the right. Left-to-right marks around each prevent that, in any renderer.
 *
 * Each function changes the valid UTF-8 from the offset start on, and only if it has such text. */
#pragma once

#include <glib.h>

/* The text is one name, or several with the separator between them unless that is NULL. */
void sw_bidi_mark_names (GString *text, gsize start, const char *separator);
/* Marks each quoted character, and unless only_quoted each other one too, as in a regular
 * expression. */
void sw_bidi_mark_characters (GString *text, gsize start, gboolean only_quoted);

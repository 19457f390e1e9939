/* What typing or pasting some text puts into each form of the input. The caller frees each result.
 *
 * Raw text that has no CR gets the editor's line ends, and any other stays as it is. */
#pragma once

#include "ui/model/input/input-editor.h"

/* For lines or hex, whichever is on show, in place of some of its characters. Pasted hex is laid
 * out afresh. NULL if the result would be past the limit. */
char *sw_insertion_for_editor (SwInputEditor *editor, SwOffsets replaced, const char *text,
                               GError **error);
/* For the one-line field; NULL if the text goes in as it is. Several lines are raw text, and set
 * is_raw. One line keeps its escapes. In a list of keys, commas take the place of line ends. */
char *sw_insertion_for_field (SwInputEditor *editor, const char *text, gboolean *is_raw);
/* The other way: what to copy for some characters of the lines. That is their own text, unless a
 * clipboard cannot hold it; then the stand-ins stay, for a paste within Statewalk. */
char *sw_lines_dup_for_clipboard (const char *text);

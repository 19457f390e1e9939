/* Users' names and text, as they may stand in C. */
#pragma once

#include <glib.h>

/* Whether a name is an identifier that a parser can have for its struct, its header and the start
 * of its functions' names. */
gboolean sw_c_check_parser_name (const char *name, GError **error);

/* The rest of an identifier, for any name: '_' for ASCII that cannot be in one, and xHH for each
 * other byte. The caller frees it. */
char *sw_c_dup_identifier (const char *name);
/* The start of a text as one line of ASCII that cannot end or open a comment. */
void sw_c_append_comment_text (GString *out, const char *text, gsize length);

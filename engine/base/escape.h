/* Bytes as people type and read them. */
#pragma once

#include <gio/gio.h>

/* Reads C's one-letter escapes, \e, \0 and \xHH. Any other escape is an error that gives its
 * column. */
GBytes *sw_unescape (const char *text, GError **error);
/* The reverse, in printable ASCII. The caller frees the result. */
char *sw_escape (const guint8 *bytes, gsize length);

/* A control character, or one that breaks a line, reorders the text around it, or is not allowed in
 * XML. None lies above U+FFFF. */
gboolean sw_char_is_disruptive (gunichar c);
/* Appends a user's text as valid UTF-8 that a terminal or a label shows as it is: control
 * characters and bytes that are not UTF-8 become escapes, and nothing else changes. A negative
 * length means up to the NUL. */
void sw_append_printable (GString *out, const char *text, gssize length);
/* The same, as a new string. */
char *sw_printable (const char *text, gssize length);

/* Appends text as a C string literal in ASCII, with its quotes and with no trigraph. */
void sw_append_c_string (GString *out, const char *text);

/* Printable text as one word for a shell, in quotes only if it needs them. The caller frees it. */
char *sw_quote_argument (const char *text);

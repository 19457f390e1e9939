/* A file's bytes as text that can be edited, and the way back to exactly those bytes.
 *
 * A file that is not UTF-8 is shown a byte to a character, as Latin-1, with a picture for NUL. Line
 * ends stay in the text as they are. */
#pragma once

#include <glib.h>

typedef struct
{
  gboolean has_bom;
  gboolean is_utf8;
  gboolean uses_crlf; /* the first line ends so, and new lines should too */
} SwTextForm;

/* Converts between offsets in the bytes and offsets in the characters of one text. */
typedef struct SwTextIndex SwTextIndex;

/* Sets form. The caller frees the text. */
char *sw_text_decode (const char *bytes, gsize length, SwTextForm *form);
/* The same, as if the bytes were not UTF-8. */
char *sw_text_decode_bytewise (const char *bytes, gsize length, SwTextForm *form);
/* The reverse. A character that the form lacks is written as UTF-8. Sets index, which the caller
 * frees along with the result. */
GString *sw_text_encode (const char *text, const SwTextForm *form, SwTextIndex **index);

/* The character that holds the byte. */
guint sw_text_index_find_character (const SwTextIndex *index, guint byte);
/* The first byte of the character. */
guint sw_text_index_find_byte (const SwTextIndex *index, guint character);
void sw_text_index_free (SwTextIndex *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwTextIndex, sw_text_index_free)

/* Any bytes as lines of raw text, and the way back to exactly those bytes.
 *
 * LF, CRLF, tabs and visible UTF-8 are themselves. Every other byte is a *stand-in*: a character of
 * the last private-use plane, over which the editor paints the byte's value. That is so for a lone
 * CR, NUL, a BOM, invalid UTF-8, and the bytes of a character that is itself a stand-in. */
#pragma once

#include "ui/model/bytes/byte-text.h"

typedef enum
{
  SW_LINE_ENDS_NONE,
  SW_LINE_ENDS_LF,
  SW_LINE_ENDS_CRLF,
  SW_LINE_ENDS_MIXED = SW_LINE_ENDS_LF | SW_LINE_ENDS_CRLF,
} SwLineEnds;

/* The caller frees each result. */
char *sw_lines_write (GBytes *bytes);
SwByteText sw_lines_read (const char *text);
/* The same bytes with the escapes of --input. Visible UTF-8 stays as it is. */
char *sw_lines_escape (GBytes *bytes);
gboolean sw_char_is_stand_in (gunichar c);

SwLineEnds sw_line_ends_find (GBytes *bytes);
/* Makes each line end LF, or each CRLF. A lone CR ends no line. */
GBytes *sw_line_ends_convert (GBytes *bytes, SwLineEnds ends);

/* Text on a fixed pitch. Its size follows from its characters alone, so a chart is laid out the
 * same on every system and with no font loaded; the pens make each line fit its room. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/columns.h"
#include "ui/chart/palette.h"

/* The width of a column in ordinary text and in small print. Whole numbers keep glyphs evenly
 * spaced where cairo rounds them to pixels. */
#define SW_PITCH 8.0
#define SW_SMALL_PITCH 7.0
#define SW_LINE_HEIGHT 17.0
/* A column's share of the font size, in the common monospace fonts. */
#define SW_PITCH_PER_EM 0.602

/* One line of printable UTF-8. */
typedef struct
{
  const char *text;
  const guint8 *inks; /* an SwInk for each byte, or NULL to leave that to the style */
  guint columns;
} SwLine;

typedef struct
{
  SwInk ink; /* SW_INK_NONE: the line's own */
  double pitch;
  gboolean is_bold;
} SwTextStyle;

/* Borrows text. */
static inline SwLine
sw_line_from_text (const char *text)
{
  return (SwLine){ text, NULL, sw_text_count_columns (text, -1) };
}

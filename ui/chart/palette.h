/* The colours of charts and tapes, by what they mean. */
#pragma once

#include <glib.h>

#define SW_N_TINTS 6

typedef enum
{
  SW_INK_NONE, /* nothing is drawn */
  SW_INK_PAPER,
  SW_INK_SURFACE, /* inside a state or a cell */
  SW_INK_CARD,    /* behind a label */
  SW_INK_RULE,    /* hairlines */
  SW_INK_LINE,    /* edges */
  SW_INK_OUTLINE, /* states */
  SW_INK_TEXT,
  SW_INK_FAINT, /* punctuation, indices */
  SW_INK_ACTION,
  SW_INK_JUMP,
  SW_INK_CURRENT,
  SW_INK_ON_CURRENT, /* text on any strong colour */
  SW_INK_PATH,
  SW_INK_PATH_FILL,
  SW_INK_SELECTED,
  SW_INK_LIT,
  SW_INK_GOOD,
  SW_INK_GOOD_FILL,
  SW_INK_WARNING,
  SW_INK_WARNING_FILL,
  SW_INK_BAD,
  SW_INK_BAD_FILL,
  SW_INK_BOX, /* a closed rule */
  SW_INK_BOX_OUTLINE,
  SW_INK_FRAME, /* an open one, at every other depth */
  SW_INK_FRAME_OUTLINE,
  SW_INK_CURRENT_FRAME, /* one that the run is in */
  SW_INK_TINT,          /* the first of SW_N_TINTS backgrounds for rules */
  SW_N_INKS = SW_INK_TINT + SW_N_TINTS
} SwInk;

typedef enum
{
  SW_DASH_NONE,
  SW_DASH_DASHED,
  SW_DASH_DOTTED,
} SwDash;

typedef struct
{
  SwInk fill;
  SwInk stroke;
  double width;
  SwDash dash;
} SwPaint;

typedef struct
{
  guint32 colors[SW_N_INKS]; /* 0xRRGGBB */
  double line_scale;         /* high contrast draws thicker lines */
} SwPalette;

/* The result is static. */
const SwPalette *sw_palette_get (gboolean dark, gboolean high_contrast);

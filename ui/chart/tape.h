/* The tape: a row of the input's cells under their indices, with the cursor, and beneath it the
 * rules, tokens and marks of the run. */
#pragma once

#include "ui/chart/overlay.h"
#include "ui/chart/palette.h"

#include <cairo.h>

typedef struct SwTimeline SwTimeline;

typedef struct
{
  SwTimeline *timeline;
  guint64 position; /* the cursor stands where the run is before this step */
  double first;     /* the cell at the left edge; a fraction scrolls smoothly */
  double width;     /* of the view */
  double scale;     /* the text size: 1 is normal */
  gboolean is_hex;
} SwTape;

/* All cells of a tape are equally wide, and its height does not change as it scrolls or steps. */
double sw_tape_get_cell_width (const SwTape *tape);
double sw_tape_get_height (const SwTape *tape);
/* The offset of the cell at x. One past the input is the end's own cell. FALSE beyond that. */
gboolean sw_tape_pick (const SwTape *tape, double x, guint64 *offset);
/* Fills (0, 0, width, height), background included. */
void sw_tape_paint (const SwTape *tape, cairo_t *cr, const SwPalette *palette);

/* The tint of a rule of the machine, so that other views can match the tape. */
SwInk sw_rule_get_tint (const SwMachine *machine, guint32 rule);

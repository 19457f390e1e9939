/* How each part of a chart looks under an overlay. Every mark changes a shape or a stroke as well
 * as a colour. */
#pragma once

#include "ui/chart/model.h"
#include "ui/chart/overlay.h"
#include "ui/chart/paint/pen.h"

/* An overlay's SwChartMark flags, and these. */
typedef guint SwLook;

#define SW_LOOK_CURRENT (1u << 8) /* the current state, or the edge or jump just taken */
#define SW_LOOK_FAILED (1u << 9)

/* The overlay may be NULL. */
SwLook sw_look_of_state (const SwOverlay *overlay, guint32 state);
SwLook sw_look_of_edge (const SwOverlay *overlay, guint32 edge);
SwLook sw_look_of_eof (const SwOverlay *overlay, guint32 state);
/* Of all that the row holds, folded states too. */
SwLook sw_look_of_row (const SwOverlay *overlay, const SwMachine *machine, const SwRow *row);
SwLook sw_look_of_link (const SwOverlay *overlay, const SwMachine *machine, const SwLink *link);

SwPaint sw_look_get_state_paint (SwLook look);
SwPaint sw_look_get_card_paint (SwLook look);
SwPaint sw_look_get_line_paint (SwLook look, gboolean is_jump);

/* What goes under and over a state or a row: a highlight, and a frame and badges. */
void sw_look_draw_under (SwPen *pen, SwLook look, SwRect rect, double radius);
void sw_look_draw_over (SwPen *pen, SwLook look, SwRect rect, double radius);

/* Paints all of the lines or the hex but their text: tints, line ends, stand-ins, the gutter, p and
 * the rejected byte. Only the bytes in view cost time, and nothing makes the view lay out again. */
#pragma once

#include "ui/model/input/input-marks.h"
#include "ui/model/workspace.h"

#include <gtk/gtk.h>

/* The view shows the editor's text. All places are in its buffer's coordinates. */
typedef struct
{
  GtkTextView *view;
  SwWorkspace *workspace;
  SwInputMarks *marks;
} SwInputPainter;

/* Under the text. */
void sw_input_painter_paint (const SwInputPainter *self, GtkSnapshot *snapshot);
/* For the gutter, the line ends and the stand-ins, at the present size of text. */
void sw_input_painter_make_room (const SwInputPainter *self);
/* The cell of a byte, or of the one that would come after the last. */
graphene_rect_t sw_input_painter_locate (const SwInputPainter *self, guint byte);
/* The byte at a point, or else the next one. */
guint sw_input_painter_pick (const SwInputPainter *self, int x, int y);

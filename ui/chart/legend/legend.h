/* What the shapes of each view mean. Each picture is a part of that view's own scene of a tiny
 * grammar, with the overlay of a real run, so a legend changes whenever the charts do. */
#pragma once

#include "ui/chart/layout/layout.h"
#include "ui/chart/legend/samples.h"
#include "ui/chart/paint/pen.h"
#include "ui/chart/scene.h"

typedef struct
{
  /* Both are translated and static. The title says what is seen, so the two need no picture. */
  const char *title;
  const char *meaning;
  SwScene *scene;
  SwHighlights *highlights;
  SwRect area; /* the part of the scene that is not empty */
} SwLegendEntry;

/* An array of SwLegendEntry, which owns them. solve is called with data. Any thread may do this. */
GArray *sw_legend_new (SwLegendKind kind, SwLayoutSolver solve, gpointer data, GError **error);
/* With the corner of its area at (0, 0). */
void sw_legend_entry_draw (const SwLegendEntry *entry, SwPen *pen);

/* The stages of placement.h. All of them work as if the layers were columns. */
#pragma once

#include "ui/chart/modes/placement.h"

typedef struct
{
  guint32 column;
  SwRect *rect; /* a box or a label; NULL where an arrow only passes */
  double y;     /* of its middle */
} SwMapSlot;

typedef struct
{
  SwMapPlacement *placement;
  guint32 *parts;              /* by box: one box of its connected component */
  SW_VECTOR (SwMapSlot) slots; /* first those of the boxes. No two parts share a column. */
  SwIndices first_slots;       /* by arrow, and one more: its slots, from its source on */
  guint32 n_columns;
} SwMapLayers;

/* layers.c: appends a box for each slot to the layout, and their edges. */
SwMapLayers sw_map_layers_plan (SwMapPlacement *placement, SwLayout *layout);
void sw_map_layers_clear (SwMapLayers *layers);

/* arrows.c: from the heights of the slots, places the boxes and labels, and draws the arrows. */
void sw_map_layers_route (const SwMapLayers *layers, SwArena *arena);

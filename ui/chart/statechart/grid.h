/* One frame in one flow, as layers of *slots*. Each node, each group of labels and each passing
 * line has a slot of its own, and lines bend only between layers, so nothing can touch.
 *
 * Here x runs across the flow and y along it. */
#pragma once

#include "ui/chart/statechart/nested.h"

typedef struct
{
  SwNestedNode *node; /* NULL for a link's */
  guint32 layer;
  double before; /* how far it reaches from x, with no space around it */
  double after;
  double length; /* along the flow */
  double x;
} SwSlot;

/* The slots of one link, with one in each layer from its first to its last. */
typedef struct
{
  SwIndices slots;
  guint32 label;   /* the one that has its labels, or SW_NONE */
  double ports[2]; /* the x of its two ends */
  double through;  /* and that at which it passes under its labels */
} SwTrack;

typedef struct
{
  SwNestedNode *frame;
  SwFlow flow;
  guint32 n_layers;
  SW_VECTOR (SwSlot) slots; /* first the frame's children */
  SwTrack *tracks;          /* by link */
  guint32 first_box;        /* its slots are those of the layout from here on */
} SwSlotGrid;

/* grid.c: adds the slots to a layout. The frame's children must have their sizes. */
SwSlotGrid sw_slot_grid_plan (SwNestedNode *frame, SwFlow flow, SwLayout *layout);
/* Gives each slot its x from the layout's solution, from 0 on. Returns the width of them all. */
double sw_slot_grid_place (SwSlotGrid *grid, const double *solution);
void sw_slot_grid_clear (SwSlotGrid *grid);
/* Where a link passes the border of the frame at one of its ends, from that frame's corner. */
double sw_link_get_crossing (const SwNestedLink *link, guint side, SwFlow flow);

/* ports.c: spreads the ends of the links over the sides of their nodes, to keep them straight. */
void sw_slot_grid_choose_ports (SwSlotGrid *grid);
/* Where a link then is in one of its slots, counting from its first. */
double sw_track_get_x (const SwSlotGrid *grid, const SwTrack *track, guint32 i);

/* route.c: places the frame's children and routes its links, with the slots this far from its
 * corner. Returns the length that they take. */
double sw_slot_grid_route (const SwSlotGrid *grid, SwPoint origin, SwArena *arena);

/* tiles.c: places the regions of a frame that is tiled, from (0, 0). Returns the size that they
 * take, which is at least this wide. Unlike the rest, this is in the scene's own x and y. */
SwPoint sw_frame_tile (SwNestedNode *frame, SwFlow flow, double min_width);
/* How badly a size suits a room with this ratio of width to height. */
double sw_measure_misfit (SwPoint size, double aspect);
/* Gives a node its size and its own flow for one flow of its parent. */
void sw_node_choose_size (SwNestedNode *node, SwFlow flow, double aspect);

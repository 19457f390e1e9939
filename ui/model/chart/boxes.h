/* Finds the way among the boxes of a Rules scene, for the camera and the keyboard. */
#pragma once

#include "ui/chart/scene.h"

/* Where a box is taken hold of: all of a small one, and the top left of a frame. FALSE if the scene
 * has no such box. */
gboolean sw_boxes_locate (const SwScene *scene, guint32 box, SwRect *handle);
/* The whole of a box. For an open mode, that is its list rather than its box on the map. */
gboolean sw_boxes_locate_contents (const SwScene *scene, guint32 box, SwRect *outline);
gboolean sw_boxes_has_closed (const SwScene *scene);
/* Of the boxes that show some uses, the first that lies in an area, or else the nearest to it.
 * SW_NONE if none shows any. */
guint32 sw_boxes_find_nearest (const SwScene *scene, const SwIndices *uses, SwRect area);
/* A rectangle around a box's handle and as many of those that show some uses as fit a size. */
SwRect sw_boxes_gather (const SwScene *scene, SwRect handle, const SwIndices *uses, SwRect size);

/* Left and right go through all boxes in the order of the grammar, and up and down to the nearest
 * that way. From SW_NONE, it gives the first. SW_NONE if there is none. */
guint32 sw_boxes_find_neighbour (const SwScene *scene, guint32 box, SwPoint direction);

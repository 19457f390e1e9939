/* Which part of a scene a view shows, and the arithmetic of panning, zooming and following. */
#pragma once

#include "ui/chart/paint/canvas.h"

/* Each keeps some of the scene, whose bounds it is given, in view. */

/* Centres all of it, at no more than max_zoom. */
void sw_camera_fit (SwViewport *view, SwRect bounds, double max_zoom);
/* The point of the view under the anchor stays there. */
void sw_camera_zoom (SwViewport *view, SwRect bounds, double zoom, SwPoint anchor);
/* Puts a point of the scene at a point of the view. */
void sw_camera_place (SwViewport *view, SwRect bounds, SwPoint in_scene, SwPoint in_view);
/* Centres the target, but shows no more blank than it must. */
void sw_camera_centre (SwViewport *view, SwRect bounds, SwRect target);
/* Leaves the view alone if the target is well inside it. Otherwise centres the target on the axes
 * where it is not, so that the next few steps need no move. */
void sw_camera_follow (SwViewport *view, SwRect bounds, SwRect target);

SwPoint sw_camera_to_scene (const SwViewport *view, SwPoint point);
SwPoint sw_camera_to_view (const SwViewport *view, SwPoint point);
/* In the scene's coordinates. */
SwRect sw_camera_get_visible (const SwViewport *view);

#include "ui/model/chart/camera.h"

#include <math.h>

#define MAX_ZOOM 4.0
#define MIN_ZOOM 0.2       /* unless the whole scene needs less */
#define KEPT_IN_VIEW 80    /* pixels of the scene that a pan cannot push out */
#define FOLLOW_MARGIN 0.12 /* of the view */

static double
get_fitting_zoom (const SwViewport *view, SwRect bounds)
{
  return MIN (MAX (view->width, 1) / MAX (bounds.width, 1),
              MAX (view->height, 1) / MAX (bounds.height, 1));
}

/* On whole pixels, so that the canvas can reuse what it has painted. */
static double
restrain (double origin, double scene_size, double view_size, double zoom)
{
  double kept = MIN (KEPT_IN_VIEW, scene_size * zoom);
  return round (CLAMP (origin * zoom, kept - view_size, scene_size * zoom - kept)) / zoom;
}

void
sw_camera_place (SwViewport *view, SwRect bounds, SwPoint in_scene, SwPoint in_view)
{
  double zoom = view->zoom;
  view->origin.x = restrain (in_scene.x - in_view.x / zoom, bounds.width, view->width, zoom);
  view->origin.y = restrain (in_scene.y - in_view.y / zoom, bounds.height, view->height, zoom);
}

void
sw_camera_fit (SwViewport *view, SwRect bounds, double max_zoom)
{
  view->zoom = MIN (get_fitting_zoom (view, bounds), max_zoom);
  sw_camera_place (view, bounds, sw_rect_get_center (bounds),
                   (SwPoint){ view->width / 2.0, view->height / 2.0 });
}

void
sw_camera_zoom (SwViewport *view, SwRect bounds, double zoom, SwPoint anchor)
{
  SwPoint in_scene = sw_camera_to_scene (view, anchor);
  double least = MIN (MIN_ZOOM, get_fitting_zoom (view, bounds));

  view->zoom = CLAMP (zoom, least, MAX_ZOOM);
  sw_camera_place (view, bounds, in_scene, anchor);
}

/* Both work along one axis, in the scene's coordinates. */
static double
centre (double visible, double scene_size, double start, double size)
{
  double margin = visible * FOLLOW_MARGIN;

  if (scene_size <= visible)
    return (scene_size - visible) / 2;
  return CLAMP (start + size / 2 - visible / 2, MIN (0, start - margin),
                MAX (scene_size, start + size + 2 * margin) - visible);
}

static double
follow (double origin, double visible, double scene_size, double start, double size)
{
  double margin = CLAMP ((visible - size) / 2, 0, visible * FOLLOW_MARGIN);

  if (MAX (start - margin, 0) >= origin
      && MIN (start + size + margin, scene_size) <= origin + visible)
    return origin;
  return centre (visible, scene_size, start, size);
}

void
sw_camera_centre (SwViewport *view, SwRect bounds, SwRect target)
{
  SwRect visible = sw_camera_get_visible (view);
  SwPoint origin = {
    centre (visible.width, bounds.width, target.x, target.width),
    centre (visible.height, bounds.height, target.y, target.height),
  };

  sw_camera_place (view, bounds, origin, (SwPoint){ 0, 0 });
}

void
sw_camera_follow (SwViewport *view, SwRect bounds, SwRect target)
{
  SwRect visible = sw_camera_get_visible (view);
  SwPoint origin = {
    follow (visible.x, visible.width, bounds.width, target.x, target.width),
    follow (visible.y, visible.height, bounds.height, target.y, target.height),
  };

  sw_camera_place (view, bounds, origin, (SwPoint){ 0, 0 });
}

SwPoint
sw_camera_to_scene (const SwViewport *view, SwPoint point)
{
  return (SwPoint){ view->origin.x + point.x / view->zoom, view->origin.y + point.y / view->zoom };
}

SwPoint
sw_camera_to_view (const SwViewport *view, SwPoint point)
{
  return (SwPoint){ (point.x - view->origin.x) * view->zoom,
                    (point.y - view->origin.y) * view->zoom };
}

SwRect
sw_camera_get_visible (const SwViewport *view)
{
  return (SwRect){ view->origin.x, view->origin.y, view->width / view->zoom,
                   view->height / view->zoom };
}

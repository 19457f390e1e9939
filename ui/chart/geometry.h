/* Points and rectangles, in pixels at zoom 1, with y pointing down. */
#pragma once

#include <glib.h>

typedef struct
{
  double x;
  double y;
} SwPoint;

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} SwRect;

static inline SwPoint
sw_point_move (SwPoint from, SwPoint direction, double distance)
{
  return (SwPoint){ from.x + direction.x * distance, from.y + direction.y * distance };
}

static inline SwPoint
sw_rect_get_center (SwRect rect)
{
  return (SwPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

static inline SwRect
sw_rect_around (SwPoint center, double width, double height)
{
  return (SwRect){ center.x - width / 2, center.y - height / 2, width, height };
}

static inline SwRect
sw_rect_grow (SwRect rect, double margin)
{
  return (SwRect){ rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                   rect.height + 2 * margin };
}

static inline SwRect
sw_rect_union (SwRect a, SwRect b)
{
  double x = MIN (a.x, b.x);
  double y = MIN (a.y, b.y);

  return (SwRect){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                   MAX (a.y + a.height, b.y + b.height) - y };
}

/* Sharing a border counts. */
static inline gboolean
sw_rect_touches (SwRect a, SwRect b)
{
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height
         && b.y <= a.y + a.height;
}

static inline gboolean
sw_rect_contains (SwRect rect, SwPoint point)
{
  return sw_rect_touches (rect, (SwRect){ point.x, point.y, 0, 0 });
}

static inline gboolean
sw_rect_covers (SwRect rect, SwRect inner)
{
  return sw_rect_contains (rect, (SwPoint){ inner.x, inner.y })
         && sw_rect_contains (rect, (SwPoint){ inner.x + inner.width, inner.y + inner.height });
}

/* The smallest rectangle around one or more points. */
static inline SwRect
sw_rect_enclose (const SwPoint *points, guint n_points)
{
  SwRect rect = { points[0].x, points[0].y, 0, 0 };

  for (guint i = 1; i < n_points; i++)
    rect = sw_rect_union (rect, (SwRect){ points[i].x, points[i].y, 0, 0 });
  return rect;
}

/* On a cubic Bézier segment, for t from 0 to 1. */
static inline SwPoint
sw_curve_get_point (const SwPoint segment[4], double t)
{
  double s = 1 - t;
  double weights[] = { s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t };
  SwPoint point = { 0, 0 };

  for (guint i = 0; i < 4; i++)
    {
      point.x += weights[i] * segment[i].x;
      point.y += weights[i] * segment[i].y;
    }
  return point;
}

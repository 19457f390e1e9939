/* Paints a scene on a screen, frame after frame.
 *
 * It keeps the last frame and paints only what a pan uncovers or a change of overlay touches, with
 * less detail when zoomed far out. Each widget has its own, the overview map too. It belongs to one
 * thread. */
#pragma once

#include "ui/chart/palette.h"
#include "ui/chart/scene.h"

#include <cairo.h>

typedef struct SwCanvas SwCanvas;

/* The scene's point (x, y) appears at ((x - origin.x) * zoom, (y - origin.y) * zoom). */
typedef struct
{
  SwPoint origin;
  double zoom;
  int width; /* of the view */
  int height;
  double device_scale; /* 2 on a high-density screen */
} SwViewport;

SwCanvas *sw_canvas_new (void);
void sw_canvas_free (SwCanvas *canvas);

/* Fills (0, 0, width, height), background included. It notices for itself what has changed since
 * the last call. An overlay that is NULL, or of another machine, is not shown. */
void sw_canvas_paint (SwCanvas *canvas, cairo_t *cr, SwScene *scene, const SwOverlay *overlay,
                      const SwPalette *palette, const SwViewport *viewport);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwCanvas, sw_canvas_free)

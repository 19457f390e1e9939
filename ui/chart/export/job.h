/* What to export, and the formats that it can take. */
#pragma once

#include "engine/run/timeline/timeline.h"
#include "ui/chart/overlay.h"
#include "ui/chart/palette.h"
#include "ui/chart/scene.h"

typedef enum
{
  SW_FORMAT_PNG,
  SW_FORMAT_SVG,
  SW_FORMAT_PDF,
  SW_FORMAT_DOT,
} SwFormat;

typedef struct
{
  SwScene *scene;
  const SwOverlay *marks; /* such as coverage, or NULL; the run's own are added to them */
  SwTimeline *timeline;   /* NULL for the chart alone */
  guint64 position;       /* past the end means the end */
  gboolean all_positions; /* a PDF page or a numbered file for each */
  gboolean replaces_any;  /* the user has agreed to lose the files that have those numbers */
  gboolean is_hex;
  const SwPalette *palette; /* NULL is the light one */
  double scale;             /* a PNG's pixels for each of the scene's; 0 is the default */
  const char *caption;      /* a line under the chart, or NULL */
  const SwLimits *limits;
  const GPtrArray *inputs; /* paths never to write over, besides the sources; or NULL */
} SwExport;

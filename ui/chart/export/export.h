/* Writes a scene, with or without a run, as PNG, SVG, PDF or DOT.
 *
 * Any thread may export. */
#pragma once

#include "engine/run/timeline/timeline.h"
#include "ui/chart/overlay.h"
#include "ui/chart/paint/palette.h"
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

/* From the extension, in any letter case. */
gboolean sw_format_from_path (const char *path, SwFormat *format, GError **error);

/* The files that writing to path gives: that one, or the numbered ones. The list owns them. */
GPtrArray *sw_export_list_paths (const SwExport *job, const char *path, GCancellable *cancellable,
                                 GError **error);
/* Writes each file whole or not at all, and none if a numbered one would replace a file that is not
 * from such an export. */
gboolean sw_export_write (const SwExport *job, const char *path, GCancellable *cancellable,
                          GError **error);
/* One position in memory, as for the clipboard. */
GBytes *sw_export_render (const SwExport *job, SwFormat format, GError **error);

/* Exports a window's chart, as `statewalk export` does. */
#pragma once

#include "ui/chart/export/export.h"
#include "ui/window/window.h"

typedef enum
{
  SW_EXPORT_CHART,
  SW_EXPORT_STEP, /* with the tape, at the current position */
  SW_EXPORT_WALK, /* every position */
} SwExportKind;

/* Whether the chart and the run are both there, and of the same machine. */
gboolean sw_exporting_is_possible (SwWindow *window);
/* Asks for a file, then does the next. */
void sw_exporting_ask (SwWindow *window, SwExportKind kind);
/* Puts this step's picture on the clipboard, as PNG and as SVG. */
void sw_exporting_copy (SwWindow *window);
/* Writes in the background, in the format of the path's extension, and tells the user the result.
 * It asks before numbered files replace any that are there. */
void sw_exporting_write (SwWindow *window, SwExportKind kind, const char *path);
/* If an export is running, asks whether to stop it and close the window, and returns TRUE. */
gboolean sw_exporting_ask_before_closing (SwWindow *window);

/* Exports a workspace's chart, as `statewalk export` does. */
#pragma once

#include "ui/model/workspace.h"
#include "ui/window/run/tape-strip.h"

#include <adwaita.h>

typedef enum
{
  SW_EXPORT_CHART,
  SW_EXPORT_STEP, /* with the tape, at the current position */
  SW_EXPORT_WALK, /* every position */
} SwExportKind;

typedef struct SwExporter SwExporter;

/* It shows its progress in the overlay, and draws the tape in hex if the strip does. */
SwExporter *sw_exporter_new (SwWorkspace *workspace, AdwToastOverlay *toasts, SwTapeStrip *tape);
/* Stops all of its exports. */
void sw_exporter_free (SwExporter *self);

/* Asks for a file, then does the next. The parameter is "chart", "step" or "walk". */
void sw_exporter_ask (SwExporter *self, GVariant *parameter);
/* Writes in the background, in the format of the path's extension, and tells the user the result.
 * It asks before numbered files replace any that are there. */
void sw_exporter_write (SwExporter *self, SwExportKind kind, const char *path);
/* Puts this step's picture on the clipboard, as PNG and as SVG. */
void sw_exporter_copy (SwExporter *self);
/* If an export is running, asks whether to stop it and close the window, and returns TRUE. */
gboolean sw_exporter_ask_before_closing (SwExporter *self);

/* All that one window shows: the models of one open file, tied together.
 *
 * Each model that it returns lives as long as it does. Its owner calls g_object_run_dispose() to
 * end all background work.
 *
 * Signals:
 *   "opened"           the project has its main document
 *   "overlay-changed"  the chart needs painting
 *   "message" (const char *)   a short sentence for the user, not markup */
#pragma once

#include "engine/search/witness.h"
#include "ui/chart/overlay.h"
#include "ui/model/chart/scenes.h"
#include "ui/model/run/debugger.h"
#include "ui/model/run/selection.h"
#include "ui/model/source/source-marks.h"

#define SW_TYPE_WORKSPACE (sw_workspace_get_type ())
G_DECLARE_FINAL_TYPE (SwWorkspace, sw_workspace, SW, WORKSPACE, GObject)

/* The limits must outlive it and its workers. */
SwWorkspace *sw_workspace_new (const SwLimits *limits);
/* Makes the document the main file, once. */
void sw_workspace_open (SwWorkspace *self, SwDocument *document);

SwProject *sw_workspace_get_project (SwWorkspace *self);
SwRunner *sw_workspace_get_runner (SwWorkspace *self);
SwDebugger *sw_workspace_get_debugger (SwWorkspace *self);
SwBreakpoints *sw_workspace_get_breakpoints (SwWorkspace *self);
SwScenes *sw_workspace_get_scenes (SwWorkspace *self);
SwSelection *sw_workspace_get_selection (SwWorkspace *self);
SwSourceMarks *sw_workspace_get_source_marks (SwWorkspace *self);

/* For the project's machine, or NULL. A new machine brings a new overlay with no marks, before any
 * other handler of "machine-changed" runs. Whoever writes marks on it then calls the next. */
SwOverlay *sw_workspace_get_overlay (SwWorkspace *self);
void sw_workspace_overlay_changed (SwWorkspace *self);

/* Whether the runner is of the project's machine, which for a moment after a compile it is not. */
gboolean sw_workspace_is_run_current (SwWorkspace *self);
/* Whether nothing is being compiled, laid out, scanned or searched for. */
gboolean sw_workspace_is_idle (SwWorkspace *self);

/* Makes a witness of the project's machine the input, with its answers, and goes to a position. */
void sw_workspace_load_witness (SwWorkspace *self, const SwWitness *witness, guint64 position);
/* Reveals a place, and lights it up until the selection changes. */
void sw_workspace_point_at (SwWorkspace *self, SwSpan span);
void sw_workspace_show_message (SwWorkspace *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

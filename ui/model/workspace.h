/* All that one window shows: the models of one open file, tied together.
 *
 * Its owner calls g_object_run_dispose() to end all background work.
 *
 * Signals:
 *   "opened"           the project has its main document
 *   "overlay-changed"  the chart needs painting
 *   "message" (const char *)   a short sentence for the user, not markup */
#pragma once

#include "engine/search/witness.h"
#include "ui/chart/overlay.h"
#include "ui/model/assist/assistant.h"
#include "ui/model/chart/scenes.h"
#include "ui/model/input/input-editor.h"
#include "ui/model/run/debugger.h"
#include "ui/model/run/host-files.h"
#include "ui/model/run/run-parser.h"
#include "ui/model/run/selection.h"
#include "ui/model/source/source-marks.h"
#include "ui/model/tree/pointed-node.h"

#define SW_TYPE_WORKSPACE (sw_workspace_get_type ())
G_DECLARE_FINAL_TYPE (SwWorkspace, sw_workspace, SW, WORKSPACE, GObject)

/* Only the workspace sets these. Each model lives as long as it does. */
struct _SwWorkspace
{
  GObject parent_instance;

  SwProject *project;
  SwAssistant *assistant;
  SwRunner *runner;
  SwInputEditor *input_editor;
  SwHostFiles *host_files;
  SwBreakpoints *breakpoints;
  SwDebugger *debugger;
  SwRunParser *run_parser;

  SwScenes *scenes;
  SwSelection *selection;
  SwPointedNode *pointed_node;
  SwSourceMarks *source_marks;
  /* For the project's machine, or NULL. A new machine brings a new overlay with no marks, before
   * any other handler of "machine-changed" runs. */
  SwOverlay *overlay;
};

/* The limits must outlive it and its workers. */
SwWorkspace *sw_workspace_new (const SwLimits *limits);
/* Makes the document the main file, once. */
void sw_workspace_open (SwWorkspace *self, SwDocument *document);

/* Whoever writes marks on the overlay then calls this. */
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

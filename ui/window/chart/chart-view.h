/* The live chart of a workspace. It pans, zooms, and follows the run.
 *
 * Signal: "view-changed". */
#pragma once

#include "ui/chart/paint/canvas.h"
#include "ui/model/workspace.h"

#include <gtk/gtk.h>

#define SW_ZOOM_STEP 1.25

#define SW_TYPE_CHART_VIEW (sw_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (SwChartView, sw_chart_view, SW, CHART_VIEW, GtkWidget)

GtkWidget *sw_chart_view_new (SwWorkspace *workspace);
SwWorkspace *sw_chart_view_get_workspace (SwChartView *self);

/* What it shows now; NULL before the first layout. */
SwScene *sw_chart_view_get_scene (SwChartView *self);
SwChartKind sw_chart_view_get_kind (SwChartView *self);
/* NULL while the scene is of the machine, the run or the view before. */
const SwOverlay *sw_chart_view_get_overlay (SwChartView *self);
const SwViewport *sw_chart_view_get_viewport (SwChartView *self);

/* The edge just taken if its label is out of view, and else SW_NONE. */
guint32 sw_chart_view_find_hidden_edge (SwChartView *self);
/* The same for sw_rules_scene_dup_summary(). The caller frees it. */
char *sw_chart_view_dup_hidden_summary (SwChartView *self);

/* Selects a box of the Rules view, and opens or closes it if it can be. Its corner stays put. */
void sw_chart_view_toggle (SwChartView *self, guint32 box);

/* Shows all of the scene, and goes on doing so until the user pans or zooms. */
void sw_chart_view_fit (SwChartView *self);
/* The anchor, a point of the view, stays in place. NULL means the current state or the middle. */
void sw_chart_view_zoom (SwChartView *self, double factor, const SwPoint *anchor);
void sw_chart_view_zoom_in (SwChartView *self);
void sw_chart_view_zoom_out (SwChartView *self);
/* Puts a point of the scene at a point of the view. */
void sw_chart_view_place (SwChartView *self, SwPoint in_scene, SwPoint in_view);

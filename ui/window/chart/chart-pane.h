/* The chart view with all that floats over it: the rules around the step, the switch of views, the
 * zoom buttons, the overview map, what is being worked on, and why there is no new chart. */
#pragma once

#include "ui/window/chart/chart-view.h"

#include <adwaita.h>

#define SW_TYPE_CHART_PANE (sw_chart_pane_get_type ())
G_DECLARE_FINAL_TYPE (SwChartPane, sw_chart_pane, SW, CHART_PANE, AdwBin)

GtkWidget *sw_chart_pane_new (SwWorkspace *workspace);
/* Does nothing while the run is in no rule. */
void sw_chart_pane_focus_breadcrumb (SwChartPane *self);
SwChartView *sw_chart_pane_get_view (SwChartPane *self);
void sw_chart_pane_show_legend (SwChartPane *self);

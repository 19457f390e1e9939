/* All of a chart view's scene in small, with a frame around the part in view. A click or a drag
 * moves the view. It shows only while part of the scene is out of view. */
#pragma once

#include "ui/window/chart/chart-view.h"

#define SW_TYPE_CHART_MAP (sw_chart_map_get_type ())
G_DECLARE_FINAL_TYPE (SwChartMap, sw_chart_map, SW, CHART_MAP, GtkDrawingArea)

GtkWidget *sw_chart_map_new (SwChartView *view);

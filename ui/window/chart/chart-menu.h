/* The context menu of a chart's selected part. */
#pragma once

#include "ui/window/chart/chart-view.h"

/* At a point of the view. With nothing selected, it does nothing. */
void sw_chart_menu_pop_up (SwChartView *view, SwPoint point);

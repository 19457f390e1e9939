/* What the pointer and the keyboard do in a chart view. */
#pragma once

#include "ui/window/chart/chart-view.h"

void sw_chart_gestures_attach (SwChartView *view);

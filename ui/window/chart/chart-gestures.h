/* What the pointer and the keyboard do in a chart view. */
#pragma once

#include "ui/window/chart/chart-view.h"

#define SW_ZOOM_STEP 1.25

void sw_chart_gestures_attach (SwChartView *view);

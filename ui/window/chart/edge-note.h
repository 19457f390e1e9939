/* The edge just taken, in words, for as long as a chart view has its label out of view. */
#pragma once

#include "ui/window/chart/chart-view.h"

GtkWidget *sw_edge_note_new (SwChartView *view);

/* One of the two machines in the compare window: its name, chart and tape, and where its run is. */
#pragma once

#include "ui/window/chart/chart-view.h"

#define SW_TYPE_COMPARE_SIDE (sw_compare_side_get_type ())
G_DECLARE_FINAL_TYPE (SwCompareSide, sw_compare_side, SW, COMPARE_SIDE, GtkBox)

GtkWidget *sw_compare_side_new (SwWorkspace *workspace, const char *name);
void sw_compare_side_set_differing (SwCompareSide *self, guint n_edges);
/* Shows the line at a place, which the words name. With no source, it shows nothing in its stead;
 * with no words either, it takes no room. */
void sw_compare_side_show_line (SwCompareSide *self, SwSpan place, const char *words);
/* Gives both lines one height, and hides the other's tape with this one's. */
void sw_compare_side_keep_level (SwCompareSide *self, SwCompareSide *other);
GtkWidget *sw_compare_side_get_tape (SwCompareSide *self);
SwChartView *sw_compare_side_get_chart (SwCompareSide *self);

/* The source beside the chart, or under it. In a narrow window they stack by themselves, and what
 * the user chooses there holds only for narrow windows.
 *
 * Properties: "is-stacked", as they are now; "stacks-when-wide". */
#pragma once

#include <adwaita.h>

#define SW_TYPE_PANES (sw_panes_get_type ())
G_DECLARE_FINAL_TYPE (SwPanes, sw_panes, SW, PANES, AdwBin)

GtkWidget *sw_panes_new (GtkWidget *source, GtkWidget *chart);

gboolean sw_panes_is_stacked (SwPanes *self);
/* Its width while it is beside the chart. */
int sw_panes_get_source_width (SwPanes *self);
void sw_panes_set_source_width (SwPanes *self, int width);

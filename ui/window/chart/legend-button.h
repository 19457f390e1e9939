/* A button that opens the legend of the view that the chart is on. */
#pragma once

#include "ui/model/chart/scenes.h"

#include <adwaita.h>

#define SW_TYPE_LEGEND_BUTTON (sw_legend_button_get_type ())
G_DECLARE_FINAL_TYPE (SwLegendButton, sw_legend_button, SW, LEGEND_BUTTON, AdwBin)

GtkWidget *sw_legend_button_new (SwScenes *scenes);
void sw_legend_button_open (SwLegendButton *self);

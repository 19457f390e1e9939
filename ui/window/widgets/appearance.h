/* The system's style and text size, for widgets that paint themselves. */
#pragma once

#include "ui/chart/palette.h"

#include <adwaita.h>

const SwPalette *sw_appearance_get_palette (void);
GdkRGBA sw_appearance_get_color (SwInk ink, float alpha);
/* 1 is the normal size. */
double sw_appearance_get_text_scale (void);
/* Calls handler (widget) when either changes, for as long as the widget lives. */
void sw_appearance_watch (gpointer widget, GCallback handler);

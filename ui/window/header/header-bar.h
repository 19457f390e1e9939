/* The main window's header bar: the file and how it was read, where runs start, and the menus. */
#pragma once

#include "ui/model/workspace.h"

#include <adwaita.h>

#define SW_TYPE_HEADER_BAR (sw_header_bar_get_type ())
G_DECLARE_FINAL_TYPE (SwHeaderBar, sw_header_bar, SW, HEADER_BAR, AdwBin)

SwHeaderBar *sw_header_bar_new (SwWorkspace *workspace);
void sw_header_bar_set_title (SwHeaderBar *self, const char *title);
/* Each opens a popover of picker.h. */
void sw_header_bar_search (SwHeaderBar *self);
void sw_header_bar_choose_start (SwHeaderBar *self);

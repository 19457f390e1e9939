/* Two machines side by side, with their changes listed and marked, stepping through one input. */
#pragma once

#include "ui/model/checks/comparison.h"

#include <adwaita.h>

#define SW_TYPE_COMPARE_WINDOW (sw_compare_window_get_type ())
G_DECLARE_FINAL_TYPE (SwCompareWindow, sw_compare_window, SW, COMPARE_WINDOW, AdwApplicationWindow)

/* Compares a workspace, which the parent shows, with the file at a path. If that cannot be read, it
 * says why and returns NULL. The window closes with its parent. */
SwCompareWindow *sw_compare_window_open (GtkWindow *parent, SwWorkspace *workspace,
                                         const char *path);
/* The same for a comparison, which it takes. */
SwCompareWindow *sw_compare_window_show (GtkWindow *parent, SwComparison *comparison);
SwComparison *sw_compare_window_get_comparison (SwCompareWindow *self);

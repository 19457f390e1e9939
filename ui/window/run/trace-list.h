/* The run's steps, a row each, of which it reads and makes only those in view. It is no GListModel,
 * since those count rows, and GTK's lists pixels, in 32 bits, which a long run outgrows. A click or
 * an arrow key goes to a step. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

#define SW_TYPE_TRACE_LIST (sw_trace_list_get_type ())
G_DECLARE_FINAL_TYPE (SwTraceList, sw_trace_list, SW, TRACE_LIST, GtkWidget)

/* The list with its scrollbar, for a runner that has no timeline yet. */
GtkWidget *sw_trace_page_new (SwWorkspace *workspace);

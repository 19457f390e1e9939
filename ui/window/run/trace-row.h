/* One row of the Trace list: a step, or the headings. A screen reader reads it as an item. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

typedef enum
{
  SW_TRACE_P,
  SW_TRACE_KEY,
  SW_TRACE_MOVE,
  SW_TRACE_EVENTS,
  SW_N_TRACE_COLUMNS
} SwTraceColumn;

#define SW_TYPE_TRACE_ROW (sw_trace_row_get_type ())
G_DECLARE_FINAL_TYPE (SwTraceRow, sw_trace_row, SW, TRACE_ROW, GtkWidget)

SwTraceRow *sw_trace_row_new (void);
SwTraceRow *sw_trace_row_new_headings (void);

/* Shows the step that leads to a position, which it reads by moving the cursor there. The cursor is
 * one of the workspace's timeline. */
void sw_trace_row_show_step (SwTraceRow *self, SwCursor *cursor, guint64 position,
                             SwWorkspace *workspace);

/* Both take a width in characters for each column. The first widens those to fit the row. */
void sw_trace_row_widen (SwTraceRow *self, guint *widths);
void sw_trace_row_set_widths (SwTraceRow *self, const guint *widths);

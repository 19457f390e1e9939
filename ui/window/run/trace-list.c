#include "ui/window/run/trace-list.h"

#include "ui/window/run/trace-row.h"
#include "ui/window/widgets/empty-state.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FOLLOW_MARGIN 2 /* rows */
#define KEY_CHARS 3
#define MOVE_CHARS 7

struct _SwTraceList
{
  GtkWidget parent_instance;

  SwWorkspace *workspace;
  SwDebugger *debugger;
  GtkAdjustment *rows; /* row N is step N; the headings lie above them */
  gboolean follows;    /* the position, at the next update */
  double page;         /* how many rows fit under the headings */
  SwCursor *reader;
  SwTraceRow *headings;             /* the first child; the others show the steps in view */
  guint widths[SW_N_TRACE_COLUMNS]; /* columns only widen, so that scrolling does not shake them */
};

G_DEFINE_FINAL_TYPE (SwTraceList, sw_trace_list, GTK_TYPE_WIDGET)

static int
get_row_height (SwTraceList *self)
{
  int height;

  gtk_widget_measure (GTK_WIDGET (self->headings), GTK_ORIENTATION_VERTICAL, -1, &height, NULL,
                      NULL, NULL);
  return height;
}

static void
scroll (SwTraceList *self)
{
  SwCursor *cursor = sw_debugger_get_cursor (self->debugger);

  double n_rows = (double) sw_timeline_get_length (sw_cursor_get_timeline (cursor));
  double page = self->page;
  double margin = MIN (FOLLOW_MARGIN, page / 4);
  double row = (double) sw_cursor_get_position (cursor) - 1;
  double first = gtk_adjustment_get_value (self->rows);

  if (self->follows && (row < first + margin || row + 1 > first + page - margin))
    first = floor (row - page / 2);
  gtk_adjustment_configure (self->rows, CLAMP (first, 0, MAX (n_rows - page, 0)), 0,
                            MAX (n_rows, page), 1, page, page);
}

static void
fill_rows (SwTraceList *self)
{
  double top = gtk_adjustment_get_value (self->rows);
  guint64 end = MIN ((guint64) ceil (top + gtk_adjustment_get_page_size (self->rows)),
                     sw_timeline_get_length (sw_cursor_get_timeline (self->reader)));
  GtkWidget *row = gtk_widget_get_next_sibling (GTK_WIDGET (self->headings));

  for (guint64 i = (guint64) top; i < end; i++, row = gtk_widget_get_next_sibling (row))
    {
      if (row == NULL)
        {
          row = GTK_WIDGET (sw_trace_row_new ());
          gtk_widget_set_parent (row, GTK_WIDGET (self));
        }
      gtk_widget_set_visible (row, TRUE);
      sw_trace_row_show_step (SW_TRACE_ROW (row), self->reader, i + 1, self->workspace);
      sw_trace_row_widen (SW_TRACE_ROW (row), self->widths);
    }
  for (; row != NULL; row = gtk_widget_get_next_sibling (row))
    gtk_widget_set_visible (row, FALSE);
}

static gboolean
update (gpointer data)
{
  SwTraceList *self = data;

  if (self->reader == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return G_SOURCE_REMOVE;
  scroll (self);
  fill_rows (self);
  self->follows = FALSE;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  return G_SOURCE_REMOVE;
}

static void
update_soon (SwTraceList *self)
{
  sw_widget_update_soon (self, update);
}

static void
follow (SwTraceList *self)
{
  self->follows = TRUE;
  update_soon (self);
}

static void
on_replaced (SwTraceList *self)
{
  g_clear_pointer (&self->reader, sw_cursor_free);
  self->reader = sw_cursor_new (sw_cursor_get_timeline (sw_debugger_get_cursor (self->debugger)));
  self->widths[SW_TRACE_P] = 2;
  self->widths[SW_TRACE_KEY] = KEY_CHARS;
  self->widths[SW_TRACE_MOVE] = MOVE_CHARS;
  sw_trace_row_widen (self->headings, self->widths);
}

static void
place_row (SwTraceList *self, GtkWidget *row, int y)
{
  GtkAllocation place = { 0, y, gtk_widget_get_width (GTK_WIDGET (self)), 0 };

  sw_trace_row_set_widths (SW_TRACE_ROW (row), self->widths);
  gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL, -1, &place.height, NULL, NULL, NULL);
  gtk_widget_size_allocate (row, &place, -1);
}

static void
sw_trace_list_size_allocate (GtkWidget *widget, G_GNUC_UNUSED int width, int height,
                             G_GNUC_UNUSED int baseline)
{
  SwTraceList *self = SW_TRACE_LIST (widget);
  GtkWidget *row = GTK_WIDGET (self->headings);
  int row_height = get_row_height (self);
  double page = MAX ((double) height / row_height - 1, 1);

  if (page != self->page)
    follow (self);
  self->page = page;

  place_row (self, row, 0);
  for (int y = (int) round ((1 - fmod (gtk_adjustment_get_value (self->rows), 1)) * row_height);
       (row = gtk_widget_get_next_sibling (row)) != NULL && gtk_widget_get_visible (row);
       y += row_height)
    place_row (self, row, y);
}

static void
sw_trace_list_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GtkWidget *row = GTK_WIDGET (SW_TRACE_LIST (widget)->headings);
  int top = gtk_widget_get_height (row);

  gtk_widget_snapshot_child (widget, row, snapshot);
  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, top, gtk_widget_get_width (widget),
                                                         gtk_widget_get_height (widget) - top));
  while ((row = gtk_widget_get_next_sibling (row)) != NULL)
    gtk_widget_snapshot_child (widget, row, snapshot);
  gtk_snapshot_pop (snapshot);
}

static void
on_press (SwTraceList *self, G_GNUC_UNUSED int n_presses, G_GNUC_UNUSED double x, double y)
{
  double below_headings = y / get_row_height (self) - 1;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->reader == NULL || below_headings < 0)
    return;

  guint64 row = (guint64) (gtk_adjustment_get_value (self->rows) + below_headings);
  if (row < sw_timeline_get_length (sw_cursor_get_timeline (self->reader)))
    sw_debugger_seek (self->debugger, row + 1);
}

static gboolean
on_scroll (SwTraceList *self, G_GNUC_UNUSED double dx, double dy,
           GtkEventControllerScroll *controller)
{
  double rows = sw_scroll_get_units (controller, dy, get_row_height (self));

  gtk_adjustment_set_value (self->rows, gtk_adjustment_get_value (self->rows) + rows);
  return GDK_EVENT_STOP;
}

static gboolean
on_key (SwTraceList *self, guint key)
{
  int page = (int) gtk_adjustment_get_page_size (self->rows);
  int steps = (key == GDK_KEY_Down) - (key == GDK_KEY_Up)
              + page * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));

  if (steps != 0)
    sw_debugger_step (self->debugger, steps);
  return steps != 0;
}

GtkWidget *
sw_trace_page_new (SwWorkspace *workspace)
{
  SwTraceList *self = g_object_new (SW_TYPE_TRACE_LIST, "focusable", TRUE, "hexpand", TRUE,
                                    "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  GtkWidget *page = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  SwRunner *runner = workspace->runner;

  self->workspace = workspace;
  self->debugger = workspace->debugger;
  sw_listen (workspace->run_parser, "changed", update_soon, self);
  sw_listen (runner, "replaced", on_replaced, self);
  sw_listen (runner, "scanned", update_soon, self);
  sw_listen (self->debugger, "moved", follow, self);
  gtk_box_append (GTK_BOX (page), GTK_WIDGET (self));
  gtk_box_append (GTK_BOX (page), gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->rows));
  gtk_widget_add_css_class (page, "trace");
  sw_fade_without_input (page, runner);
  return page;
}

static void
sw_trace_list_dispose (GObject *object)
{
  GtkWidget *row;

  while ((row = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (row);
  g_clear_pointer (&SW_TRACE_LIST (object)->reader, sw_cursor_free);
  g_clear_object (&SW_TRACE_LIST (object)->rows);
  G_OBJECT_CLASS (sw_trace_list_parent_class)->dispose (object);
}

static void
sw_trace_list_class_init (SwTraceListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sw_trace_list_dispose;
  widget_class->snapshot = sw_trace_list_snapshot;
  widget_class->size_allocate = sw_trace_list_size_allocate;

  gtk_widget_class_set_css_name (widget_class, "tracelist");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);
}

static void
sw_trace_list_init (SwTraceList *self)
{
  self->rows = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  sw_listen (self->rows, "value-changed", update_soon, self);
  g_signal_connect (self, "map", G_CALLBACK (follow), NULL);
  self->page = 1;
  self->headings = sw_trace_row_new_headings ();
  gtk_widget_set_parent (GTK_WIDGET (self->headings), GTK_WIDGET (self));
  sw_widget_handle (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_press), self);
  sw_widget_handle (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                    "scroll", G_CALLBACK (on_scroll), self);
  sw_widget_handle (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key),
                    self);

  sw_widget_set_name (self, _ ("Trace"));
}

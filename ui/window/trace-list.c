#include "ui/window/trace-list.h"

#include "ui/chart/words.h"
#include "ui/window/appearance.h"
#include "ui/window/model/wording.h"
#include "ui/window/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define ROW_PADDING 4
#define SIDE_MARGIN 12
#define FOLLOW_MARGIN 2 /* rows */
#define KEY_CHARS 3
#define MOVE_CHARS 7
#define NOT_YET_ALPHA 0.55F

typedef enum
{
  COLUMN_P,
  COLUMN_KEY,
  COLUMN_MOVE,
  COLUMN_EVENTS,
  N_COLUMNS
} Column;

struct _SwTraceList
{
  GtkWidget parent_instance;

  SwDebugger *debugger;
  GtkAdjustment *rows; /* row N is step N; the headings lie above them */
  SwCursor *reader;
  guint chars[N_COLUMNS]; /* columns only widen, so that scrolling does not shake them */
};

G_DEFINE_FINAL_TYPE (SwTraceList, sw_trace_list, GTK_TYPE_WIDGET)

typedef struct
{
  char *cells[N_COLUMNS];
  gboolean has_failed;
} Row;

static int
get_row_height (SwTraceList *self)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  return height + 2 * ROW_PADDING;
}

static void
scroll (SwTraceList *self, gboolean follows)
{
  SwCursor *cursor = sw_debugger_get_cursor (self->debugger);
  if (cursor == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  double n_rows = (double) sw_timeline_get_length (sw_cursor_get_timeline (cursor));
  double page =
      MAX ((double) gtk_widget_get_height (GTK_WIDGET (self)) / get_row_height (self) - 1, 1);
  double margin = MIN (FOLLOW_MARGIN, page / 4);
  double row = (double) sw_cursor_get_position (cursor) - 1;
  double first = gtk_adjustment_get_value (self->rows);

  if (follows && (row < first + margin || row + 1 > first + page - margin))
    first = floor (row - page / 2);
  gtk_adjustment_configure (self->rows, CLAMP (first, 0, MAX (n_rows - page, 0)), 0,
                            MAX (n_rows, page), 1, page, page);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
follow (SwTraceList *self)
{
  scroll (self, TRUE);
}

static void
on_scanned (SwTraceList *self)
{
  scroll (self, FALSE);
}

static void
on_replaced (SwTraceList *self)
{
  g_clear_pointer (&self->reader, sw_cursor_free);
  self->reader = sw_cursor_new (sw_cursor_get_timeline (sw_debugger_get_cursor (self->debugger)));
  self->chars[COLUMN_P] = 2;
  self->chars[COLUMN_KEY] = MAX (KEY_CHARS, g_utf8_strlen (_ ("Key"), -1));
  self->chars[COLUMN_MOVE] = MOVE_CHARS;
}

static void
clear_row (gpointer data)
{
  for (Column column = 0; column < N_COLUMNS; column++)
    g_free (((Row *) data)->cells[column]);
}

static Row
read_row (SwTraceList *self, guint64 index)
{
  const SwRunSetup *setup = sw_timeline_get_setup (sw_cursor_get_timeline (self->reader));
  const SwMachine *machine = setup->effects->machine;
  GString *texts[N_COLUMNS];
  Row row;

  sw_cursor_seek (self->reader, index + 1);
  const SwStep *step = sw_cursor_get_step (self->reader);
  if (step == NULL || sw_cursor_get_position (self->reader) != index + 1)
    return (Row){ { g_strdup (""), g_strdup (""), g_strdup (""),
                    g_strdup (_ ("The input file has changed.")) },
                  TRUE };

  for (Column column = 0; column < N_COLUMNS; column++)
    texts[column] = g_string_new (NULL);
  g_string_printf (texts[COLUMN_P], "%" G_GINT64_FORMAT, step->p);
  sw_append_step_key (texts[COLUMN_KEY], machine, step);
  if (machine->reads == SW_READS_KEYS)
    sw_append_step_move (texts[COLUMN_MOVE], machine, step);
  else /* two of a table's names would leave no room */
    sw_words_append_state_name (g_string_append (texts[COLUMN_MOVE], "→ "), machine, step->next);
  sw_append_step_events (texts[COLUMN_EVENTS], setup, step);
  for (Column column = 0; column < N_COLUMNS; column++)
    {
      self->chars[column] = MAX (self->chars[column], g_utf8_strlen (texts[column]->str, -1));
      row.cells[column] = g_string_free (texts[column], FALSE);
    }
  row.has_failed = step->target == machine->error;
  return row;
}

static void
paint_cells (SwTraceList *self, GtkSnapshot *snapshot, char *const *cells, const SwInk *inks,
             float y, float alpha)
{
  int right = gtk_widget_get_width (GTK_WIDGET (self)) - SIDE_MARGIN / 2;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");
  int x = SIDE_MARGIN;
  int pitch;

  pango_layout_get_pixel_size (layout, &pitch, NULL);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (layout, FALSE);
  for (Column column = 0; column < N_COLUMNS && x < right; column++)
    {
      GdkRGBA color = sw_appearance_get_color (inks[column], alpha);

      pango_layout_set_text (layout, cells[column], -1);
      pango_layout_set_width (layout, (right - x) * PANGO_SCALE);
      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y + ROW_PADDING));
      gtk_snapshot_append_layout (snapshot, layout, &color);
      gtk_snapshot_restore (snapshot);
      x += (int) (self->chars[column] + 1) * pitch + 2;
    }
}

static void
paint_band (SwTraceList *self, GtkSnapshot *snapshot, SwInk ink, float alpha, float y, int height)
{
  GdkRGBA color = sw_appearance_get_color (ink, alpha);
  gtk_snapshot_append_color (
      snapshot, &color,
      &GRAPHENE_RECT_INIT (0, y, gtk_widget_get_width (GTK_WIDGET (self)), height));
}

static void
sw_trace_list_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  static const SwInk heading_inks[] = { SW_INK_FAINT, SW_INK_FAINT, SW_INK_FAINT, SW_INK_FAINT };
  SwTraceList *self = SW_TRACE_LIST (widget);
  if (self->reader == NULL)
    return;

  int height = get_row_height (self);
  double top = gtk_adjustment_get_value (self->rows);
  guint64 first = (guint64) top;
  guint64 end = MIN ((guint64) ceil (top + gtk_adjustment_get_page_size (self->rows)),
                     sw_timeline_get_length (sw_cursor_get_timeline (self->reader)));
  guint64 position = sw_debugger_get_position (self->debugger);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));

  g_array_set_clear_func (rows, clear_row);
  for (guint64 i = first; i < end; i++)
    {
      Row row = read_row (self, i);
      g_array_append_val (rows, row);
    }

  char *headings[] = { "p", _ ("Key"), "cs", _ ("Actions") };
  paint_cells (self, snapshot, headings, heading_inks, 0, 1);
  paint_band (self, snapshot, SW_INK_RULE, 1, (float) height - 1, 1);
  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, height, gtk_widget_get_width (widget),
                                                         gtk_widget_get_height (widget) - height));
  for (guint64 i = first; i < end; i++)
    {
      const Row *row = &g_array_index (rows, Row, i - first);
      SwInk ink = row->has_failed ? SW_INK_BAD : SW_INK_TEXT;
      float y = (float) round (((double) i - top + 1) * height);

      if (i + 1 == position)
        paint_band (self, snapshot, SW_INK_CURRENT, 0.18F, y, height);
      paint_cells (self, snapshot, row->cells, (SwInk[]){ SW_INK_FAINT, ink, ink, SW_INK_ACTION },
                   y, i < position ? 1 : NOT_YET_ALPHA);
    }
  gtk_snapshot_pop (snapshot);
}

/* SW_END_POSITION where there is no row. */
static guint64
pick (SwTraceList *self, double y)
{
  double below_headings = y / get_row_height (self) - 1;
  if (self->reader == NULL || below_headings < 0)
    return SW_END_POSITION;

  guint64 row = (guint64) (gtk_adjustment_get_value (self->rows) + below_headings);
  return row < sw_timeline_get_length (sw_cursor_get_timeline (self->reader)) ? row
                                                                              : SW_END_POSITION;
}

static gboolean
sw_trace_list_query_tooltip (GtkWidget *widget, G_GNUC_UNUSED int x, int y, gboolean by_keyboard,
                             GtkTooltip *tooltip)
{
  guint64 index = pick (SW_TRACE_LIST (widget), y);
  if (by_keyboard || index == SW_END_POSITION)
    return FALSE;

  Row row = read_row (SW_TRACE_LIST (widget), index);
  gboolean has_events = *row.cells[COLUMN_EVENTS] != '\0';
  gtk_tooltip_set_text (tooltip, row.cells[COLUMN_EVENTS]);
  clear_row (&row);
  return has_events;
}

static void
on_press (SwTraceList *self, G_GNUC_UNUSED int n_presses, G_GNUC_UNUSED double x, double y)
{
  guint64 row = pick (self, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (row != SW_END_POSITION)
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

static void
sw_trace_list_size_allocate (GtkWidget *widget, G_GNUC_UNUSED int width, G_GNUC_UNUSED int height,
                             G_GNUC_UNUSED int baseline)
{
  follow (SW_TRACE_LIST (widget));
}

GtkWidget *
sw_trace_page_new (SwWorkspace *workspace)
{
  SwTraceList *self = g_object_new (SW_TYPE_TRACE_LIST, "focusable", TRUE, "hexpand", TRUE,
                                    "has-tooltip", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  GtkWidget *page = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  self->debugger = sw_workspace_get_debugger (workspace);
  sw_listen (sw_workspace_get_replay (workspace), "replaced", on_replaced, self);
  sw_listen (sw_workspace_get_replay (workspace), "scanned", on_scanned, self);
  sw_listen (self->debugger, "moved", follow, self);
  gtk_box_append (GTK_BOX (page), GTK_WIDGET (self));
  gtk_box_append (GTK_BOX (page), gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->rows));
  gtk_widget_add_css_class (page, "trace");
  return page;
}

static void
sw_trace_list_dispose (GObject *object)
{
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
  widget_class->query_tooltip = sw_trace_list_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "tracelist");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
sw_trace_list_init (SwTraceList *self)
{
  self->rows = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  sw_listen (self->rows, "value-changed", gtk_widget_queue_draw, self);
  sw_widget_handle (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_press), self);
  sw_widget_handle (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                    "scroll", G_CALLBACK (on_scroll), self);
  sw_widget_handle (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key),
                    self);
  g_signal_connect_after (self, "map", G_CALLBACK (follow), NULL);
  sw_appearance_watch (self, G_CALLBACK (on_scanned));
  sw_widget_set_name (self, _ ("Trace"));
}

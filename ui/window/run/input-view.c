#include "ui/window/run/input-view.h"

#include "ui/model/input/input-words.h"
#include "ui/model/input/insertion.h"
#include "ui/model/tree/node-words.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MARGIN 5
#define LINE_GAP 3
/* As a part of the view. */
#define SCROLL_MARGIN 0.1

struct _SwInputView
{
  GtkTextView parent_instance;

  SwWorkspace *workspace;
  SwInputPainter painter;
  GskRenderNode *painting; /* kept, since the cursor's blinking asks for every frame */
  GdkRectangle painted;
  graphene_point_t press;
  gboolean is_seeking; /* the run goes to a byte that is in view */
};

G_DEFINE_FINAL_TYPE (SwInputView, sw_input_view, GTK_TYPE_TEXT_VIEW)

static GtkTextBuffer *
get_buffer (SwInputView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

static GtkTextIter
get_cursor (SwInputView *self)
{
  GtkTextIter at;

  gtk_text_buffer_get_iter_at_mark (get_buffer (self), &at,
                                    gtk_text_buffer_get_insert (get_buffer (self)));
  return at;
}

static guint
find_byte_at_cursor (SwInputView *self)
{
  GtkTextIter at = get_cursor (self);

  return sw_byte_text_find (sw_input_editor_get_reading (self->workspace->input_editor),
                            gtk_text_iter_get_offset (&at));
}

static guint
pick (SwInputView *self, double x, double y)
{
  int left;
  int top;

  gtk_text_view_window_to_buffer_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, (int) x,
                                         (int) y, &left, &top);
  return sw_input_painter_pick (&self->painter, left, top);
}

graphene_point_t
sw_input_view_locate (SwInputView *self, guint byte)
{
  graphene_rect_t cell = sw_input_painter_locate (&self->painter, byte);
  graphene_point_t center;
  int x;
  int y;

  graphene_rect_get_center (&cell, &center);
  gtk_text_view_buffer_to_window_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET,
                                         (int) center.x, (int) center.y, &x, &y);
  return GRAPHENE_POINT_INIT (x, y);
}

/* Left to itself, the view may lay out and scroll while it paints, too late for its scrollbar. */
static void
lay_out_before_painting (SwInputView *self)
{
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

/* The run */

/* Past the last byte is the end of the run, where it follows what is typed. */
static void
seek (SwInputView *self, guint byte)
{
  SwWorkspace *workspace = self->workspace;

  if (sw_runner_lacks_input (workspace->runner))
    return;
  self->is_seeking = TRUE;
  if (byte < sw_input_editor_get_reading (workspace->input_editor)->bytes.length)
    sw_debugger_seek_offset (workspace->debugger,
                             sw_input_marks_find_key (self->painter.marks, byte));
  else
    sw_debugger_seek (workspace->debugger, SW_END_POSITION);
  self->is_seeking = FALSE;
}

static gboolean
run_to_cursor (GtkWidget *widget, G_GNUC_UNUSED GVariant *arguments, G_GNUC_UNUSED gpointer data)
{
  seek (SW_INPUT_VIEW (widget), find_byte_at_cursor (SW_INPUT_VIEW (widget)));
  return TRUE;
}

/* The text view claims each press for its own gestures, which would cancel one of ours. */
static gboolean
on_event (SwInputView *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self));
  double x;
  double y;
  double left;
  double top;
  graphene_point_t point;

  if ((type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE)
      || gdk_button_event_get_button (event) != GDK_BUTTON_PRIMARY
      || gdk_event_get_surface (event) != gtk_native_get_surface (native))
    return GDK_EVENT_PROPAGATE;

  gdk_event_get_position (event, &x, &y);
  gtk_native_get_surface_transform (native, &left, &top);
  if (!gtk_widget_compute_point (GTK_WIDGET (native), GTK_WIDGET (self),
                                 &GRAPHENE_POINT_INIT (x - left, y - top), &point))
    return GDK_EVENT_PROPAGATE;
  if (type == GDK_BUTTON_PRESS)
    self->press = point;
  else if (!gtk_text_buffer_get_has_selection (get_buffer (self)))
    seek (self, pick (self, self->press.x, self->press.y));
  return GDK_EVENT_PROPAGATE;
}

static void
on_stepped (SwInputView *self)
{
  const SwByteText *text = sw_input_editor_get_reading (self->workspace->input_editor);
  SwCursor *cursor = sw_debugger_get_cursor (self->workspace->debugger);
  SwOffsets bytes;
  GtkTextIter at;

  if (self->is_seeking || !gtk_widget_get_mapped (GTK_WIDGET (self))
      || !sw_input_marks_find_bytes (self->painter.marks, sw_cursor_get_config (cursor)->p, &bytes))
    return;
  gtk_text_buffer_get_iter_at_offset (
      get_buffer (self), &at,
      bytes.start < text->places.length ? (int) text->places.items[bytes.start].start : -1);
  /* A mark that exists is moved. */
  gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self),
                                gtk_text_buffer_create_mark (get_buffer (self), "p", &at, TRUE),
                                SCROLL_MARGIN, FALSE, 0, 0);
  lay_out_before_painting (self);
}

static gboolean
sw_input_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                             GtkTooltip *tooltip)
{
  SwInputView *self = SW_INPUT_VIEW (widget);
  SwRunner *runner = self->workspace->runner;
  SwParse *parse = sw_run_parser_get_parse (self->workspace->run_parser);
  guint byte = by_keyboard ? find_byte_at_cursor (self) : pick (self, x, y);
  graphene_point_t center = sw_input_view_locate (self, byte);
  guint32 node;

  sw_input_marks_get_tint (self->painter.marks, byte, &node);
  if (parse == NULL || node == SW_NONE || sw_runner_is_opening (runner)
      || sw_runner_lacks_input (runner)
      || (!by_keyboard
          && ABS (center.x - x) > gtk_text_view_get_left_margin (GTK_TEXT_VIEW (self)) / 4.0))
    return FALSE;

  g_autofree char *text =
      sw_node_dup_details (sw_parse_get_tree (parse), node, sw_runner_get_opened (runner)->input);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

/* A screen reader has no name for a stand-in. */
static void
after_cursor_moved (SwInputView *self)
{
  GtkTextIter at = get_cursor (self);

  if (!sw_char_is_stand_in (gtk_text_iter_get_char (&at)))
    return;

  const SwByteText *text = sw_input_editor_get_reading (self->workspace->input_editor);
  g_autofree char *label = sw_byte_dup_label (text->bytes.items[find_byte_at_cursor (self)]);
  g_autofree char *words = g_strdup_printf (_ ("Byte %s"), label);
  sw_announce (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), words);
}

/* The clipboard */

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (SwInputView) self = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (text == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  sw_input_buffer_paste (SW_INPUT_BUFFER (get_buffer (self)), text);
  gtk_text_view_scroll_mark_onscreen (GTK_TEXT_VIEW (self),
                                      gtk_text_buffer_get_insert (get_buffer (self)));
}

/* GTK would delete the selection before the paste could be refused. */
static void
sw_input_view_paste_clipboard (GtkTextView *view)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (view)), NULL,
                                 on_clipboard_read, g_object_ref (view));
}

static void
sw_input_view_copy_clipboard (GtkTextView *view)
{
  GtkTextIter start;
  GtkTextIter end;

  if (!gtk_text_buffer_get_selection_bounds (gtk_text_view_get_buffer (view), &start, &end))
    return;

  g_autofree char *shown = gtk_text_iter_get_text (&start, &end);
  g_autofree char *text = sw_lines_dup_for_clipboard (shown);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (view)), text);
}

static void
sw_input_view_cut_clipboard (GtkTextView *view)
{
  sw_input_view_copy_clipboard (view);
  gtk_text_buffer_delete_selection (gtk_text_view_get_buffer (view), TRUE, TRUE);
}

/* The widget */

static void
sw_input_view_snapshot_layer (GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
  SwInputView *self = SW_INPUT_VIEW (view);
  GdkRectangle visible;

  if (layer != GTK_TEXT_VIEW_LAYER_BELOW_TEXT)
    return;
  gtk_text_view_get_visible_rect (view, &visible);
  if (self->painting == NULL || !gdk_rectangle_equal (&visible, &self->painted))
    {
      GtkSnapshot *own = gtk_snapshot_new ();

      sw_input_painter_paint (&self->painter, own);
      g_clear_pointer (&self->painting, gsk_render_node_unref);
      self->painting = gtk_snapshot_free_to_node (own);
      self->painted = visible;
    }
  if (self->painting != NULL)
    gtk_snapshot_append_node (snapshot, self->painting);
}

static void
repaint (SwInputView *self)
{
  g_clear_pointer (&self->painting, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* The adjustment changes as the lines get their heights. */
static void
on_scrollable (SwInputView *self)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self));

  if (adjustment != NULL)
    sw_listen (adjustment, "changed", repaint, self);
}

static void
restyle (SwInputView *self)
{
  sw_input_painter_make_room (&self->painter);
  repaint (self);
}

/* The text view takes Enter with any modifier before it looks at its bindings. */
static void
add_keys (SwInputView *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Return, GDK_ALT_MASK),
                        gtk_callback_action_new (run_to_cursor, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

SwInputView *
sw_input_view_new (SwWorkspace *workspace, SwInputMarks *marks, SwInputForm form)
{
  g_autoptr (SwInputBuffer) buffer = sw_input_buffer_new (workspace, form);
  gboolean is_hex = form == SW_FORM_HEX;
  SwInputView *self = g_object_new (
      SW_TYPE_INPUT_VIEW, "buffer", buffer, "monospace", TRUE, "wrap-mode",
      is_hex ? GTK_WRAP_WORD_CHAR : GTK_WRAP_CHAR, "accepts-tab", !is_hex, "top-margin", MARGIN,
      "bottom-margin", MARGIN, "pixels-below-lines", LINE_GAP, "pixels-inside-wrap", LINE_GAP,
      "input-hints", GTK_INPUT_HINT_NO_SPELLCHECK, "has-tooltip", TRUE, NULL);
  GtkEventController *events = gtk_event_controller_legacy_new ();

  self->workspace = workspace;
  self->painter = (SwInputPainter){ GTK_TEXT_VIEW (self), workspace, g_object_ref (marks) };
  gtk_widget_set_direction (GTK_WIDGET (self), GTK_TEXT_DIR_LTR);
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  sw_widget_handle (self, events, "event", G_CALLBACK (on_event), self);
  add_keys (self);
  g_signal_connect_after (self, "move-cursor", G_CALLBACK (after_cursor_moved), NULL);
  g_signal_connect (self, "map", G_CALLBACK (restyle), NULL);
  sw_listen (marks, "changed", repaint, self);
  sw_listen (workspace->debugger, "moved", repaint, self);
  sw_listen (buffer, "changed", repaint, self);
  sw_listen (buffer, "changed", lay_out_before_painting, self);
  sw_listen (buffer, "notify::cursor-position", lay_out_before_painting, self);
  g_signal_connect (self, "preedit-changed", G_CALLBACK (repaint), NULL);
  g_signal_connect (self, "notify::vadjustment", G_CALLBACK (on_scrollable), NULL);
  sw_listen (workspace->debugger, "stepped", on_stepped, self);
  sw_appearance_watch (self, G_CALLBACK (restyle));
  sw_widget_set_name (self, is_hex ? _ ("Input in hex") : _ ("Lines of input"));
  return self;
}

static void
sw_input_view_finalize (GObject *object)
{
  g_clear_pointer (&SW_INPUT_VIEW (object)->painting, gsk_render_node_unref);
  g_object_unref (SW_INPUT_VIEW (object)->painter.marks);
  G_OBJECT_CLASS (sw_input_view_parent_class)->finalize (object);
}

static void
sw_input_view_class_init (SwInputViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  GtkTextViewClass *view_class = GTK_TEXT_VIEW_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_input_view_finalize;
  widget_class->query_tooltip = sw_input_view_query_tooltip;
  view_class->snapshot_layer = sw_input_view_snapshot_layer;
  view_class->paste_clipboard = sw_input_view_paste_clipboard;
  view_class->copy_clipboard = sw_input_view_copy_clipboard;
  view_class->cut_clipboard = sw_input_view_cut_clipboard;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "win.focus-tape", NULL);
}

static void
sw_input_view_init (G_GNUC_UNUSED SwInputView *self)
{
}

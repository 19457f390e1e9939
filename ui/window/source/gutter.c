#include "ui/window/source/gutter.h"

#include "ui/model/run/line-breakpoints.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define WIDTH 12
#define DOT_SIZE 9
#define OFFER_ALPHA 0.35F
/* Of the buffer's marks, which keep to their lines while the source has an error. */
#define CATEGORY "breakpoint"

#define SW_TYPE_GUTTER (sw_gutter_get_type ())
G_DECLARE_FINAL_TYPE (SwGutter, sw_gutter, SW, GUTTER, GtkSourceGutterRenderer)

struct _SwGutter
{
  GtkSourceGutterRenderer parent_instance;

  SwWorkspace *workspace;
  GtkTextView *view;
  int pointed; /* the line under the pointer, or -1 */
  int offered; /* the same, if it can hold a breakpoint */
};

G_DEFINE_FINAL_TYPE (SwGutter, sw_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static void
place_dots (SwGutter *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  const GArray *marks = sw_source_marks_get (self->workspace->source_marks, SW_LAYER_BREAKPOINTS);
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_source_buffer_remove_source_marks (GTK_SOURCE_BUFFER (buffer), &start, &end, CATEGORY);
  for (guint i = 0; SW_IS_SOURCE_BUFFER (buffer) && i < marks->len; i++)
    if (sw_source_buffer_find_span (SW_SOURCE_BUFFER (buffer),
                                    g_array_index (marks, SwSourceMark, i).span, &start, &end))
      gtk_source_buffer_create_source_mark (GTK_SOURCE_BUFFER (buffer), NULL, CATEGORY, &start);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_marks_changed (SwGutter *self, guint layer)
{
  if (layer == SW_LAYER_BREAKPOINTS)
    place_dots (self);
}

static void
on_buffer_changed (SwGutter *self)
{
  if (!gtk_widget_in_destruction (GTK_WIDGET (self->view)))
    place_dots (self);
}

static void
sw_gutter_snapshot_line (GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                         G_GNUC_UNUSED GtkSourceGutterLines *lines, guint line)
{
  g_autoptr (GSList) dots = gtk_source_buffer_get_source_marks_at_line (
      gtk_source_gutter_renderer_get_buffer (renderer), (int) line, CATEGORY);
  if (dots == NULL && (int) line != SW_GUTTER (renderer)->offered)
    return;

  GdkRGBA red = sw_appearance_get_color (SW_INK_BAD, dots != NULL ? 1 : OFFER_ALPHA);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, DOT_SIZE, DOT_SIZE);
  GskRoundedRect dot;

  gtk_source_gutter_renderer_align_cell (renderer, line, DOT_SIZE, DOT_SIZE, &bounds.origin.x,
                                         &bounds.origin.y);
  gsk_rounded_rect_init_from_rect (&dot, &bounds, DOT_SIZE / 2.0F);
  gtk_snapshot_push_rounded_clip (snapshot, &dot);
  gtk_snapshot_append_color (snapshot, &red, &bounds);
  gtk_snapshot_pop (snapshot);
}

/* -1 above and below the text. */
static int
find_line_at (SwGutter *self, double y)
{
  GtkTextIter at;
  int buffer_y;
  int top;
  int height;

  gtk_text_view_window_to_buffer_coords (self->view, GTK_TEXT_WINDOW_LEFT, 0, (int) y, NULL,
                                         &buffer_y);
  gtk_text_view_get_line_at_y (self->view, &at, buffer_y, NULL);
  gtk_text_view_get_line_yrange (self->view, &at, &top, &height);
  return buffer_y >= top && buffer_y < top + height ? gtk_text_iter_get_line (&at) : -1;
}

static SwSpan
get_line_span (SwGutter *self, int line)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->view);
  GtkTextIter start;

  gtk_text_buffer_get_iter_at_line (buffer, &start, line);
  GtkTextIter end = start;
  if (!gtk_text_iter_ends_line (&end))
    gtk_text_iter_forward_to_line_end (&end);
  return sw_source_buffer_get_span (SW_SOURCE_BUFFER (buffer), &start, &end);
}

static void
point_at (SwGutter *self, int line)
{
  if (line == self->pointed)
    return;

  g_auto (GStrv) ids =
      line >= 0 ? sw_line_list_breakpoints (self->workspace->project, get_line_span (self, line))
                : NULL;
  self->pointed = line;
  self->offered = ids != NULL && ids[0] != NULL ? line : -1;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_motion (SwGutter *self, G_GNUC_UNUSED double x, double y)
{
  point_at (self, find_line_at (self, y));
}

static void
on_leave (SwGutter *self)
{
  point_at (self, -1);
}

static void
on_pressed (SwGutter *self, G_GNUC_UNUSED int n_presses, G_GNUC_UNUSED double x, double y,
            GtkGesture *click)
{
  SwWorkspace *workspace = self->workspace;
  int line = find_line_at (self, y);

  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  self->offered = -1; /* or a dot that is removed would seem to stay */
  if (line < 0
      || sw_line_toggle_breakpoints (workspace->project, get_line_span (self, line),
                                     workspace->breakpoints))
    return;
  sw_workspace_show_message (
      workspace, "%s",
      sw_project_get_compilation (workspace->project) != sw_project_get_latest (workspace->project)
          ? _ ("Fix the error in the source first.")
          : _ ("This line has no rule, action or transition that the machine uses."));
}

void
sw_gutter_attach (SwSourceView *view, SwWorkspace *workspace)
{
  GtkSourceGutter *gutter =
      gtk_source_view_get_gutter (GTK_SOURCE_VIEW (view), GTK_TEXT_WINDOW_LEFT);
  SwGutter *self =
      g_object_new (SW_TYPE_GUTTER, "width-request", WIDTH, "xalign", 0.5, "yalign", 0.5,
                    "alignment-mode", GTK_SOURCE_GUTTER_RENDERER_ALIGNMENT_MODE_FIRST, NULL);
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->workspace = workspace;
  self->view = GTK_TEXT_VIEW (view);
  gtk_source_gutter_insert (gutter, GTK_SOURCE_GUTTER_RENDERER (self), 0);
  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (gutter), click);
  gtk_widget_add_controller (GTK_WIDGET (gutter), motion);
  sw_listen (click, "pressed", on_pressed, self);
  sw_listen (motion, "motion", on_motion, self);
  sw_listen (motion, "leave", on_leave, self);
  sw_listen (view, "notify::buffer", on_buffer_changed, self);
  sw_listen (workspace->source_marks, "changed", on_marks_changed, self);
}

static void
sw_gutter_class_init (SwGutterClass *class)
{
  GTK_SOURCE_GUTTER_RENDERER_CLASS (class)->snapshot_line = sw_gutter_snapshot_line;
}

static void
sw_gutter_init (SwGutter *self)
{
  self->pointed = -1;
  self->offered = -1;
}

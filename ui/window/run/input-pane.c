#include "ui/window/run/input-pane.h"

#include "ui/window/widgets/widgets.h"

#define MIN_ROWS 3
#define MAX_SHARE 0.2

struct _SwInputPane
{
  GtkBox parent_instance;

  SwInputEditor *editor;
  GtkTextView *views[SW_N_FORMS]; /* each keeps its own cursor and undo; none is for escapes */
  GtkTextView *shown;
  GtkWidget *line_ends;
};

G_DEFINE_FINAL_TYPE (SwInputPane, sw_input_pane, GTK_TYPE_BOX)

static SwInputBuffer *
get_buffer (GtkTextView *view)
{
  return SW_INPUT_BUFFER (gtk_text_view_get_buffer (view));
}

static GtkWidget *
get_scroller (GtkTextView *view)
{
  return gtk_widget_get_parent (GTK_WIDGET (view));
}

static gboolean
fit_height (gpointer data)
{
  SwInputPane *self = data;
  GtkTextView *view = self->shown;
  GtkTextIter end;
  GdkRectangle last;
  int line_height;

  if (view == NULL || !gtk_widget_get_mapped (GTK_WIDGET (view)))
    return G_SOURCE_REMOVE;

  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (view), "0");
  pango_layout_get_pixel_size (layout, NULL, &line_height);
  gtk_text_buffer_get_end_iter (gtk_text_view_get_buffer (view), &end);
  gtk_text_view_get_iter_location (view, &end, &last);

  int row = line_height + gtk_text_view_get_pixels_below_lines (view);
  int window = gtk_widget_get_height (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))));
  int rows = MAX (last.y / row, gtk_text_iter_get_line (&end)) + 1;

  rows = MAX (MIN (rows, (int) (window * MAX_SHARE) / row), MIN_ROWS);
  gtk_widget_set_size_request (GTK_WIDGET (self), -1,
                               rows * row + 2 * gtk_text_view_get_top_margin (view));
  return G_SOURCE_REMOVE;
}

static void
fit_height_soon (SwInputPane *self)
{
  sw_widget_update_soon (self, fit_height);
}

void
sw_input_pane_update (SwInputPane *self)
{
  GtkTextView *earlier = self->shown;

  self->shown = self->views[sw_input_editor_get_form (self->editor)];
  if (earlier != NULL && earlier != self->shown)
    gtk_widget_set_visible (get_scroller (earlier), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), self->shown != NULL);
  if (self->shown == NULL)
    return;
  sw_input_buffer_load (get_buffer (self->shown), sw_input_editor_get_text (self->editor));
  gtk_widget_set_visible (get_scroller (self->shown), TRUE);
  gtk_widget_set_visible (self->line_ends, self->shown == self->views[SW_FORM_LINES]);
  fit_height_soon (self);
}

SwInputView *
sw_input_pane_get_view (SwInputPane *self)
{
  return SW_INPUT_VIEW (self->shown);
}

void
sw_input_pane_focus (SwInputPane *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->shown));
}

void
sw_input_pane_add_line (SwInputPane *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->views[SW_FORM_LINES]);
  GtkTextIter end;

  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_place_cursor (buffer, &end);
  sw_input_buffer_paste (SW_INPUT_BUFFER (buffer), "\n");
}

void
sw_input_pane_prepare_for_paste (SwInputPane *self)
{
  g_autofree char *text = sw_input_editor_dup_lines (self->editor);

  if (text != NULL)
    sw_input_buffer_load (get_buffer (self->views[SW_FORM_LINES]), text);
}

void
sw_input_pane_describe (SwInputPane *self, const char *status, gboolean is_urgent)
{
  if (self->shown == NULL)
    return;
  if (is_urgent && gtk_widget_has_focus (GTK_WIDGET (self->shown)))
    sw_announce (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), status);
  else if (is_urgent)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->shown),
                                    GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, status, -1);
  else
    gtk_accessible_reset_property (GTK_ACCESSIBLE (self->shown),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
}

SwInputPane *
sw_input_pane_new (SwWorkspace *workspace)
{
  SwInputPane *self = g_object_new (SW_TYPE_INPUT_PANE, NULL);
  g_autoptr (SwInputMarks) marks =
      sw_input_marks_new (workspace->input_editor, workspace->runner, workspace->run_parser);

  self->editor = workspace->input_editor;
  for (SwInputForm form = SW_FORM_LINES; form < SW_N_FORMS; form++)
    {
      self->views[form] = GTK_TEXT_VIEW (sw_input_view_new (workspace, marks, form));

      GtkScrolledWindow *scroller =
          g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->views[form], "hexpand", TRUE,
                        "hscrollbar-policy", GTK_POLICY_EXTERNAL, "visible", FALSE, NULL);

      sw_listen (gtk_scrolled_window_get_vadjustment (scroller), "changed", fit_height_soon, self);
      gtk_box_prepend (GTK_BOX (self), GTK_WIDGET (scroller));
    }
  return self;
}

static void
sw_input_pane_dispose (GObject *object)
{
  SW_INPUT_PANE (object)->shown = NULL;
  G_OBJECT_CLASS (sw_input_pane_parent_class)->dispose (object);
}

static void
sw_input_pane_class_init (SwInputPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sw_input_pane_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("run/input-pane.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwInputPane, line_ends);
}

static void
sw_input_pane_init (SwInputPane *self)
{
  sw_widget_init_template (self);
}

#include "ui/window/source/source-pane.h"

#include "ui/window/source/find-bar.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwSourcePane
{
  GtkBox parent_instance;

  SwProject *project;
  SwSourceView *view;
  GListStore *buffers; /* one for each of the project's documents */
  GQuark machine_name;
  SwSpan wanted; /* to reveal; it holds its source, which is NULL if there is none */

  GtkBox *bars;
  GtkDropDown *files;
  SwFindBar *find_bar;
  GtkWidget *disk_bar;
  GtkLabel *disk_news;
  GtkWidget *revert_button;
  GtkWidget *cut_note;
  GtkWidget *read_only_note;
  GtkScrolledWindow *scroller;
};

G_DEFINE_FINAL_TYPE (SwSourcePane, sw_source_pane, GTK_TYPE_BOX)

/* The one on show if its file needs attention, or else the first other such, or NULL. */
static SwDocument *
find_out_of_sync (SwSourcePane *self)
{
  SwDocument *document;
  SwDocument *shown = sw_source_view_get_document (self->view);

  if (shown != NULL && sw_document_get_disk_state (shown) != SW_DISK_SAME)
    return shown;
  for (guint i = 0; (document = sw_project_get_nth_document (self->project, i)) != NULL; i++)
    if (sw_document_get_disk_state (document) != SW_DISK_SAME)
      return document;
  return NULL;
}

static void
show_disk_state (SwSourcePane *self)
{
  SwDocument *document = find_out_of_sync (self);

  gtk_widget_set_visible (self->disk_bar, document != NULL);
  if (document == NULL)
    return;

  gboolean is_changed = sw_document_get_disk_state (document) == SW_DISK_CHANGED;
  gboolean is_new = sw_document_get_disk_state (document) == SW_DISK_NEW;
  g_autofree char *news = g_strdup_printf (
      is_changed ? _ ("Another program has changed “%s”. Your unsaved edits are still here.")
      : is_new   ? _ ("There was no “%s”, so this is a new file. Saving creates it.")
                 : _ ("“%s” is no longer on disk. Save it to keep it."),
      sw_document_get_name (document));
  gtk_label_set_text (self->disk_news, news);
  sw_widget_set_style (self->disk_bar, is_new ? "new" : NULL);
  gtk_widget_set_visible (self->revert_button, is_changed);
}

static void
revert (GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter)
{
  SwDocument *document = find_out_of_sync (SW_SOURCE_PANE (widget));
  if (document != NULL)
    sw_document_revert (document);
}

static void
update (SwSourcePane *self)
{
  g_autoptr (SwSourceBuffer) buffer = g_list_model_get_item (
      G_LIST_MODEL (self->buffers), gtk_drop_down_get_selected (self->files));

  if (buffer == NULL)
    return;
  sw_source_view_set_buffer (self->view, buffer);
  gtk_widget_set_visible (self->read_only_note,
                          sw_document_is_read_only (sw_source_buffer_get_document (buffer)));
  gtk_widget_set_visible (self->cut_note,
                          !gtk_source_buffer_get_highlight_syntax (GTK_SOURCE_BUFFER (buffer)));
  show_disk_state (self);
}

/* The project only ever appends documents. */
static void
on_document_changed (SwSourcePane *self)
{
  guint n_buffers = g_list_model_get_n_items (G_LIST_MODEL (self->buffers));
  SwDocument *added = sw_project_get_nth_document (self->project, n_buffers);

  if (added != NULL)
    {
      g_autoptr (SwSourceBuffer) buffer = sw_source_buffer_new (added);

      sw_listen (buffer, "notify::highlight-syntax", update, self);
      g_list_store_append (self->buffers, buffer);
      gtk_widget_set_visible (GTK_WIDGET (self->files), n_buffers > 0);
    }
  update (self);
}

static void
show_document (SwSourcePane *self, SwDocument *document)
{
  guint index;

  if (g_list_store_find (G_LIST_STORE (sw_project_get_documents (self->project)), document, &index))
    gtk_drop_down_set_selected (self->files, index);
}

static void
reveal (SwSourcePane *self, SwSpan span)
{
  SwDocument *document = sw_project_find_document (self->project, span.source);

  if (document == NULL)
    return;
  show_document (self, document);
  sw_source_view_reveal (self->view, span);
}

static gboolean
reveal_wanted (gpointer data)
{
  SwSourcePane *self = data;

  if (gtk_widget_get_realized (GTK_WIDGET (self)))
    reveal (self, self->wanted);
  g_clear_pointer (&self->wanted.source, sw_source_unref);
  return G_SOURCE_REMOVE;
}

/* An idle source alone could run before the frame, which waits for the display. */
static gboolean
on_frame (GtkWidget *self, G_GNUC_UNUSED GdkFrameClock *clock, G_GNUC_UNUSED gpointer data)
{
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, reveal_wanted, g_object_ref (self), g_object_unref);
  return G_SOURCE_REMOVE;
}

/* A new page of text takes as long as all the rest of a step, so it gets the next frame. */
static void
on_reveal (SwSourcePane *self, const SwSpan *span)
{
  g_autoptr (SwSource) before = self->wanted.source;

  self->wanted = *span;
  sw_source_ref (span->source);
  if (before == NULL)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), on_frame, NULL, NULL);
}

gboolean
sw_source_pane_is_revealing (SwSourcePane *self)
{
  return gtk_widget_get_mapped (GTK_WIDGET (self))
         && (self->wanted.source != NULL || sw_source_view_is_revealing (self->view));
}

/* A real parser starts with a licence and host code, and the user has come for the machine. */
static void
on_machine_changed (SwSourcePane *self)
{
  const SwCompilation *compilation = sw_project_get_compilation (self->project);
  if (compilation->spec == NULL)
    return;

  const SwDefinition *only = compilation->only;
  GQuark name = g_quark_from_string (only != NULL ? only->name : compilation->spec->name);
  if (name != self->machine_name && !gtk_widget_is_focus (GTK_WIDGET (self->view)))
    reveal (self, only != NULL ? only->span : compilation->spec->span);
  self->machine_name = name;
}

SwSourcePane *
sw_source_pane_new (SwProject *project, SwSourceView *view)
{
  SwSourcePane *self = g_object_new (SW_TYPE_SOURCE_PANE, NULL);
  g_autoptr (GtkExpression) name = gtk_property_expression_new (SW_TYPE_DOCUMENT, NULL, "name");

  self->project = project;
  self->view = view;
  self->find_bar = SW_FIND_BAR (sw_find_bar_new (project, view));
  gtk_box_append (self->bars, GTK_WIDGET (self->find_bar));
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (view));
  gtk_drop_down_set_expression (self->files, name);
  gtk_drop_down_set_model (self->files, sw_project_get_documents (project));
  sw_listen (self->files, "notify::selected-item", update, self);
  sw_listen (self->find_bar, "show-document", show_document, self);
  sw_listen (project, "document-changed", on_document_changed, self);
  sw_listen (project, "reveal", on_reveal, self);
  sw_listen (project, "machine-changed", on_machine_changed, self);
  return self;
}

SwSourceView *
sw_source_pane_get_view (SwSourcePane *self)
{
  return self->view;
}

SwSpan
sw_source_pane_get_cursor (SwSourcePane *self)
{
  return sw_source_buffer_get_selection (sw_source_view_get_buffer (self->view));
}

void
sw_source_pane_set_cursor (SwSourcePane *self, SwSpan span)
{
  GtkTextIter start;
  GtkTextIter end;

  reveal (self, span);
  if (sw_source_buffer_find_span (sw_source_view_get_buffer (self->view), span, &start, &end))
    gtk_text_buffer_place_cursor (gtk_text_iter_get_buffer (&start), &start);
}

/* A cursor that is out of view counts as at the nearest edge. */
void
sw_source_pane_pop_up (SwSourcePane *self, GtkPopover *popover)
{
  GtkTextView *view = GTK_TEXT_VIEW (self->view);
  GdkRectangle visible;
  GdkRectangle cursor;
  double x = 0;
  double y = 0;

  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_cursor_locations (view, NULL, &cursor, NULL);
  gtk_text_view_buffer_to_window_coords (
      view, GTK_TEXT_WINDOW_WIDGET, CLAMP (cursor.x, visible.x, visible.x + visible.width),
      CLAMP (cursor.y, visible.y, visible.y + visible.height - cursor.height), &cursor.x,
      &cursor.y);
  gtk_widget_translate_coordinates (GTK_WIDGET (view), GTK_WIDGET (self), cursor.x, cursor.y, &x,
                                    &y);
  gtk_popover_set_pointing_to (popover, &(GdkRectangle){ (int) x, (int) y, 1, cursor.height });
  gtk_popover_popup (popover);
}

void
sw_source_pane_focus (SwSourcePane *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

void
sw_source_pane_find (SwSourcePane *self, GVariant *way)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  sw_find_bar_open (self->find_bar, g_variant_get_string (way, NULL));
}

static void
sw_source_pane_finalize (GObject *object)
{
  g_clear_pointer (&SW_SOURCE_PANE (object)->wanted.source, sw_source_unref);
  g_object_unref (SW_SOURCE_PANE (object)->buffers);
  G_OBJECT_CLASS (sw_source_pane_parent_class)->finalize (object);
}

static void
sw_source_pane_class_init (SwSourcePaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_source_pane_finalize;
  gtk_widget_class_install_action (widget_class, "source.revert", NULL, revert);
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("source/source-pane.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwSourcePane, bars);
  gtk_widget_class_bind_template_child (widget_class, SwSourcePane, files);

  gtk_widget_class_bind_template_child (widget_class, SwSourcePane, disk_bar);
  gtk_widget_class_bind_template_child (widget_class, SwSourcePane, disk_news);
  gtk_widget_class_bind_template_child (widget_class, SwSourcePane, revert_button);
  gtk_widget_class_bind_template_child (widget_class, SwSourcePane, cut_note);
  gtk_widget_class_bind_template_child (widget_class, SwSourcePane, read_only_note);
  gtk_widget_class_bind_template_child (widget_class, SwSourcePane, scroller);
}

static void
sw_source_pane_init (SwSourcePane *self)
{
  self->buffers = g_list_store_new (SW_TYPE_SOURCE_BUFFER);
  sw_widget_init_template (self);
}

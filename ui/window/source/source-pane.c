#include "ui/window/source/source-pane.h"

#include "ui/window/deferred.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwSourcePane
{
  AdwBin parent_instance;

  SwProject *project;
  SwSourceView *view;
  GQuark machine_name;
  SwSpan wanted; /* to reveal; it holds its source, which is NULL if there is none */

  GtkBox *bars;
  GtkDropDown *files; /* NULL while there is only one */
  GtkWidget *disk_bar;
  GtkLabel *disk_news;
  GtkWidget *revert_button;
  GtkWidget *cut_note;
  GtkWidget *read_only_note;
  GtkScrolledWindow *scroller;
};

G_DEFINE_FINAL_TYPE (SwSourcePane, sw_source_pane, ADW_TYPE_BIN)

/* The one on show if its file needs attention, or else the first other such, or NULL. */
static SwDocument *
find_troubled (SwSourcePane *self)
{
  GListModel *documents = sw_project_get_documents (self->project);
  SwDocument *shown = sw_source_view_get_document (self->view);

  if (shown != NULL && sw_document_get_disk_state (shown) != SW_DISK_SAME)
    return shown;
  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (SwDocument) document = g_list_model_get_item (documents, i);
      if (sw_document_get_disk_state (document) != SW_DISK_SAME)
        return document; /* the project keeps it */
    }
  return NULL;
}

static void
show_disk_state (SwSourcePane *self)
{
  SwDocument *document = find_troubled (self);

  gtk_widget_set_visible (self->disk_bar, document != NULL);
  if (document == NULL)
    return;

  gboolean is_changed = sw_document_get_disk_state (document) == SW_DISK_CHANGED;
  g_autofree char *news = g_strdup_printf (
      is_changed ? _ ("Another program has changed “%s”. Your unsaved edits are still here.")
                 : _ ("“%s” is no longer on disk. Save it to keep it."),
      sw_document_get_name (document));
  gtk_label_set_text (self->disk_news, news);
  gtk_widget_set_visible (self->revert_button, is_changed);
}

static void
revert (GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter)
{
  SwDocument *document = find_troubled (SW_SOURCE_PANE (widget));
  if (document != NULL)
    sw_document_revert (document);
}

static void
show_cut_note (SwSourcePane *self)
{
  SwDocument *document = sw_source_view_get_document (self->view);
  gboolean is_cut =
      document != NULL && !gtk_source_buffer_get_highlight_syntax (GTK_SOURCE_BUFFER (document));

  gtk_widget_set_visible (self->cut_note, is_cut);
}

static void
on_file_chosen (SwSourcePane *self)
{
  SwDocument *document = self->files != NULL ? gtk_drop_down_get_selected_item (self->files)
                                             : sw_project_get_document (self->project);

  if (document != NULL)
    sw_source_view_set_document (self->view, document);
  gtk_widget_set_visible (self->read_only_note,
                          document != NULL && sw_document_is_read_only (document));
  show_disk_state (self);
  show_cut_note (self);
}

static void
add_file_chooser (SwSourcePane *self)
{
  GtkWidget *files =
      gtk_drop_down_new (g_object_ref (sw_project_get_documents (self->project)),
                         gtk_property_expression_new (SW_TYPE_DOCUMENT, NULL, "name"));

  gtk_widget_set_tooltip_text (files, _ ("File on Show"));
  sw_widget_set_name (files, _ ("File on Show"));
  gtk_widget_add_css_class (files, "files");
  gtk_box_prepend (self->bars, files);
  self->files = GTK_DROP_DOWN (files);
  sw_listen (files, "notify::selected-item", on_file_chosen, self);
}

/* The project only ever adds documents. */
static void
on_documents_added (SwSourcePane *self, guint position, G_GNUC_UNUSED guint removed, guint added,
                    GListModel *documents)
{
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (SwDocument) document = g_list_model_get_item (documents, i);
      sw_listen (document, "notify::disk-state", show_disk_state, self);
      sw_listen (document, "notify::highlight-syntax", show_cut_note, self);
    }
  if (self->files == NULL && g_list_model_get_n_items (documents) > 1)
    add_file_chooser (self);
  on_file_chosen (self);
}

static void
reveal (SwSourcePane *self, SwSpan span)
{
  SwDocument *document = sw_project_find_document (self->project, span.source);
  guint index;

  if (document == NULL
      || !g_list_store_find (G_LIST_STORE (sw_project_get_documents (self->project)), document,
                             &index))
    return;
  if (self->files != NULL)
    gtk_drop_down_set_selected (self->files, index);
  sw_source_view_reveal (self->view, span);
}

static gboolean
reveal_wanted (gpointer data)
{
  SwSourcePane *self = data;

  reveal (self, self->wanted);
  g_clear_pointer (&self->wanted.source, sw_source_unref);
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
    sw_widget_defer_work (self, reveal_wanted);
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

GtkWidget *
sw_source_pane_new (SwWorkspace *workspace)
{
  SwSourcePane *self = g_object_new (SW_TYPE_SOURCE_PANE, NULL);
  GListModel *documents = sw_project_get_documents (sw_workspace_get_project (workspace));

  self->project = sw_workspace_get_project (workspace);
  self->view = SW_SOURCE_VIEW (sw_source_view_new (workspace));
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (self->view));

  sw_listen (documents, "items-changed", on_documents_added, self);
  sw_listen (workspace, "reveal", on_reveal, self);
  sw_listen (self->project, "machine-changed", on_machine_changed, self);
  on_documents_added (self, 0, 0, g_list_model_get_n_items (documents), documents);
  return GTK_WIDGET (self);
}

SwSourceView *
sw_source_pane_get_view (SwSourcePane *self)
{
  return self->view;
}

void
sw_source_pane_add_bar (SwSourcePane *self, GtkWidget *bar)
{
  gtk_box_append (self->bars, bar);
}

static void
sw_source_pane_finalize (GObject *object)
{
  g_clear_pointer (&SW_SOURCE_PANE (object)->wanted.source, sw_source_unref);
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
  gtk_widget_init_template (GTK_WIDGET (self));
}

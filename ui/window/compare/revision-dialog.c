#include "ui/window/compare/revision-dialog.h"

#include "ui/model/checks/revisions.h"
#include "ui/window/compare/compare-window.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwRevisionDialog
{
  AdwWindow parent_instance;

  GtkEditable *range;
  GtkLabel *problem;
  GtkWidget *spinner;
  GtkWidget *history;
  GtkListBox *commits;
  AdwStatusPage *status;

  SwWorkspace *workspace;
  SwRevisions *revisions;
};

G_DEFINE_FINAL_TYPE (SwRevisionDialog, sw_revision_dialog, ADW_TYPE_WINDOW)

static void
compare (SwRevisionDialog *self)
{
  sw_revisions_load (self->revisions, gtk_editable_get_text (self->range));
}

/* The field shows what a row or its button stands for, so that an error can speak of it. */
static void
on_picked (SwRevisionDialog *self, GObject *widget)
{
  gtk_editable_set_text (self->range, g_object_get_data (widget, "range"));
  compare (self);
}

static void
offer (SwRevisionDialog *self, gpointer widget, const char *signal, const char *name,
       const char *suffix)
{
  g_object_set_data_full (widget, "range", g_strconcat (name, suffix, NULL), g_free);
  sw_listen (widget, signal, on_picked, self);
}

static GtkWidget *
new_row (SwRevisionDialog *self, const SwCommit *commit)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (commit->time);
  g_autofree char *date = time != NULL ? g_date_time_format (time, "%F") : g_strdup ("");
  g_autofree char *title = g_markup_escape_text (commit->subject, -1);
  g_autofree char *subtitle =
      g_markup_printf_escaped ("<tt>%s</tt> · %s · %s", commit->name, date, commit->author);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "title-lines", 2, "subtitle-lines", 1, "activatable", TRUE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Its Changes"), "tooltip-text",
                                    _ ("Compare this commit with the one before it"), "valign",
                                    GTK_ALIGN_CENTER, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
  offer (self, row, "activated", commit->name, "");
  offer (self, button, "clicked", commit->name, "^!");
  return row;
}

static void
show_commits (SwRevisionDialog *self)
{
  const GPtrArray *commits = sw_revisions_get_commits (self->revisions);
  gboolean has_commits = commits != NULL && commits->len > 0;
  g_autofree char *reason =
      g_markup_escape_text (commits != NULL ? _ ("No commit on this branch has the file.")
                                            : sw_revisions_get_problem (self->revisions),
                            -1);

  for (guint i = 0; has_commits && i < commits->len; i++)
    gtk_list_box_append (self->commits, new_row (self, commits->pdata[i]));
  adw_status_page_set_description (self->status, reason);
  gtk_widget_set_visible (self->history, has_commits);
  gtk_widget_set_visible (GTK_WIDGET (self->status), !has_commits);
}

static void
show_progress (SwRevisionDialog *self)
{
  const char *problem = sw_revisions_get_problem (self->revisions);

  sw_widget_show_if_slow (self->spinner, sw_revisions_is_busy (self->revisions));
  /* With no repository, the status page says so. */
  sw_label_show_text (self->problem, sw_revisions_get_commits (self->revisions) ? problem : NULL);
  if (problem != NULL)
    sw_announce (GTK_WINDOW (self), problem);
}

static void
on_loaded (SwRevisionDialog *self, const SwVersions *versions)
{
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));
  SwComparison *comparison = sw_comparison_new_for_versions (self->workspace, versions);

  gtk_window_destroy (GTK_WINDOW (self));
  sw_compare_window_show (parent, comparison);
}

void
sw_revision_dialog_open (GtkWindow *parent, SwWorkspace *workspace)
{
  SwRevisionDialog *self = g_object_new (SW_TYPE_REVISION_DIALOG, "transient-for", parent, NULL);

  self->workspace = workspace;
  self->revisions = sw_revisions_new (workspace->project);
  sw_listen (self->revisions, "listed", show_commits, self);
  sw_listen (self->revisions, "changed", show_progress, self);
  sw_listen (self->revisions, "loaded", on_loaded, self);
  sw_listen (parent, "unrealize", gtk_window_destroy, self);
  show_progress (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->range));
}

static void
sw_revision_dialog_dispose (GObject *object)
{
  SwRevisionDialog *self = SW_REVISION_DIALOG (object);

  if (self->revisions != NULL)
    g_object_run_dispose (G_OBJECT (self->revisions));
  g_clear_object (&self->revisions);
  G_OBJECT_CLASS (sw_revision_dialog_parent_class)->dispose (object);
}

static void
sw_revision_dialog_class_init (SwRevisionDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sw_revision_dialog_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SW_RESOURCE ("compare/revision-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwRevisionDialog, range);
  gtk_widget_class_bind_template_child (widget_class, SwRevisionDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, SwRevisionDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, SwRevisionDialog, history);
  gtk_widget_class_bind_template_child (widget_class, SwRevisionDialog, commits);
  gtk_widget_class_bind_template_child (widget_class, SwRevisionDialog, status);
  gtk_widget_class_bind_template_callback (widget_class, compare);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
sw_revision_dialog_init (SwRevisionDialog *self)
{
  sw_widget_init_template (self);
}

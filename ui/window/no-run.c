#include "ui/window/no-run.h"

#include "ui/window/deferred.h"
#include "ui/window/model/signals.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

static GtkWidget *
new_status (G_GNUC_UNUSED gpointer project)
{
  GtkWidget *status = g_object_new (
      ADW_TYPE_STATUS_PAGE, "title", _ ("Nothing to Run Yet"), "description",
      _ ("Each step shows here once the file gives a machine."), "vexpand", TRUE, NULL);

  gtk_widget_add_css_class (status, "compact");
  gtk_widget_add_css_class (status, "dim-label");
  return status;
}

static void
update (GtkWidget *box, SwProject *project)
{
  gboolean has_none =
      sw_project_get_latest (project) != NULL && sw_project_get_machine (project) == NULL;

  gtk_widget_set_visible (gtk_widget_get_first_child (box), has_none);
  gtk_widget_set_visible (gtk_widget_get_last_child (box), !has_none);
}

GtkWidget *
sw_no_run_wrap (SwWorkspace *workspace, GtkWidget *content)
{
  SwProject *project = sw_workspace_get_project (workspace);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_set_vexpand (content, TRUE);
  gtk_box_append (GTK_BOX (box), sw_deferred_new (new_status, project));
  gtk_box_append (GTK_BOX (box), content);
  sw_listen (project, "compiled", update, box);
  update (box, project);
  return box;
}

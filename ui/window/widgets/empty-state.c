#include "ui/window/widgets/empty-state.h"

#include "ui/model/base/signals.h"
#include "ui/window/widgets/widgets.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define FADED_OPACITY 0.4

static void
update (GtkWidget *status, SwProject *project)
{
  gboolean has_none = sw_project_get_machine (project) == NULL;

  sw_widget_show_if_slow (status, has_none && sw_project_get_document (project) != NULL);
  if (has_none && sw_project_get_latest (project) != NULL)
    gtk_widget_set_visible (status, TRUE);
}

static void
fade (GtkWidget *widget, SwRunner *runner)
{
  gtk_widget_set_opacity (widget, sw_runner_lacks_input (runner) ? FADED_OPACITY : 1);
}

void
sw_fade_without_input (GtkWidget *widget, SwRunner *runner)
{
  sw_listen (runner, "replaced", fade, widget);
}

GtkWidget *
sw_empty_state_wrap (SwProject *project, GtkWidget *content)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *status =
      g_object_new (ADW_TYPE_STATUS_PAGE, "title", _ ("Nothing to Run Yet"), "description",
                    _ ("Each step shows here once the file gives a machine."), "vexpand", TRUE,
                    "visible", FALSE, NULL);

  gtk_widget_set_vexpand (content, TRUE);
  gtk_widget_add_css_class (status, "compact");
  gtk_widget_add_css_class (status, "dim-label");
  gtk_box_append (GTK_BOX (box), status);
  gtk_box_append (GTK_BOX (box), content);
  g_object_bind_property (status, "visible", content, "visible", G_BINDING_INVERT_BOOLEAN);
  sw_listen (project, "busy-changed", update, status);
  return box;
}

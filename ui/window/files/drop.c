#include "ui/window/files/drop.h"

#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwWorkspace *workspace;
  GtkWidget *box;
  GtkWidget *machine;
  GtkWidget *input;
} Zones;

/* With no machine, an input has no use. */
static gboolean
has_machine (const Zones *zones)
{
  return sw_project_get_document (zones->workspace->project) != NULL;
}

static gboolean
is_for_input (const Zones *zones, double y)
{
  return has_machine (zones)
         && y > gtk_widget_get_height (gtk_widget_get_parent (zones->box)) / 2.0;
}

static GdkDragAction
on_motion (Zones *zones, G_GNUC_UNUSED double x, double y)
{
  gtk_widget_set_visible (zones->box, TRUE);
  gtk_widget_set_visible (zones->input, has_machine (zones));
  sw_widget_set_style (zones->machine, is_for_input (zones, y) ? NULL : "aimed");
  sw_widget_set_style (zones->input, is_for_input (zones, y) ? "aimed" : NULL);
  return GDK_ACTION_COPY;
}

static void
on_leave (Zones *zones)
{
  gtk_widget_set_visible (zones->box, FALSE);
}

static gboolean
on_drop (Zones *zones, const GValue *value, G_GNUC_UNUSED double x, double y)
{
  SwWorkspace *workspace = zones->workspace;
  gboolean is_input = is_for_input (zones, y);

  on_leave (zones);
  for (const GSList *files = g_value_get_boxed (value); files != NULL; files = files->next)
    {
      const char *path = g_file_peek_path (files->data);
      if (path == NULL)
        sw_workspace_show_message (
            workspace, "%s",
            _ ("Statewalk reads and writes only files that are on this computer."));
      else if (!is_input)
        gtk_widget_activate_action (zones->box, "win.open-path", "^ay", path);
      else
        {
          sw_runner_set_input (workspace->runner, SW_INPUT_FILE, path);
          sw_debugger_seek (workspace->debugger, 0);
          break;
        }
    }
  return TRUE;
}

static GtkWidget *
add_zone (GtkWidget *box, const char *title)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "vexpand", TRUE, NULL);

  gtk_box_append (GTK_BOX (box), label);
  return label;
}

void
sw_drop_attach (GtkOverlay *overlay, SwWorkspace *workspace)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  Zones *zones = g_new (Zones, 1);

  zones->workspace = workspace;
  zones->box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
  zones->machine = add_zone (zones->box, _ ("Open as a Machine"));
  zones->input = add_zone (zones->box, _ ("Use as the Input"));
  gtk_widget_add_css_class (zones->box, "drop-zones");
  g_object_set_data_full (G_OBJECT (overlay), "zones", zones, g_free);

  gtk_overlay_add_overlay (overlay, zones->box);

  /* Before the source view and the input field, which would take the file's name as text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  sw_widget_handle (overlay, target, "enter", G_CALLBACK (on_motion), zones);
  sw_widget_handle (overlay, target, "motion", G_CALLBACK (on_motion), zones);
  sw_widget_handle (overlay, target, "leave", G_CALLBACK (on_leave), zones);
  sw_widget_handle (overlay, target, "drop", G_CALLBACK (on_drop), zones);
}

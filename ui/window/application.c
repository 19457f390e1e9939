#include "ui/window/application.h"

#include "config.h"
#include "ui/model/base/action-map.h"
#include "ui/window/shortcuts.h"
#include "ui/window/source/syntax.h"
#include "ui/window/window.h"

#include <glib/gi18n-lib.h>

/* Made by the build. A static library's resources register themselves only if they are named. */
GResource *sw_data_get_resource (void);
GResource *sw_widgets_get_resource (void);

struct _SwApplication
{
  AdwApplication parent_instance;

  const SwLimits *limits;
};

G_DEFINE_FINAL_TYPE (SwApplication, sw_application, ADW_TYPE_APPLICATION)

static void
new_window (gpointer self)
{
  gtk_window_present (GTK_WINDOW (sw_window_new (self, SW_APPLICATION (self)->limits)));
}

/* Each window may first ask about its unsaved edits. */
static void
quit (gpointer self)
{
  g_autolist (GtkWindow) windows = g_list_copy_deep (gtk_application_get_windows (self),
                                                     (GCopyFunc) (GCallback) g_object_ref, NULL);

  for (GList *window = windows; window != NULL; window = window->next)
    gtk_window_close (window->data);
}

static void
sw_application_startup (GApplication *application)
{
  G_APPLICATION_CLASS (sw_application_parent_class)->startup (application);
  sw_syntax_init ();
  gtk_window_set_default_icon_name (SW_APPLICATION_ID);
  sw_action_add (application, "new-window", new_window, application);
  sw_action_add (application, "quit", quit, application);
  sw_shortcuts_install (GTK_APPLICATION (application));
}

static void
sw_application_activate (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  if (window != NULL)
    gtk_window_present (window);
  else
    new_window (application);
}

/* Each command line gets its own process, with its own folder, limits and exit status. */
SwApplication *
sw_application_new (const SwLimits *limits)
{
  SwApplication *self = g_object_new (SW_TYPE_APPLICATION, "application-id", SW_APPLICATION_ID,
                                      "flags", G_APPLICATION_NON_UNIQUE, NULL);

  self->limits = limits;
  sw_data_get_resource ();
  sw_widgets_get_resource ();
  g_set_application_name ("Statewalk");
  g_application_register (G_APPLICATION (self), NULL, NULL);
  return self;
}

static void
sw_application_class_init (SwApplicationClass *class)
{
  G_APPLICATION_CLASS (class)->startup = sw_application_startup;
  G_APPLICATION_CLASS (class)->activate = sw_application_activate;
}

static void
sw_application_init (G_GNUC_UNUSED SwApplication *self)
{
}

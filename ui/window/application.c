#include "ui/window/application.h"

#include "config.h"
#include "ui/model/base/action-map.h"
#include "ui/window/source/syntax.h"
#include "ui/window/widgets/shortcuts.h"
#include "ui/window/window.h"

#define LIMITS_KEY "limits"

/* Made by the build. A static library's resources register themselves only if they are named. */
GResource *sw_data_get_resource (void);
GResource *sw_widgets_get_resource (void);

static void
new_window (gpointer self)
{
  gtk_window_present (GTK_WINDOW (sw_window_new (self, g_object_get_data (self, LIMITS_KEY))));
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
on_activate (GtkApplication *self)
{
  GtkWindow *window = gtk_application_get_active_window (self);

  if (window != NULL)
    gtk_window_present (window);
  else
    new_window (self);
}

/* Each command line gets its own process, with its own folder, limits and exit status. */
GtkApplication *
sw_application_new (const SwLimits *limits)
{
  GtkApplication *self =
      GTK_APPLICATION (adw_application_new (SW_APPLICATION_ID, G_APPLICATION_NON_UNIQUE));

  g_object_set_data (G_OBJECT (self), LIMITS_KEY, (gpointer) limits);
  sw_data_get_resource ();
  sw_widgets_get_resource ();
  g_set_application_name ("Statewalk");
  g_application_register (G_APPLICATION (self), NULL, NULL);
  sw_syntax_init ();
  gtk_window_set_default_icon_name (SW_APPLICATION_ID);
  sw_action_add (self, "new-window", new_window, self);
  sw_action_add (self, "quit", quit, self);
  sw_shortcuts_install (self);
  g_signal_connect (self, "activate", G_CALLBACK (on_activate), NULL);
  return self;
}

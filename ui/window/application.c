#include "ui/window/application.h"

#include "config.h"
#include "ui/model/base/action-map.h"
#include "ui/window/source/syntax.h"
#include "ui/window/toolkit.h"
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

/* These work even while typing. The plain arrow keys are in window.ui. */
static const struct
{
  const char *action;
  const char *keys[4];
} accelerators[] = {
  { "app.new-window", { "<Control>n" } },
  { "app.quit", { "<Control>q" } },
  { "window.close", { "<Control>w" } },
  { "win.open", { "<Control>o" } },
  { "win.open-input", { "<Control><Shift>o" } },
  { "win.save", { "<Control>s" } },
  { "win.save-as", { "<Control><Shift>s" } },
  { "win.export::step", { "<Control>e" } },
  { "win.search", { "<Control>k" } },
  { "win.choose-start", { "<Control>m" } },
  { "win.focus-input", { "<Control>l" } },
  { "win.focus-source", { "<Alt>1" } },
  { "win.focus-chart", { "<Alt>2" } },
  { "win.stack", { "<Control>u" } },
  { "win.hex", { "<Control>h" } },
  { "win.zoom-in", { "<Control>plus", "<Control>equal", "<Control>KP_Add" } },
  { "win.zoom-out", { "<Control>minus", "<Control>KP_Subtract" } },
  { "win.zoom-fit", { "<Control>0", "<Control>KP_0" } },
  { "win.find", { "<Control>f" } },
  { "win.copy-chart", { "<Control><Shift>c" } },
  { "win.compare-saved", { "<Control><Shift>d" } },
  { "win.next-finding", { "F3" } },
  { "win.previous-finding", { "<Shift>F3" } },
  { "win.shortcuts", { "<Control>question" } },
  { "cases.save", { "<Control>d" } },
  { "run.first", { "<Alt>Home" } },
  { "run.back", { "<Alt>Left" } },
  { "run.step", { "<Alt>Right" } },
  { "run.last", { "<Alt>End" } },
  { "run.play", { "<Control>Return" } },
  { "run.first-error", { "<Control>j" } },
  { "run.next-token", { "F4" } },
  { "run.previous-token", { "<Shift>F4" } },
  { "run.continue", { "F5" } },
  { "run.continue-back", { "<Shift>F5" } },
  { "run.over", { "F6" } },
  { "run.out", { "<Shift>F6" } },
  { "run.next-action", { "F7" } },
  { "run.previous-action", { "<Shift>F7" } },
  { "run.assume-ok", { "F8" } },
  { "run.break-here", { "F9" } },
  { "machine.reveal-declaration", { "F12" } },
};

static void
new_window (gpointer self)
{
  gtk_window_present (GTK_WINDOW (sw_window_new (self)));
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
start_libraries (gpointer application)
{
  G_APPLICATION_CLASS (sw_application_parent_class)->startup (application);
  sw_syntax_init ();
}

static void
sw_application_startup (GApplication *application)
{
  static const SwActionEntry entries[] = {
    { SW_ACTION ("new-window", new_window) },
    { SW_ACTION ("quit", quit) },
  };

  sw_toolkit_start_libraries (start_libraries, application);
  sw_actions_add (application, entries, G_N_ELEMENTS (entries), application);
  for (guint i = 0; i < G_N_ELEMENTS (accelerators); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), accelerators[i].action,
                                           accelerators[i].keys);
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

const SwLimits *
sw_application_get_limits (SwApplication *self)
{
  return self->limits;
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

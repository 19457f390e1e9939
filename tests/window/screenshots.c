/* Takes the manual's screenshots, for build-aux/screenshots. It follows the tutorial, and fails if
 * the window does not show what that says. */
#include "tests/window/driver.h"

#include <locale.h>

static const char *folder;

static void
take (SwDriver *self, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  gtk_window_set_focus_visible (GTK_WINDOW (self->window), FALSE);
  sw_driver_take_picture (self, path);
}

static void
open_example (SwDriver *self, const char *file)
{
  sw_driver_start (self);
  gtk_window_set_default_size (GTK_WINDOW (self->window), 1400, 760);
  sw_driver_open_example (self, file);
}

static void
show_vim (SwDriver *self)
{
  open_example (self, "vim.rl");
  sw_driver_press (self, "Right Right Right Right Right");
  sw_assert_position (5, 1);
  take (self, "window.png");
  sw_driver_finish (self);
}

static void
follow_tutorial (SwDriver *self)
{
  open_example (self, "http.rl");
  sw_driver_click (self, "Rejected");
  sw_assert_position (47, 0);
  sw_assert_shows ("State 17 cannot take SP*");
  sw_assert_shows ("main › request › header › field_name › token");
  take (self, "tutorial-rejected.png");

  sw_driver_press (self, "ctrl+k");
  sw_driver_enter (self, "field_name");
  sw_driver_press (self, "F9 Home F5");
  sw_driver_press (self, "F5");
  sw_assert_position (44, 17);
  sw_driver_click (self, "Trace");
  take (self, "tutorial-breakpoint.png");

  sw_driver_click (self, "State");
  sw_driver_click (self, "Select Nothing");
  sw_driver_press (self, "ctrl+l End");
  for (gsize i = 0; i < strlen ("Agent: demo\\r\\n\\r\\n"); i++)
    sw_driver_press (self, "Left");
  sw_driver_press (self, "BackSpace minus Return");
  sw_assert_shows ("Accepted");
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      ADW_COLOR_SCHEME_FORCE_DARK);
  take (self, "tutorial-accepted.png");
  sw_driver_finish (self);
}

int
main (int argc, char **argv)
{
  SwDriver self = { 0 };

  if (argc != 2)
    return 2;
  folder = argv[1];
  setlocale (LC_ALL, "C.UTF-8");
  sw_driver_init ();
  g_object_set (gtk_settings_get_default (), "gtk-font-name", "Cantarell 11",
                "gtk-decoration-layout", ":close", NULL);
  show_vim (&self);
  follow_tutorial (&self);
  return 0;
}

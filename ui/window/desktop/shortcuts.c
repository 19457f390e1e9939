#include "ui/window/desktop/shortcuts.h"

#include <glib/gi18n-lib.h>

/* An item with neither an action nor keys starts a group. */
static const struct
{
  const char *title;
  const char *action;
  const char *keys; /* those that a widget handles itself */
} items[] = {
  { NC_ ("shortcut", "Stepping"), NULL, NULL },
  { NC_ ("shortcut", "Step"), "run.step", "Right" },
  { NC_ ("shortcut", "Step back"), "run.back", "Left" },
  { NC_ ("shortcut", "Go to the start"), "run.first", "Home" },
  { NC_ ("shortcut", "Go to the end"), "run.last", "End" },
  { NC_ ("shortcut", "Play or pause"), "run.play", "space" },
  { NC_ ("shortcut", "Go to the first error"), "run.first-error", NULL },
  { NC_ ("shortcut", "Type an input"), "win.focus-input", NULL },
  { NC_ ("shortcut", "Show the tape in hex"), "win.hex", NULL },
  { NC_ ("shortcut", "Choose where runs start"), "win.choose-start", NULL },

  { NC_ ("shortcut", "Debugging"), NULL, NULL },
  { NC_ ("shortcut", "Toggle a breakpoint"), "run.break-here", NULL },
  { NC_ ("shortcut", "Continue"), "run.continue", NULL },
  { NC_ ("shortcut", "Continue backwards"), "run.continue-back", NULL },
  { NC_ ("shortcut", "Step over a call"), "run.over", NULL },
  { NC_ ("shortcut", "Step out of a call"), "run.out", NULL },
  { NC_ ("shortcut", "Next action"), "run.next-action", NULL },
  { NC_ ("shortcut", "Previous action"), "run.previous-action", NULL },
  { NC_ ("shortcut", "Next token"), "run.next-token", NULL },
  { NC_ ("shortcut", "Previous token"), "run.previous-token", NULL },

  { NC_ ("shortcut", "Chart"), NULL, NULL },
  { NC_ ("shortcut", "Go to the chart"), "win.focus-chart", NULL },
  { NC_ ("shortcut", "Select the next state"), NULL, "<Shift>Left <Shift>Right" },
  { NC_ ("shortcut", "Run to the selection"), NULL, "Return" },
  { NC_ ("shortcut", "Pan"), NULL, "<Control>Left <Control>Right" },
  { NC_ ("shortcut", "Zoom in"), "win.zoom-in", NULL },
  { NC_ ("shortcut", "Zoom out"), "win.zoom-out", NULL },
  { NC_ ("shortcut", "Fit the chart"), "win.zoom-fit", NULL },
  { NC_ ("shortcut", "Find a state, rule or action"), "win.search", NULL },
  { NC_ ("shortcut", "Copy the chart"), "win.copy-chart", NULL },

  { NC_ ("shortcut", "Source and Checks"), NULL, NULL },
  { NC_ ("shortcut", "Go to the source"), "win.focus-source", NULL },
  { NC_ ("shortcut", "Leave the source"), NULL, "<Control>Tab" },
  { NC_ ("shortcut", "Find"), "win.find", NULL },
  { NC_ ("shortcut", "Undo"), NULL, "<Control>z" },
  { NC_ ("shortcut", "Redo"), NULL, "<Control><Shift>z" },
  { NC_ ("shortcut", "Next finding"), "win.next-finding", NULL },
  { NC_ ("shortcut", "Previous finding"), "win.previous-finding", NULL },
  { NC_ ("shortcut", "Save the run as a case"), "cases.save", NULL },
  { NC_ ("shortcut", "Compare with the saved version"), "win.compare-saved", NULL },

  { NC_ ("shortcut", "Files"), NULL, NULL },
  { NC_ ("shortcut", "Open a grammar or a table"), "win.open", NULL },
  { NC_ ("shortcut", "Open an input file"), "win.open-input", NULL },
  { NC_ ("shortcut", "Save"), "win.save", NULL },
  { NC_ ("shortcut", "Save as"), "win.save-as", NULL },
  { NC_ ("shortcut", "Export this step"), "win.export::step", NULL },

  { NC_ ("shortcut", "Windows"), NULL, NULL },
  { NC_ ("shortcut", "Open the main menu"), NULL, "F10" },
  { NC_ ("shortcut", "New window"), "app.new-window", NULL },
  { NC_ ("shortcut", "Close the window"), "window.close", NULL },
  { NC_ ("shortcut", "Keyboard shortcuts"), "win.shortcuts", NULL },
  { NC_ ("shortcut", "Quit"), "app.quit", NULL },
};

/* GTK 4.8 makes this window from XML only. */
GtkWindow *
sw_shortcuts_window_new (GtkApplication *application)
{
  g_autoptr (GString) xml = g_string_new (
      "<interface><object class='GtkShortcutsWindow' id='window'><property "
      "name='modal'>1</property>"
      "<child><object class='GtkShortcutsSection'><property name='max-height'>10</property>");

  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    {
      const char *title = g_dpgettext2 (GETTEXT_PACKAGE, "shortcut", items[i].title);
      gboolean is_group = items[i].action == NULL && items[i].keys == NULL;
      g_auto (GStrv) accelerators =
          items[i].action != NULL
              ? gtk_application_get_accels_for_action (application, items[i].action)
              : g_new0 (char *, 1);
      g_autofree char *keys =
          g_strjoin (" ", items[i].keys != NULL ? items[i].keys : "", accelerators[0], NULL);
      g_autofree char *element =
          is_group ? g_markup_printf_escaped ("<child><object class='GtkShortcutsGroup'>"
                                              "<property name='title'>%s</property>",
                                              title)
                   : g_markup_printf_escaped ("<child><object class='GtkShortcutsShortcut'>"
                                              "<property name='title'>%s</property>"
                                              "<property name='accelerator'>%s</property>"
                                              "</object></child>",
                                              title, g_strstrip (keys));

      if (is_group && i > 0)
        g_string_append (xml, "</object></child>");
      g_string_append (xml, element);
    }
  g_string_append (xml, "</object></child></object></child></object></interface>");

  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (xml->str, -1);
  return GTK_WINDOW (gtk_builder_get_object (builder, "window"));
}

#include "ui/window/assist/editor.h"

#include "ui/model/base/action-map.h"
#include "ui/window/assist/completion.h"
#include "ui/window/assist/fix-popover.h"
#include "ui/window/assist/hover.h"
#include "ui/window/assist/outline-popover.h"
#include "ui/window/assist/rename-popover.h"
#include "ui/window/assist/uses-panel.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define BUTTON_BACK 8

static void
add_menu (GtkTextView *view)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) names = g_menu_new ();
  g_autoptr (GMenu) machine = g_menu_new ();

  g_menu_append (names, _ ("_Quick Fixes…"), "editor.fix");
  g_menu_append (names, _ ("_Go to Definition"), "editor.definition");
  g_menu_append (names, _ ("Go Bac_k"), "editor.back");
  g_menu_append (names, _ ("_Find Uses"), "editor.uses");
  g_menu_append (names, _ ("Re_name…"), "editor.rename");
  g_menu_append (names, _ ("_Outline…"), "editor.outline");
  g_menu_append (machine, _ ("Toggle _Breakpoint"), "run.break-here");
  g_menu_append (machine, _ ("Draw This Definition _Alone"), "machine.draw-here");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (names));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (machine));
  gtk_text_view_set_extra_menu (view, G_MENU_MODEL (menu));
  gtk_text_view_set_input_hints (view, GTK_INPUT_HINT_NO_EMOJI);
}

/* The menu's items act at the cursor, which GTK would leave where it was. */
static void
on_pressed (GtkTextView *view, G_GNUC_UNUSED int n_presses, double x, double y, GtkGesture *click)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (click));
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (click));
  gboolean follows = button == GDK_BUTTON_PRIMARY
                     && (gdk_event_get_modifier_state (event) & GDK_CONTROL_MASK) != 0;
  GtkTextIter at;
  GtkTextIter start;
  GtkTextIter end;
  int buffer_x;
  int buffer_y;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, (int) x, (int) y, &buffer_x,
                                         &buffer_y);
  follows &= gtk_text_view_get_iter_at_location (view, &at, buffer_x, buffer_y);
  gtk_text_buffer_get_selection_bounds (buffer, &start, &end);
  if (follows
      || (gdk_event_triggers_context_menu (event) && !gtk_text_iter_in_range (&at, &start, &end)))
    gtk_text_buffer_place_cursor (buffer, &at);
  if (follows || button == BUTTON_BACK)
    gtk_widget_activate_action (GTK_WIDGET (view), follows ? "editor.definition" : "editor.back",
                                NULL);
  gtk_gesture_set_state (click, follows || button == BUTTON_BACK ? GTK_EVENT_SEQUENCE_CLAIMED
                                                                 : GTK_EVENT_SEQUENCE_DENIED);
}

/* Alt+Enter is no accelerator, since the find bar has its own use for it. */
static void
add_controllers (GtkWidget *view)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("<Alt>Return|<Alt>KP_Enter"),
                        gtk_named_action_new ("editor.fix")));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (view, keys);
  sw_widget_handle (view,
                    g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0, "propagation-phase",
                                  GTK_PHASE_CAPTURE, NULL),
                    "pressed", G_CALLBACK (on_pressed), view);
}

static void
on_history_changed (GActionMap *actions, SwNavigator *navigator)
{
  sw_action_set_enabled (actions, "back", sw_navigator_can_go_back (navigator));
}

static GtkWidget *
add_part (SwSourcePane *pane, GtkWidget *part)
{
  gtk_box_append (GTK_BOX (pane), part);
  return part;
}

GActionGroup *
sw_editor_attach (SwSourcePane *pane, SwWorkspace *workspace, SwFindings *findings)
{
  GActionMap *actions = G_ACTION_MAP (g_simple_action_group_new ());
  SwSourceView *view = sw_source_pane_get_view (pane);
  SwNavigator *navigator = sw_navigator_new (pane, workspace);

  g_object_set_data_full (G_OBJECT (pane), "navigator", navigator, g_object_unref);
  sw_action_add (actions, "definition", sw_navigator_go_to_definition, navigator);
  sw_action_add (actions, "back", sw_navigator_go_back, navigator);
  sw_action_add (actions, "uses", sw_uses_panel_open,
                 add_part (pane, sw_uses_panel_new (pane, workspace, navigator)));
  sw_action_add (actions, "outline", sw_outline_popover_open,
                 add_part (pane, sw_outline_popover_new (pane, workspace, navigator)));
  sw_action_add (actions, "rename", sw_rename_popover_open,
                 add_part (pane, sw_rename_popover_new (pane, workspace)));
  sw_action_add (actions, "fix", sw_fix_popover_open,
                 add_part (pane, sw_fix_popover_new (pane, workspace->project, findings)));
  sw_action_add (actions, "explain", sw_hover_provider_explain_cursor,
                 sw_hover_provider_attach (pane, workspace->assistant));
  sw_completion_provider_attach (view, workspace->assistant);
  sw_listen (navigator, "history-changed", on_history_changed, actions);
  on_history_changed (actions, navigator);
  add_menu (GTK_TEXT_VIEW (view));
  add_controllers (GTK_WIDGET (view));
  return G_ACTION_GROUP (actions);
}

#include "ui/window/tree/tree-gestures.h"

#include "ui/model/base/action-map.h"
#include "ui/model/tree/node-words.h"
#include "ui/window/tree/copy-tree.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwTreeList *list;
  SwWorkspace *workspace;
  SwPoint pointer; /* y is negative while it is elsewhere */
} Gestures;

static const SwParseTree *
get_tree (Gestures *self)
{
  return sw_parse_get_tree (sw_run_parser_get_parse (self->workspace->run_parser));
}

static SwInput *
get_input (Gestures *self)
{
  return sw_timeline_get_setup (sw_runner_get_timeline (self->workspace->runner))->input;
}

static void
point_at (Gestures *self, guint32 node)
{
  sw_pointed_node_set (self->workspace->pointed_node, node);
}

/* The pointer */

/* GTK repeats the last motion whenever rows move, which must not undo what a key did. */
static void
on_motion (Gestures *self, double x, double y)
{
  if (x == self->pointer.x && y == self->pointer.y)
    return;
  self->pointer = (SwPoint){ x, y };
  point_at (self, sw_tree_list_pick (self->list, y));
}

static void
on_leave (Gestures *self)
{
  self->pointer.y = -1;
  point_at (self, SW_NONE);
}

static gboolean
on_scroll (Gestures *self, G_GNUC_UNUSED double dx, double dy, GtkEventControllerScroll *controller)
{
  GtkAdjustment *rows = sw_tree_list_get_adjustment (self->list);
  double units = sw_scroll_get_units (controller, dy, sw_tree_list_get_row_height (self->list));

  gtk_adjustment_set_value (rows, gtk_adjustment_get_value (rows) + units);
  point_at (self, sw_tree_list_pick (self->list, self->pointer.y));
  return GDK_EVENT_STOP;
}

static void
toggle (Gestures *self, guint32 node)
{
  SwTreeOutline *outline = sw_tree_list_get_outline (self->list);

  if (sw_tree_outline_has_children (outline, node))
    sw_tree_list_set_expanded (self->list, node, !sw_tree_outline_is_expanded (outline, node));
}

/* The list has only rows for children, so the menu belongs to its parent. */
static void
pop_up_menu (Gestures *self, double x, double y)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  g_menu_append (menu, _ ("_Copy This Part"), "tree.copy");
  g_menu_append (menu, _ ("Copy the _Whole Tree"), "win.copy-tree");
  sw_widget_pop_up_menu (gtk_widget_get_parent (GTK_WIDGET (self->list)), G_MENU_MODEL (menu), x,
                         y);
}

static void
on_press (Gestures *self, G_GNUC_UNUSED int n_presses, double x, double y, GtkGestureSingle *click)
{
  guint32 node = sw_tree_list_pick (self->list, y);

  gtk_widget_grab_focus (GTK_WIDGET (self->list));
  if (node == SW_NONE)
    return;
  if (gtk_gesture_single_get_current_button (click) == GDK_BUTTON_SECONDARY)
    {
      sw_tree_list_set_focus (self->list, node);
      pop_up_menu (self, x, y);
    }
  else if (sw_tree_list_has_expander_at (self->list, x, y))
    toggle (self, node);
  else
    sw_tree_list_activate (self->list, node);
}

static gboolean
on_tooltip (Gestures *self, G_GNUC_UNUSED int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint32 node =
      by_keyboard ? sw_tree_list_get_focus (self->list) : sw_tree_list_pick (self->list, y);
  g_autofree char *text =
      node != SW_NONE ? sw_node_dup_details (get_tree (self), node, get_input (self)) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

/* The keys */

/* Points at the row that has the focus, and has a screen reader say it. */
static void
present_focus (Gestures *self)
{
  SwTreeOutline *outline = sw_tree_list_get_outline (self->list);
  guint32 node = sw_tree_list_get_focus (self->list);

  if (node == SW_NONE)
    return;

  g_autofree char *line = sw_node_dup_line (get_tree (self), node, get_input (self));
  guint level = get_tree (self)->nodes[node].depth + 1;
  /* Translators: read out for a row of the parse tree: its words, and how deep it lies. */
  g_autofree char *text = g_strdup_printf (
      !sw_tree_outline_has_children (outline, node) ? _ ("%s, level %u")
      : sw_tree_outline_is_expanded (outline, node) ? _ ("%s, level %u, expanded")
                                                    : _ ("%s, level %u, collapsed"),
      line, level);

  point_at (self, node);
  sw_announce (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->list))), text);
}

static void
on_focus_entered (Gestures *self)
{
  if (self->pointer.y < 0)
    present_focus (self);
}

static void
stop_pointing (Gestures *self)
{
  point_at (self, SW_NONE);
}

static void
move_focus (Gestures *self, guint32 node, gint64 rows)
{
  SwTreeOutline *outline = sw_tree_list_get_outline (self->list);
  gint64 row = sw_tree_outline_find_row (outline, node) + rows;

  sw_tree_list_set_focus (
      self->list, sw_tree_outline_get_node (
                      outline, (guint32) CLAMP (row, 0, sw_tree_outline_count_rows (outline) - 1)));
}

/* Returns whether the key is one that moves the focus, expands or collapses. */
static gboolean
navigate (Gestures *self, guint key, guint32 node)
{
  SwTreeOutline *outline = sw_tree_list_get_outline (self->list);
  gboolean is_expanded =
      sw_tree_outline_has_children (outline, node) && sw_tree_outline_is_expanded (outline, node);
  guint32 parent = get_tree (self)->nodes[node].parent;
  gint64 page = (gint64) gtk_adjustment_get_page_size (sw_tree_list_get_adjustment (self->list));

  if ((key == GDK_KEY_Left && is_expanded) || (key == GDK_KEY_Right && !is_expanded))
    toggle (self, node);
  else if (key == GDK_KEY_Left)
    move_focus (self, parent != SW_NONE ? parent : node, 0);
  else if (key == GDK_KEY_Down || key == GDK_KEY_Right || key == GDK_KEY_Up)
    move_focus (self, node, key == GDK_KEY_Up ? -1 : 1);
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    move_focus (self, node, key == GDK_KEY_Page_Up ? -page : page);
  else if (key == GDK_KEY_End || key == GDK_KEY_Home)
    move_focus (self, node, key == GDK_KEY_Home ? -(gint64) G_MAXUINT32 : G_MAXUINT32);
  else
    return FALSE;
  return TRUE;
}

static void
copy (Gestures *self)
{
  sw_copy_tree (self->workspace, sw_tree_list_get_focus (self->list),
                gtk_widget_get_clipboard (GTK_WIDGET (self->list)));
}

static gboolean
on_key (Gestures *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType state)
{
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask ();
  guint32 node = sw_tree_list_get_focus (self->list);

  if (node == SW_NONE)
    return GDK_EVENT_PROPAGATE;
  if (modifiers == GDK_CONTROL_MASK && gdk_keyval_to_lower (key) == GDK_KEY_c)
    copy (self);
  else if (modifiers == 0 && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
    sw_tree_list_activate (self->list, node);
  else if (modifiers == 0 && navigate (self, key, node))
    present_focus (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

/* The run's own highlights matter more, once the user steps on. */
static void
on_stepped (SwTreeList *list)
{
  stop_pointing (g_object_get_data (G_OBJECT (list), "gestures"));
}

void
sw_tree_gestures_attach (SwTreeList *list, SwWorkspace *workspace)
{
  Gestures *self = g_new (Gestures, 1);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  *self = (Gestures){ list, workspace, { 0, -1 } };
  g_object_set_data_full (G_OBJECT (list), "gestures", self, g_free);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  sw_widget_handle (list, click, "pressed", G_CALLBACK (on_press), self);
  sw_widget_handle (list, motion, "motion", G_CALLBACK (on_motion), self);
  sw_widget_handle (list, motion, "leave", G_CALLBACK (on_leave), self);
  sw_widget_handle (list, focus, "enter", G_CALLBACK (on_focus_entered), self);
  sw_widget_handle (list, focus, "leave", G_CALLBACK (stop_pointing), self);
  sw_widget_handle (list, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                    "scroll", G_CALLBACK (on_scroll), self);
  sw_widget_handle (list, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key),
                    self);
  gtk_widget_set_has_tooltip (GTK_WIDGET (list), TRUE);
  g_signal_connect_swapped (list, "query-tooltip", G_CALLBACK (on_tooltip), self);
  g_signal_connect_swapped (list, "unmap", G_CALLBACK (on_leave), self);
  sw_listen (workspace->debugger, "stepped", on_stepped, list);
  sw_action_add (actions, "copy", copy, self);
  gtk_widget_insert_action_group (gtk_widget_get_parent (GTK_WIDGET (list)), "tree",
                                  G_ACTION_GROUP (actions));
}

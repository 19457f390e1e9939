#include "ui/window/widgets/widgets.h"

#define SLOW_MS 350
#define WHEEL_UNITS 3

void
sw_widget_set_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
name_by_tooltips (GtkWidget *widget)
{
  const char *tooltip = gtk_widget_get_tooltip_text (widget);
  gboolean has_text = GTK_IS_BUTTON (widget)
                          ? gtk_button_get_icon_name (GTK_BUTTON (widget)) == NULL
                          : GTK_IS_CHECK_BUTTON (widget);

  if (tooltip != NULL && !has_text)
    {
      g_auto (GStrv) parts = g_strsplit (tooltip, " (", 2);
      sw_widget_set_name (widget, parts[0]);
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    name_by_tooltips (child);
}

void
sw_widget_init_template (gpointer widget)
{
  gtk_widget_init_template (widget);
  name_by_tooltips (widget);
}

void
sw_widget_set_style (gpointer widget, const char *style)
{
  const char *old = g_object_get_data (widget, "style");

  style = g_intern_string (style);
  if (style == old)
    return;
  if (old != NULL)
    gtk_widget_remove_css_class (widget, old);
  if (style != NULL)
    gtk_widget_add_css_class (widget, style);
  g_object_set_data (widget, "style", (gpointer) style);
}

void
sw_label_show_text (GtkLabel *label, const char *text)
{
  if (g_strcmp0 (text != NULL ? text : "", gtk_label_get_text (label)) != 0)
    gtk_label_set_text (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL && *text != '\0');
}

void
sw_label_wrap_anywhere (GtkLabel *label)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "attributes", attributes,
                NULL);
}

static void
destroy_timer (gpointer timer)
{
  g_source_destroy (timer);
  g_source_unref (timer);
}

/* In place of the one that the widget had. */
static void
set_timer (gpointer widget, guint ms, GSourceFunc function)
{
  GSource *timer = g_timeout_source_new (ms);

  g_source_set_callback (timer, function, widget, NULL);
  g_source_attach (timer, NULL);
  g_object_set_data_full (widget, "timer", timer, destroy_timer);
}

void
sw_widget_update_soon (gpointer widget, GSourceFunc update)
{
  set_timer (widget, 0, update);
}

static gboolean
on_slow (gpointer widget)
{
  gtk_widget_set_visible (widget, TRUE);
  return G_SOURCE_REMOVE;
}

void
sw_widget_show_if_slow (gpointer widget, gboolean is_wanted)
{
  if (!is_wanted)
    {
      g_object_set_data (widget, "timer", NULL);
      gtk_widget_set_visible (widget, FALSE);
    }
  else if (g_object_get_data (widget, "timer") == NULL)
    set_timer (widget, SLOW_MS, on_slow);
}

void
sw_widget_handle (gpointer widget, gpointer controller, const char *signal, GCallback handler,
                  gpointer data)
{
  if (gtk_event_controller_get_widget (controller) == NULL)
    gtk_widget_add_controller (widget, controller);
  g_signal_connect_swapped (controller, signal, handler, data);
}

static gboolean
remove_popover (gpointer popover)
{
  gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* A menu closes before it activates the item, whose action it finds through its parent. */
static void
on_menu_closed (GtkPopover *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, remove_popover, g_object_ref (popover), g_object_unref);
}

void
sw_widget_pop_up_menu (GtkWidget *widget, GMenuModel *menu, double x, double y)
{
  GtkPopover *popover = GTK_POPOVER (gtk_popover_menu_new_from_model (menu));

  gtk_widget_set_parent (GTK_WIDGET (popover), widget);
  gtk_widget_set_halign (GTK_WIDGET (popover), GTK_ALIGN_START);
  gtk_popover_set_has_arrow (popover, FALSE);
  gtk_popover_set_pointing_to (popover, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  g_signal_connect (popover, "closed", G_CALLBACK (on_menu_closed), NULL);
  gtk_popover_popup (popover);
}

void
sw_menu_append_path (GMenu *menu, const char *label, const char *action, const char *path)
{
  g_autoptr (GString) escaped = g_string_new (label);
  g_string_replace (escaped, "_", "__", 0);
  g_autoptr (GMenuItem) item = g_menu_item_new (escaped->str, NULL);

  g_menu_item_set_action_and_target (item, action, "^ay", path);
  g_menu_append_item (menu, item);
}

double
sw_scroll_get_units (GtkEventControllerScroll *scroll, double delta, double pixels)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;

  return is_wheel ? delta * WHEEL_UNITS : delta / pixels;
}

#if GTK_CHECK_VERSION(4, 14, 0)

void
sw_announce (GtkWindow *window, const char *text)
{
  gtk_accessible_announce (GTK_ACCESSIBLE (window), text,
                           GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
}

#else

static void
forget_description (GtkWidget *widget, G_GNUC_UNUSED GParamSpec *spec, GtkWindow *window)
{
  g_signal_handlers_disconnect_by_func (window, forget_description, widget);
  gtk_accessible_reset_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
}

/* This GTK cannot announce, but a screen reader reads out a new description of what has the focus.
 * An entry's focus is in a part of it that the reader does not see. */
void
sw_announce (GtkWindow *window, const char *text)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *heard = focus == NULL         ? GTK_WIDGET (window)
                     : GTK_IS_TEXT (focus) ? gtk_widget_get_parent (focus)
                                           : focus;

  gtk_accessible_update_property (GTK_ACCESSIBLE (heard), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
  g_signal_handlers_disconnect_by_func (window, forget_description, heard);
  g_signal_connect_object (window, "notify::focus-widget", G_CALLBACK (forget_description), heard,
                           G_CONNECT_SWAPPED);
}

#endif

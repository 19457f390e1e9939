#include "ui/window/assist/uses-panel.h"

#include "engine/base/escape.h"
#include "ui/window/assist/place-list.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwUsesPanel
{
  GtkBox parent_instance;

  SwSourcePane *pane;
  SwWorkspace *workspace;
  SwNavigator *navigator;
  GListStore *places; /* the list keeps these two */
  GtkSingleSelection *selection;
  gboolean is_filling;
  gboolean has_moved; /* the cursor, since the list was filled */

  GtkLabel *title;
  GtkListView *list;
};

G_DEFINE_FINAL_TYPE (SwUsesPanel, sw_uses_panel, GTK_TYPE_BOX)

/* All the steps through one list count as one jump. */
static void
show_selected (SwUsesPanel *self)
{
  const SwBookmark *place = gtk_single_selection_get_selected_item (self->selection);

  if (self->is_filling || place == NULL)
    return;
  if (!self->has_moved)
    sw_navigator_remember (self->navigator);
  self->has_moved = TRUE;
  sw_navigator_show (self->navigator, place->span);
}

static void
on_activate (SwUsesPanel *self)
{
  sw_source_pane_focus (self->pane);
  show_selected (self);
}

static void
step (GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *by)
{
  SwUsesPanel *self = SW_USES_PANEL (widget);
  guint n = g_list_model_get_n_items (G_LIST_MODEL (self->places));
  guint position = gtk_single_selection_get_selected (self->selection);

  if (n > 0)
    sw_place_list_select (self->list, (position + n + g_variant_get_int32 (by)) % n);
}

static void
hide (SwUsesPanel *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  self->is_filling = TRUE;
  g_list_store_remove_all (self->places);
  self->is_filling = FALSE;
}

static void
close_panel (GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter)
{
  SwUsesPanel *self = SW_USES_PANEL (widget);

  sw_source_pane_focus (self->pane);
  hide (self);
}

/* The list's own arrow keys start from the row with the focus, which no program can choose. */
static gboolean
on_key_pressed (SwUsesPanel *self, guint key)
{
  gboolean is_in_list = gtk_widget_get_focus_child (GTK_WIDGET (self))
                        == gtk_widget_get_last_child (GTK_WIDGET (self));

  if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    gtk_widget_activate_action (GTK_WIDGET (self), "uses.step", "i", key == GDK_KEY_Up ? -1 : 1);
  else if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && is_in_list)
    on_activate (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
fill (SwUsesPanel *self, const SwQueryResult *result)
{
  guint n = result->items->len;
  SwSpan first = g_array_index (result->items, SwSpan, 0);
  g_autofree char *name = sw_printable (first.source->text + first.start, first.end - first.start);
  g_autofree char *title =
      g_strdup_printf (result->query == SW_QUERY_USES
                           ? ngettext ("“%s” in %u place", "“%s” in %u places", n)
                           : ngettext ("“%s” has %u definition", "“%s” has %u definitions", n),
                       name, n);

  gtk_label_set_text (self->title, title);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  self->is_filling = TRUE;
  sw_bookmarks_set_spans (self->places, result->items);
  sw_place_list_select (self->list, sw_bookmarks_find (G_LIST_MODEL (self->places), result->place));
  self->is_filling = FALSE;
  self->has_moved = FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (self->list));
}

static void
on_query_finished (SwUsesPanel *self, const SwQueryResult *result)
{
  if (result->query == SW_QUERY_RENAME && result->error == NULL)
    hide (self);
  if (result->query != SW_QUERY_USES || result->is_stale)
    return;
  if (result->items->len > 0)
    fill (self, result);
  else
    sw_workspace_show_message (self->workspace, "%s",
                               _ ("The cursor is on no name of a rule, an action or a label."));
}

void
sw_uses_panel_open (SwUsesPanel *self)
{
  sw_source_pane_focus (self->pane);
  sw_assistant_ask (self->workspace->assistant, SW_QUERY_USES,
                    sw_source_pane_get_cursor (self->pane), NULL);
}

GtkWidget *
sw_uses_panel_new (SwSourcePane *pane, SwWorkspace *workspace, SwNavigator *navigator)
{
  SwUsesPanel *self = g_object_new (SW_TYPE_USES_PANEL, NULL);

  self->pane = pane;
  self->workspace = workspace;
  self->navigator = navigator;
  self->places = sw_bookmarks_new (workspace->project);
  self->selection =
      sw_place_list_set_up (self->list, G_LIST_MODEL (self->places), workspace->project);
  sw_listen (self->selection, "selection-changed", show_selected, self);
  sw_listen (self->list, "activate", on_activate, self);
  sw_listen (workspace->assistant, "query-finished", on_query_finished, self);
  sw_listen (navigator, "several-found", fill, self);
  sw_widget_handle (
      self,
      g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL),
      "key-pressed", G_CALLBACK (on_key_pressed), self);
  return GTK_WIDGET (self);
}

static void
sw_uses_panel_class_init (SwUsesPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_install_action (widget_class, "uses.step", "i", step);
  gtk_widget_class_install_action (widget_class, "uses.close", NULL, close_panel);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "uses.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("assist/uses-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwUsesPanel, title);
  gtk_widget_class_bind_template_child (widget_class, SwUsesPanel, list);
}

static void
sw_uses_panel_init (SwUsesPanel *self)
{
  sw_widget_init_template (self);
}

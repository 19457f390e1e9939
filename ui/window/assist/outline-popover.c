#include "ui/window/assist/outline-popover.h"

#include "ui/model/assist/words.h"
#include "ui/window/assist/place-list.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwOutlinePopover
{
  GtkPopover parent_instance;

  SwSourcePane *pane;
  SwWorkspace *workspace;
  SwNavigator *navigator;
  GListStore *places;
  GListStore *shown; /* the list keeps these two */
  GtkSingleSelection *selection;

  GtkEditable *entry;
  GtkWidget *scroller;
  GtkListView *list;
  GtkWidget *empty_note;
};

G_DEFINE_FINAL_TYPE (SwOutlinePopover, sw_outline_popover, GTK_TYPE_POPOVER)

static void
narrow (SwOutlinePopover *self)
{
  sw_words_narrow (G_LIST_MODEL (self->places), G_STRUCT_OFFSET (SwBookmark, name),
                   gtk_editable_get_text (self->entry), TRUE, self->shown);

  gboolean is_empty = g_list_model_get_n_items (G_LIST_MODEL (self->shown)) == 0;
  gtk_widget_set_visible (self->scroller, !is_empty);
  gtk_widget_set_visible (self->empty_note, is_empty);
  sw_place_list_select (self->list, 0);
}

static void
go (SwOutlinePopover *self, guint position)
{
  g_autoptr (SwBookmark) place = g_list_model_get_item (G_LIST_MODEL (self->shown), position);

  if (place == NULL)
    return;
  gtk_popover_popdown (GTK_POPOVER (self));
  sw_navigator_go (self->navigator, place->span);
}

static void
go_to_selected (SwOutlinePopover *self)
{
  go (self, gtk_single_selection_get_selected (self->selection));
}

/* The focus stays in the entry, so that the user can type on. */
static gboolean
on_key_pressed (SwOutlinePopover *self, guint key)
{
  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;
  sw_place_list_select (self->list, gtk_single_selection_get_selected (self->selection)
                                        + (key == GDK_KEY_Up ? -1 : 1));
  return GDK_EVENT_STOP;
}

static void
on_query_finished (SwOutlinePopover *self, const SwQueryResult *result)
{
  if (result->query != SW_QUERY_OUTLINE || result->is_stale)
    return;
  if (result->items->len == 0)
    {
      sw_workspace_show_message (self->workspace, "%s", _ ("This file defines no rule or action."));
      return;
    }
  sw_bookmarks_set_outline (self->places, result->items);
  gtk_editable_set_text (self->entry, "");
  narrow (self);
  gtk_popover_set_pointing_to (
      GTK_POPOVER (self),
      &(GdkRectangle){ 0, 0, gtk_widget_get_width (GTK_WIDGET (self->pane)), 1 });
  gtk_popover_popup (GTK_POPOVER (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  sw_place_list_select (self->list, sw_bookmarks_find (G_LIST_MODEL (self->shown), result->place));
}

void
sw_outline_popover_open (SwOutlinePopover *self)
{
  sw_source_pane_focus (self->pane);
  sw_assistant_ask (self->workspace->assistant, SW_QUERY_OUTLINE,
                    sw_source_pane_get_cursor (self->pane), NULL);
}

GtkWidget *
sw_outline_popover_new (SwSourcePane *pane, SwWorkspace *workspace, SwNavigator *navigator)
{
  SwOutlinePopover *self = g_object_new (SW_TYPE_OUTLINE_POPOVER, NULL);

  self->pane = pane;
  self->workspace = workspace;
  self->navigator = navigator;
  self->places = g_list_store_new (SW_TYPE_BOOKMARK);
  self->shown = g_list_store_new (SW_TYPE_BOOKMARK);
  self->selection =
      sw_place_list_set_up (self->list, G_LIST_MODEL (self->shown), workspace->project);
  sw_listen (self->entry, "changed", narrow, self);
  sw_listen (self->entry, "activate", go_to_selected, self);
  sw_listen (self->entry, "stop-search", gtk_popover_popdown, self);
  sw_listen (self->list, "activate", go, self);
  sw_listen (workspace->assistant, "query-finished", on_query_finished, self);
  sw_widget_handle (self->entry, gtk_event_controller_key_new (), "key-pressed",
                    G_CALLBACK (on_key_pressed), self);
  return GTK_WIDGET (self);
}

static void
sw_outline_popover_finalize (GObject *object)
{
  g_object_unref (SW_OUTLINE_POPOVER (object)->places);
  G_OBJECT_CLASS (sw_outline_popover_parent_class)->finalize (object);
}

static void
sw_outline_popover_class_init (SwOutlinePopoverClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = sw_outline_popover_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               SW_RESOURCE ("assist/outline-popover.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwOutlinePopover, entry);
  gtk_widget_class_bind_template_child (widget_class, SwOutlinePopover, scroller);
  gtk_widget_class_bind_template_child (widget_class, SwOutlinePopover, list);
  gtk_widget_class_bind_template_child (widget_class, SwOutlinePopover, empty_note);
}

static void
sw_outline_popover_init (SwOutlinePopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

#include "ui/window/assist/place-list.h"

#include "ui/window/widgets/widgets.h"

#define INDENT 14

static void
on_setup (G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *detail = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_START, NULL);

  gtk_widget_add_css_class (detail, "dim-label");
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "hexpand", TRUE,
                                               "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (box), detail);
  gtk_list_item_set_child (item, box);
}

static void
show_place (GtkWidget *box, const SwBookmark *place)
{
  GtkLabel *text = GTK_LABEL (gtk_widget_get_first_child (box));
  GtkLabel *detail = GTK_LABEL (gtk_widget_get_last_child (box));

  gtk_widget_set_margin_start (box, (int) place->depth * INDENT);
  if (place->name != NULL)
    {
      gtk_label_set_text (text, place->name);
      gtk_label_set_text (detail, place->kind);
      return;
    }

  g_auto (GStrv) parts = sw_bookmark_dup_line (place);
  g_autofree char *markup = g_markup_printf_escaped ("%s<b>%s</b>%s", parts[0], parts[1], parts[2]);
  g_autofree char *where =
      sw_project_dup_place (g_object_get_data (G_OBJECT (box), "project"), place->span);
  gtk_label_set_markup (text, markup);
  gtk_label_set_text (detail, where);
}

static void
on_bind (G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item, SwProject *project)
{
  GtkWidget *box = gtk_list_item_get_child (item);

  g_object_set_data (G_OBJECT (box), "project", project);
  sw_listen (gtk_list_item_get_item (item), "moved", show_place, box);
  show_place (box, gtk_list_item_get_item (item));
}

static void
on_unbind (G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item)
{
  g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (item),
                                        gtk_list_item_get_child (item));
}

GtkSingleSelection *
sw_place_list_set_up (GtkListView *list, GListModel *places, SwProject *project)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkSingleSelection) selection = gtk_single_selection_new (places);

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), project);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  gtk_list_view_set_factory (list, factory);
  gtk_list_view_set_model (list, GTK_SELECTION_MODEL (selection));
  gtk_widget_add_css_class (GTK_WIDGET (list), "places");
  return selection;
}

void
sw_place_list_select (GtkListView *list, guint position)
{
  GtkSelectionModel *selection = gtk_list_view_get_model (list);

  if (position >= g_list_model_get_n_items (G_LIST_MODEL (selection)))
    return;
  gtk_single_selection_set_selected (GTK_SINGLE_SELECTION (selection), position);
  gtk_widget_activate_action (GTK_WIDGET (list), "list.scroll-to-item", "u", position);
}

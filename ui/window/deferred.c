#include "ui/window/deferred.h"

#include "ui/window/widgets/widgets.h"

#include <adwaita.h>

#define RECIPE_KEY "recipe"

typedef struct
{
  SwMakeFunc make;
  gpointer object;
} Recipe;

static Recipe *
recipe_new (SwMakeFunc make, gpointer object)
{
  return g_memdup2 (&(Recipe){ make, g_object_ref (object) }, sizeof (Recipe));
}

static void
recipe_free (gpointer data)
{
  Recipe *recipe = data;

  g_object_unref (recipe->object);
  g_free (recipe);
}

GtkWidget *
sw_deferred_get_child (GtkWidget *deferred)
{
  const Recipe *recipe = g_object_get_data (G_OBJECT (deferred), RECIPE_KEY);

  if (adw_bin_get_child (ADW_BIN (deferred)) == NULL)
    adw_bin_set_child (ADW_BIN (deferred), recipe->make (recipe->object));
  return adw_bin_get_child (ADW_BIN (deferred));
}

GtkWidget *
sw_deferred_new (SwMakeFunc make, gpointer object)
{
  GtkWidget *bin = adw_bin_new ();

  g_object_set_data_full (G_OBJECT (bin), RECIPE_KEY, recipe_new (make, object), recipe_free);
  g_signal_connect (bin, "map", G_CALLBACK (sw_deferred_get_child), NULL);
  return bin;
}

static void
on_opening (GtkMenuButton *button, gpointer data)
{
  const Recipe *recipe = data;

  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button, recipe->make (recipe->object));
}

void
sw_menu_button_defer_popover (GtkMenuButton *button, SwMakeFunc make, gpointer object)
{
  gtk_menu_button_set_create_popup_func (button, on_opening, recipe_new (make, object),
                                         recipe_free);
}

void
sw_menu_button_defer_menu (GtkMenuButton *button, GMenu *menu)
{
  sw_menu_button_defer_popover (button, (SwMakeFunc) gtk_popover_menu_new_from_model, menu);
}

static void
on_opening_named (GtkMenuButton *button, gpointer id)
{
  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (SW_RESOURCE ("menus.ui"));
  gtk_menu_button_set_popover (button, gtk_popover_menu_new_from_model (
                                           G_MENU_MODEL (gtk_builder_get_object (builder, id))));
}

void
sw_menu_button_defer_named_menu (GtkMenuButton *button, const char *id)
{
  gtk_menu_button_set_create_popup_func (button, on_opening_named, (gpointer) id, NULL);
}

/* An idle source could run before the frame, which waits for the display. */
static gboolean
on_frame (GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock, gpointer work)
{
  g_autoptr (GSource) idle = g_idle_source_new ();

  g_source_set_priority (idle, G_PRIORITY_DEFAULT_IDLE);
  g_source_set_closure (idle, g_cclosure_new_object (G_CALLBACK (work), G_OBJECT (widget)));
  g_source_attach (idle, NULL);
  return G_SOURCE_REMOVE;
}

void
sw_widget_defer_work (gpointer widget, GSourceFunc work)
{
  gtk_widget_add_tick_callback (widget, on_frame, work, NULL);
}

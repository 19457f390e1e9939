#include "ui/window/deferred-popover.h"

typedef struct
{
  SwPopoverFunc make;
  gpointer object;
} Recipe;

static void
recipe_free (gpointer data)
{
  Recipe *recipe = data;

  g_object_unref (recipe->object);
  g_free (recipe);
}

static void
on_opening (GtkMenuButton *button, gpointer data)
{
  const Recipe *recipe = data;

  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button, recipe->make (recipe->object));
}

void
sw_menu_button_defer_popover (GtkMenuButton *button, SwPopoverFunc make, gpointer object)
{
  Recipe *recipe = g_new (Recipe, 1);

  *recipe = (Recipe){ make, g_object_ref (object) };
  gtk_menu_button_set_create_popup_func (button, on_opening, recipe, recipe_free);
}

void
sw_menu_button_defer_menu (GtkMenuButton *button, GMenu *menu)
{
  sw_menu_button_defer_popover (button, (SwPopoverFunc) gtk_popover_menu_new_from_model, menu);
}

#include "ui/window/findings/place-button.h"

typedef struct
{
  SwProject *project;
  SwSpan span;
} Place;

static void
reveal (Place *place)
{
  sw_project_reveal (place->project, place->span);
}

GtkWidget *
sw_place_button_new (SwProject *project, SwSpan span, GtkWidget *child)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE, NULL);
  Place *place = g_new (Place, 1);

  *place = (Place){ project, span };
  g_object_set_data_full (G_OBJECT (button), "place", place, g_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (reveal), place);
  return button;
}

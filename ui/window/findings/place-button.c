#include "ui/window/findings/place-button.h"

#include "engine/base/escape.h"
#include "ui/model/run/wording.h"

typedef struct
{
  SwWorkspace *workspace;
  SwSpan span;
} Place;

char *
sw_place_dup_label (SwWorkspace *workspace, SwSpan span)
{
  if (span.source == NULL)
    return g_strdup ("");

  SwDocument *document = sw_project_get_document (sw_workspace_get_project (workspace));
  SwPosition position = sw_span_get_position (span);
  if (sw_document_is_file_of (document, span.source))
    return g_strdup_printf ("%u:%u", position.line, position.column);

  g_autofree char *name = sw_dup_file_name (span.source->path);
  return g_strdup_printf ("%s:%u:%u", name, position.line, position.column);
}

static void
reveal (Place *place)
{
  sw_workspace_reveal (place->workspace, place->span);
}

GtkWidget *
sw_place_button_new (SwWorkspace *workspace, SwSpan span, GtkWidget *child)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE, NULL);
  Place *place = g_new (Place, 1);

  *place = (Place){ workspace, span };
  g_object_set_data_full (G_OBJECT (button), "place", place, g_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (reveal), place);
  return button;
}

#include "ui/window/chart/edge-note.h"

#include "engine/machine/describe.h"
#include "ui/chart/text.h"
#include "ui/chart/words.h"
#include "ui/model/base/signals.h"
#include "ui/model/run/wording.h"
#include "ui/window/widgets/widgets.h"

#define VIEW_KEY "view"
#define MAX_KEY_CHARS 40

static gboolean
update (gpointer label)
{
  SwChartView *view = g_object_get_data (label, VIEW_KEY);
  guint32 edge = sw_chart_view_find_hidden_edge (view);
  g_autoptr (GString) text = g_string_new (NULL);

  if (edge != SW_NONE)
    {
      const SwMachine *machine = sw_scene_get_view (sw_chart_view_get_scene (view))->machine;
      g_autofree char *actions = sw_dup_description (sw_append_edge_actions, machine, edge);
      g_autoptr (GString) keys = g_string_new (NULL);

      sw_words_append_keys (keys, machine, edge);
      sw_text_shorten (keys, MAX_KEY_CHARS);
      sw_words_append_state_name (text, machine, machine->edges[edge].source);
      sw_words_append_state_name (g_string_append (text, " → "), machine,
                                  machine->edges[edge].target);
      g_string_append_printf (text, "  %s%s%s", keys->str, *actions != '\0' ? " / " : "", actions);
    }
  sw_label_show_text (label, text->str);
  return G_SOURCE_REMOVE;
}

static void
on_changed (GtkWidget *label)
{
  sw_widget_update_soon (label, update);
}

GtkWidget *
sw_edge_note_new (SwChartView *view)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "halign", GTK_ALIGN_START,
                                   "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  g_object_set_data_full (G_OBJECT (label), VIEW_KEY, g_object_ref (view), g_object_unref);
  gtk_widget_add_css_class (label, "floating");
  gtk_widget_add_css_class (label, "edge-note");
  sw_listen (view, "view-changed", on_changed, label);
  sw_listen (sw_chart_view_get_workspace (view), "overlay-changed", on_changed, label);
  return label;
}

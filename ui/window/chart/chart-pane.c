#include "ui/window/chart/chart-pane.h"

#include "engine/machine/describe.h"
#include "ui/chart/text.h"
#include "ui/chart/words.h"
#include "ui/model/run/wording.h"
#include "ui/window/chart/breadcrumb.h"
#include "ui/window/chart/chart-gestures.h"
#include "ui/window/chart/chart-map.h"
#include "ui/window/chart/legend-button.h"
#include "ui/window/chart/problem-card.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_KEY_CHARS 40

struct _SwChartPane
{
  AdwBin parent_instance;

  SwWorkspace *workspace;
  SwChartView *view;
  SwLegendButton *legend;
  GtkOverlay *overlay;
  GtkLabel *edge_note;
  GtkWidget *breadcrumb;
  GtkWidget *room_for_breadcrumb;
  GtkSizeGroup *breadcrumb_height;
  GtkWidget *views;
  GtkWidget *rules_button;
  GtkWidget *zoom_buttons;
  GtkWidget *nearby_button;
  GtkWidget *overview_button;
  GtkWidget *progress;
  GtkLabel *progress_label;
  GtkWidget *cancel_button;
  GtkLabel *scope;
  GtkWidget *retry_button;
};

G_DEFINE_FINAL_TYPE (SwChartPane, sw_chart_pane, ADW_TYPE_BIN)

/* It is a child of the overlay, since the notes' box lets clicks through to the chart. */
static void
add_breadcrumb (SwChartPane *self)
{
  self->breadcrumb = sw_breadcrumb_new (self->workspace);
  g_object_set (self->breadcrumb, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
  gtk_overlay_add_overlay (self->overlay, self->breadcrumb);
  gtk_widget_insert_before (self->breadcrumb, GTK_WIDGET (self->overlay), self->views);
  gtk_size_group_add_widget (self->breadcrumb_height, self->breadcrumb);
  g_object_bind_property (self->breadcrumb, "visible", self->room_for_breadcrumb, "visible",
                          G_BINDING_SYNC_CREATE);
}

static void
keep_breadcrumb_off_views (SwChartPane *self)
{
  int width;

  gtk_widget_measure (self->views, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  gtk_widget_set_margin_end (self->breadcrumb, width);
}

/* The edge just taken, or what the rules say of the step, for as long as that is out of view. */
static gboolean
show_hidden_edge (gpointer data)
{
  SwChartPane *self = data;
  guint32 edge = sw_chart_view_find_hidden_edge (self->view);
  g_autofree char *summary = sw_chart_view_dup_hidden_summary (self->view);
  g_autoptr (GString) text = g_string_new (summary);

  if (edge != SW_NONE)
    {
      const SwMachine *machine = sw_scene_get_view (sw_chart_view_get_scene (self->view))->machine;
      g_autofree char *actions = sw_dup_description (sw_append_edge_actions, machine, edge);
      g_autoptr (GString) keys = g_string_new (NULL);

      sw_words_append_keys (keys, machine, edge);
      sw_text_shorten (keys, MAX_KEY_CHARS);
      sw_words_append_state_name (text, machine, machine->edges[edge].source);
      sw_words_append_state_name (g_string_append (text, " → "), machine,
                                  machine->edges[edge].target);
      g_string_append_printf (text, "  %s%s%s", keys->str, *actions != '\0' ? " / " : "", actions);
    }
  sw_label_show_text (self->edge_note, text->str);
  return G_SOURCE_REMOVE;
}

static void
show_hidden_edge_soon (SwChartPane *self)
{
  sw_widget_update_soon (self, show_hidden_edge);
}

static void
show_work (SwChartPane *self)
{
  SwScenes *scenes = self->workspace->scenes;
  SwScene *scene = sw_scenes_get_scene (scenes);
  const GError *error = sw_scenes_get_error (scenes);
  gboolean is_compiling = sw_project_is_busy (self->workspace->project);
  gboolean shows_states = sw_scenes_get_view (scenes) == SW_CHART_STATES;
  gboolean is_partial = shows_states && sw_scenes_get_scene_view (scenes) == SW_CHART_STATES
                        && scene != NULL && !sw_scene_get_view (scene)->is_whole;

  gtk_label_set_text (self->progress_label, is_compiling ? _ ("Compiling…")
                                            : is_partial ? _ ("Laying out the whole chart…")
                                                         : _ ("Laying out the chart…"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->cancel_button),
                                  is_compiling ? "machine.cancel" : "machine.nearby-only");
  gtk_widget_set_visible (
      self->cancel_button,
      is_compiling
          || (shows_states && !sw_state_scenes_get_nearby_only (sw_scenes_get_states (scenes))));
  sw_widget_show_if_slow (self->progress, is_compiling || sw_scenes_is_busy (scenes));

  /* A machine too large to draw whole is no fault, and only the tooltip says so. */
  gboolean has_failed =
      error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE);
  gtk_widget_set_visible (self->retry_button, has_failed);
  if (has_failed)
    sw_label_show_text (self->scope, error->message);
  else
    sw_label_show_text (self->scope, is_partial ? _ ("Nearby states only") : NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->scope), error != NULL ? error->message : NULL);
  gtk_widget_set_visible (self->views,
                          sw_project_get_compilation (self->workspace->project) != NULL);
  gtk_widget_set_visible (self->rules_button, sw_scenes_has_view (scenes, SW_CHART_RULES));
  keep_breadcrumb_off_views (self);
  gtk_widget_set_visible (self->zoom_buttons, scene != NULL);
  gtk_widget_set_visible (self->overview_button, sw_scenes_get_view (scenes) == SW_CHART_RULES);
  gtk_widget_set_visible (
      self->nearby_button,
      shows_states && scene != NULL && !sw_state_scenes_is_nested (sw_scenes_get_states (scenes))
          && sw_scene_get_view (scene)->machine->n_edges > SW_NEIGHBOURHOOD_EDGES);
}

GtkWidget *
sw_chart_pane_new (SwWorkspace *workspace)
{
  SwChartPane *self = g_object_new (SW_TYPE_CHART_PANE, NULL);
  SwProject *project = workspace->project;

  self->workspace = workspace;
  self->view = SW_CHART_VIEW (sw_chart_view_new (workspace));
  sw_chart_gestures_attach (self->view);
  gtk_overlay_set_child (self->overlay, GTK_WIDGET (self->view));
  add_breadcrumb (self);
  gtk_overlay_add_overlay (self->overlay, sw_chart_map_new (self->view));
  gtk_overlay_add_overlay (self->overlay, sw_problem_card_new (project));
  self->legend = SW_LEGEND_BUTTON (sw_legend_button_new (workspace->scenes));
  gtk_box_append (GTK_BOX (self->zoom_buttons), GTK_WIDGET (self->legend));
  sw_listen (self->view, "view-changed", show_hidden_edge_soon, self);
  sw_listen (workspace, "overlay-changed", show_hidden_edge_soon, self);
  sw_listen (project, "busy-changed", show_work, self);
  sw_listen (workspace->scenes, "changed", show_work, self);
  show_work (self);
  return GTK_WIDGET (self);
}

SwChartView *
sw_chart_pane_get_view (SwChartPane *self)
{
  return self->view;
}

void
sw_chart_pane_focus_breadcrumb (SwChartPane *self)
{
  sw_breadcrumb_focus (SW_BREADCRUMB (self->breadcrumb));
}

void
sw_chart_pane_show_legend (SwChartPane *self)
{
  sw_legend_button_open (self->legend);
}

static void
sw_chart_pane_class_init (SwChartPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("chart/chart-pane.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, overlay);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, edge_note);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, room_for_breadcrumb);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, breadcrumb_height);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, views);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, rules_button);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, zoom_buttons);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, nearby_button);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, overview_button);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, progress);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, progress_label);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, cancel_button);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, scope);
  gtk_widget_class_bind_template_child (widget_class, SwChartPane, retry_button);
}

static void
sw_chart_pane_init (SwChartPane *self)
{
  sw_widget_init_template (self);
}

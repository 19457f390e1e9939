#include "ui/window/chart/chart-view.h"

#include "ui/model/chart/camera.h"
#include "ui/window/chart/framing.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _SwChartView
{
  GtkWidget parent_instance;

  SwWorkspace *workspace;
  SwCanvas *canvas;
  SwFraming framing;

  SwOverlay *old_overlay; /* for a scene whose machine has been replaced */
  gboolean has_new_overlay;
};

G_DEFINE_FINAL_TYPE (SwChartView, sw_chart_view, GTK_TYPE_WIDGET)

guint32
sw_chart_view_find_hidden_edge (SwChartView *self)
{
  const SwOverlay *overlay = sw_chart_view_get_overlay (self);
  SwViewport goal = sw_framing_get_goal (&self->framing);
  SwRect label;

  if (overlay == NULL || overlay->is_stale || overlay->edge == SW_NONE || goal.width == 0
      || self->framing.kind == SW_CHART_RULES
      || !sw_scene_locate (self->framing.scene, sw_part_of_edge (overlay->edge), &label)
      || sw_rect_contains (sw_camera_get_visible (&goal), sw_rect_get_center (label)))
    return SW_NONE;
  return overlay->edge;
}

static void
show_name (SwChartView *self)
{
  static const char *const names[] = {
    [SW_CHART_RULES] = N_ ("Chart of rules"),
    [SW_CHART_STATES] = N_ ("State chart"),
    [SW_CHART_PATH] = N_ ("Chart of the run’s path"),
  };

  sw_widget_set_name (self, _ (names[self->framing.kind]));
}

static void
on_layout_changed (SwChartView *self)
{
  SwScenes *scenes = self->workspace->scenes;
  SwChartKind before = self->framing.kind;

  if (sw_scenes_get_scene (scenes) == self->framing.scene)
    return;
  g_clear_pointer (&self->old_overlay, sw_overlay_free);
  sw_framing_set_scene (&self->framing, sw_scenes_get_scene (scenes),
                        sw_scenes_get_scene_view (scenes));
  if (self->framing.kind != before)
    show_name (self);
}

static void
on_overlay_changed (SwChartView *self)
{
  self->has_new_overlay = TRUE;
  if (sw_chart_view_get_overlay (self) != NULL)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_stepped (SwChartView *self)
{
  sw_framing_turn_to (&self->framing, SW_INTEREST_RUN);
}

static void
on_moved (SwChartView *self)
{
  sw_framing_follow_run (&self->framing);
}

static void
on_input_changed (SwChartView *self)
{
  self->framing.interest = SW_INTEREST_RUN;
}

static void
on_picked (SwChartView *self)
{
  sw_framing_turn_to (&self->framing, SW_INTEREST_SELECTION);
}

static void
on_pointed (SwChartView *self)
{
  if (sw_selection_get_pointed_use (self->workspace->selection) != SW_NONE
      && self->framing.kind == SW_CHART_RULES)
    sw_framing_turn_to (&self->framing, SW_INTEREST_POINTED);
}

SwChartKind
sw_chart_view_get_kind (SwChartView *self)
{
  return self->framing.kind;
}

void
sw_chart_view_toggle (SwChartView *self, guint32 box)
{
  sw_framing_toggle (&self->framing, box);
}

void
sw_chart_view_fit (SwChartView *self)
{
  sw_framing_fit (&self->framing);
}

void
sw_chart_view_place (SwChartView *self, SwPoint in_scene, SwPoint in_view)
{
  sw_framing_place (&self->framing, in_scene, in_view);
}

void
sw_chart_view_zoom (SwChartView *self, double factor, const SwPoint *anchor)
{
  sw_framing_zoom (&self->framing, factor, anchor);
}

void
sw_chart_view_zoom_in (SwChartView *self)
{
  sw_chart_view_zoom (self, SW_ZOOM_STEP, NULL);
}

void
sw_chart_view_zoom_out (SwChartView *self)
{
  sw_chart_view_zoom (self, 1 / SW_ZOOM_STEP, NULL);
}

SwWorkspace *
sw_chart_view_get_workspace (SwChartView *self)
{
  return self->workspace;
}

SwScene *
sw_chart_view_get_scene (SwChartView *self)
{
  return self->framing.scene;
}

const SwOverlay *
sw_chart_view_get_overlay (SwChartView *self)
{
  return sw_framing_get_overlay (&self->framing);
}

char *
sw_chart_view_dup_hidden_summary (SwChartView *self)
{
  return sw_framing_dup_hidden_summary (&self->framing);
}

const SwViewport *
sw_chart_view_get_viewport (SwChartView *self)
{
  return &self->framing.view;
}

static void
sw_chart_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SwChartView *self = SW_CHART_VIEW (widget);
  graphene_rect_t area =
      GRAPHENE_RECT_INIT (0, 0, self->framing.view.width, self->framing.view.height);
  const SwOverlay *overlay = sw_chart_view_get_overlay (self);

  if (self->framing.scene == NULL)
    {
      GdkRGBA paper = sw_appearance_get_color (SW_INK_PAPER, 1);
      gtk_snapshot_append_color (snapshot, &paper, &area);
      return;
    }
  if (overlay != NULL && (self->old_overlay == NULL || self->has_new_overlay))
    {
      sw_overlay_free (self->old_overlay);
      self->old_overlay = sw_overlay_copy (overlay);
      self->has_new_overlay = FALSE;
    }

  cairo_t *cr = gtk_snapshot_append_cairo (snapshot, &area);
  self->framing.view.device_scale = gtk_widget_get_scale_factor (widget);
  sw_canvas_paint (self->canvas, cr, self->framing.scene, self->old_overlay,
                   sw_appearance_get_palette (), &self->framing.view);
  cairo_destroy (cr);
}

static gboolean
offer_room (gpointer self)
{
  sw_framing_offer_room (&SW_CHART_VIEW (self)->framing);
  return G_SOURCE_REMOVE;
}

static void
on_appearance_changed (SwChartView *self)
{
  sw_framing_offer_room (&self->framing);
  sw_framing_start_over (&self->framing);
}

static void
sw_chart_view_size_allocate (GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
  SwChartView *self = SW_CHART_VIEW (widget);
  GtkWidget *menu = gtk_widget_get_last_child (widget);

  if (menu != NULL)
    gtk_popover_present (GTK_POPOVER (menu));
  if (width == self->framing.view.width && height == self->framing.view.height)
    return;
  sw_framing_set_size (&self->framing, width, height);
  sw_widget_update_soon (self, offer_room);
}

GtkWidget *
sw_chart_view_new (SwWorkspace *workspace)
{
  SwChartView *self = g_object_new (SW_TYPE_CHART_VIEW, "focusable", TRUE, "hexpand", TRUE,
                                    "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);

  self->workspace = workspace;
  sw_framing_init (&self->framing, GTK_WIDGET (self), workspace);
  sw_listen (workspace->scenes, "changed", on_layout_changed, self);
  sw_listen (workspace, "overlay-changed", on_overlay_changed, self);
  sw_listen (workspace->debugger, "moved", on_moved, self);
  sw_listen (workspace->debugger, "stepped", on_stepped, self);
  sw_listen (workspace->runner, "input-changed", on_input_changed, self);
  sw_listen (workspace->run_parser, "changed", on_moved, self);
  sw_listen (workspace->selection, "picked", on_picked, self);
  sw_listen (workspace->selection, "pointed-changed", on_pointed, self);
  sw_appearance_watch (self, G_CALLBACK (on_appearance_changed));
  show_name (self);
  on_layout_changed (self);
  return GTK_WIDGET (self);
}

static void
sw_chart_view_dispose (GObject *object)
{
  SwChartView *self = SW_CHART_VIEW (object);
  GtkWidget *menu;

  while ((menu = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_widget_unparent (menu);
  sw_framing_clear (&self->framing);
  g_clear_pointer (&self->canvas, sw_canvas_free);
  g_clear_pointer (&self->old_overlay, sw_overlay_free);
  G_OBJECT_CLASS (sw_chart_view_parent_class)->dispose (object);
}

static void
sw_chart_view_class_init (SwChartViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = sw_chart_view_dispose;
  widget_class->snapshot = sw_chart_view_snapshot;
  widget_class->size_allocate = sw_chart_view_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "chart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  sw_signal_new (class, "view-changed");
}

static void
sw_chart_view_init (SwChartView *self)
{
  self->canvas = sw_canvas_new ();
}

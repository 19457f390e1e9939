#include "ui/window/chart/chart-view.h"

#include "ui/model/chart/camera.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* All three are multiplied by the system's text size. */
#define LARGEST_FIT 1.4
#define SMALLEST_READABLE 0.52
#define READING_ZOOM 0.85

#define ROOM 0.95 /* of the view */
/* The room that a fitted chart leaves at its top and bottom, for the floating controls. */
#define FLOATING_HEIGHT 30
#define GLIDE_MS 220

typedef enum
{
  FRAMING_AUTOMATIC, /* all of the chart if that can be read, else the part around the run */
  FRAMING_WHOLE,
  FRAMING_BY_USER,
} Framing;

struct _SwChartView
{
  GtkWidget parent_instance;

  SwWorkspace *workspace;
  SwCanvas *canvas;
  SwScene *scene;
  SwOverlay *old_overlay; /* for a scene whose machine has been replaced */
  gboolean has_new_overlay;

  SwViewport view;
  Framing framing;
  guint32 followed; /* the state that the view last kept in sight */
  gboolean follows_selection;

  AdwAnimation *glide;
  SwPoint glide_from;
  SwPoint glide_to;
};

G_DEFINE_FINAL_TYPE (SwChartView, sw_chart_view, GTK_TYPE_WIDGET)

static void
view_changed (SwChartView *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "view-changed");
}

static void
stop_gliding (SwChartView *self)
{
  if (adw_animation_get_state (self->glide) == ADW_ANIMATION_PLAYING)
    adw_animation_pause (self->glide);
}

static void
on_glide (double part, gpointer user_data)
{
  SwChartView *self = user_data;
  SwPoint origin = { adw_lerp (self->glide_from.x, self->glide_to.x, part),
                     adw_lerp (self->glide_from.y, self->glide_to.y, part) };

  sw_camera_place (&self->view, sw_scene_get_bounds (self->scene), origin, (SwPoint){ 0, 0 });
  view_changed (self);
}

/* The selection if that is what the user last chose, or else where the run stands. */
static gboolean
locate_interest (SwChartView *self, SwRect *rect)
{
  const SwOverlay *overlay = sw_chart_view_get_overlay (self);
  const SwSubject *subject = sw_selection_get (self->workspace->selection);
  SwProject *project = self->workspace->project;

  if (overlay == NULL)
    return FALSE;
  if (self->follows_selection && subject != NULL)
    {
      if (subject->kind == SW_BREAK_EDGE
          && sw_scene_locate (self->scene, sw_part_of_edge (subject->index), rect))
        return TRUE;
      self->followed = sw_subject_find_state (*subject, sw_project_get_machine (project),
                                              sw_project_get_compilation (project));
    }
  else if (overlay->failed_in != SW_NONE || overlay->state != SW_NONE)
    self->followed = overlay->failed_in != SW_NONE ? overlay->failed_in : overlay->state;
  else if (self->followed >= overlay->n_states)
    self->followed = sw_project_get_compilation (project)->start;
  return self->followed < overlay->n_states
         && sw_scene_locate (self->scene, sw_part_of_state (self->followed), rect);
}

/* If there is room for both, the label of the edge just taken is kept in view too. */
static SwRect
add_edge_taken (SwChartView *self, SwRect state)
{
  guint32 edge = sw_chart_view_get_overlay (self)->edge;
  SwRect visible = sw_camera_get_visible (&self->view);
  SwRect both;

  if (self->follows_selection || edge == SW_NONE
      || !sw_scene_locate (self->scene, sw_part_of_edge (edge), &both))
    return state;
  both = sw_rect_union (both, state);
  return both.width < ROOM * visible.width && both.height < ROOM * visible.height ? both : state;
}

/* The view as it will be once it has stopped gliding. */
static SwViewport
get_goal (SwChartView *self)
{
  SwViewport goal = self->view;

  if (adw_animation_get_state (self->glide) == ADW_ANIMATION_PLAYING)
    goal.origin = self->glide_to;
  return goal;
}

guint32
sw_chart_view_find_hidden_edge (SwChartView *self)
{
  const SwOverlay *overlay = sw_chart_view_get_overlay (self);
  SwViewport goal = get_goal (self);
  SwRect label;

  if (overlay == NULL || overlay->is_stale || overlay->edge == SW_NONE || goal.width == 0
      || !sw_scene_locate (self->scene, sw_part_of_edge (overlay->edge), &label)
      || sw_rect_contains (sw_camera_get_visible (&goal), sw_rect_get_center (label)))
    return SW_NONE;
  return overlay->edge;
}

static void
follow (SwChartView *self, gboolean glides)
{
  SwViewport goal = get_goal (self);
  SwRect rect;

  if (self->view.width == 0 || !locate_interest (self, &rect))
    return;

  SwPoint before = goal.origin;
  sw_camera_follow (&goal, sw_scene_get_bounds (self->scene), add_edge_taken (self, rect));
  if (goal.origin.x == before.x && goal.origin.y == before.y)
    return;
  self->glide_from = self->view.origin;
  self->glide_to = goal.origin;
  if (glides)
    adw_animation_play (self->glide);
  else
    on_glide (1, self);
}

/* Returns whether all of the scene is then in view. */
static gboolean
choose_zoom (SwChartView *self)
{
  double scale = sw_appearance_get_text_scale ();
  SwRect bounds = sw_scene_get_bounds (self->scene);
  SwViewport fitted = self->view;

  if (self->framing == FRAMING_BY_USER)
    return FALSE;
  double clear_height = MAX (fitted.height - 2 * FLOATING_HEIGHT * scale, fitted.height / 2.0);
  sw_camera_fit (&fitted, bounds, MIN (LARGEST_FIT * scale, clear_height / bounds.height));
  if (self->framing == FRAMING_WHOLE || fitted.zoom >= SMALLEST_READABLE * scale)
    {
      self->view = fitted;
      return TRUE;
    }
  self->view.zoom = READING_ZOOM * scale;
  return FALSE;
}

/* anchor, if any, is the point of the view where the followed state should stay. */
static void
frame (SwChartView *self, const SwPoint *anchor)
{
  SwRect rect;

  if (self->scene == NULL || self->view.width == 0)
    return;
  stop_gliding (self);
  if (!choose_zoom (self) && locate_interest (self, &rect))
    {
      SwRect bounds = sw_scene_get_bounds (self->scene);
      if (anchor != NULL)
        sw_camera_place (&self->view, bounds, sw_rect_get_center (rect), *anchor);
      else if (self->framing == FRAMING_AUTOMATIC)
        sw_camera_centre (&self->view, bounds, rect);
      follow (self, FALSE);
    }
  view_changed (self);
}

static void
on_layout_changed (SwChartView *self)
{
  SwScene *scene = sw_scenes_get_scene (self->workspace->scenes);
  g_autoptr (SwScene) old = NULL;
  SwRect rect;

  if (scene == self->scene)
    return;
  old = self->scene;
  self->scene = sw_scene_ref (scene);
  g_clear_pointer (&self->old_overlay, sw_overlay_free);
  if (old != NULL && self->followed < sw_scene_get_view (old)->machine->n_states
      && sw_scene_locate (old, sw_part_of_state (self->followed), &rect))
    {
      SwPoint anchor = sw_camera_to_view (&self->view, sw_rect_get_center (rect));
      frame (self, &anchor);
    }
  else
    frame (self, NULL);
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
  self->follows_selection = FALSE;
  follow (self, TRUE);
}

/* After an edit or a new input, the view moves only if the run now stands elsewhere. */
static void
on_moved (SwChartView *self)
{
  guint32 before = self->followed;
  SwRect rect;

  if (!self->follows_selection && locate_interest (self, &rect) && self->followed != before)
    follow (self, TRUE);
}

static void
on_picked (SwChartView *self)
{
  self->follows_selection = TRUE;
  follow (self, TRUE);
}

static void
reframe (SwChartView *self)
{
  frame (self, NULL);
}

void
sw_chart_view_fit (SwChartView *self)
{
  self->framing = FRAMING_WHOLE;
  reframe (self);
}

static SwPoint
find_anchor (SwChartView *self)
{
  SwRect rect;

  if (!locate_interest (self, &rect)
      || !sw_rect_touches (rect, sw_camera_get_visible (&self->view)))
    rect = sw_camera_get_visible (&self->view);
  return sw_camera_to_view (&self->view, sw_rect_get_center (rect));
}

void
sw_chart_view_zoom (SwChartView *self, double factor, const SwPoint *anchor)
{
  if (self->scene == NULL)
    return;
  stop_gliding (self);
  self->framing = FRAMING_BY_USER;
  sw_camera_zoom (&self->view, sw_scene_get_bounds (self->scene), self->view.zoom * factor,
                  anchor != NULL ? *anchor : find_anchor (self));
  view_changed (self);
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

void
sw_chart_view_place (SwChartView *self, SwPoint in_scene, SwPoint in_view)
{
  if (self->scene == NULL)
    return;
  stop_gliding (self);
  self->framing = FRAMING_BY_USER;
  sw_camera_place (&self->view, sw_scene_get_bounds (self->scene), in_scene, in_view);
  view_changed (self);
}

SwWorkspace *
sw_chart_view_get_workspace (SwChartView *self)
{
  return self->workspace;
}

SwScene *
sw_chart_view_get_scene (SwChartView *self)
{
  return self->scene;
}

const SwOverlay *
sw_chart_view_get_overlay (SwChartView *self)
{
  SwScenes *scenes = self->workspace->scenes;
  gboolean is_current =
      sw_scenes_is_current (scenes) && self->scene == sw_scenes_get_scene (scenes);
  return is_current ? self->workspace->overlay : NULL;
}

const SwViewport *
sw_chart_view_get_viewport (SwChartView *self)
{
  return &self->view;
}

static void
sw_chart_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SwChartView *self = SW_CHART_VIEW (widget);
  graphene_rect_t area = GRAPHENE_RECT_INIT (0, 0, self->view.width, self->view.height);
  const SwOverlay *overlay = sw_chart_view_get_overlay (self);

  if (self->scene == NULL)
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
  self->view.device_scale = gtk_widget_get_scale_factor (widget);
  sw_canvas_paint (self->canvas, cr, self->scene, self->old_overlay, sw_appearance_get_palette (),
                   &self->view);
  cairo_destroy (cr);
}

static void
sw_chart_view_size_allocate (GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
  SwChartView *self = SW_CHART_VIEW (widget);
  GtkWidget *menu = gtk_widget_get_last_child (widget);

  if (menu != NULL)
    gtk_popover_present (GTK_POPOVER (menu));
  if (width == self->view.width && height == self->view.height)
    return;
  self->view.width = width;
  self->view.height = height;
  if (self->framing == FRAMING_BY_USER)
    view_changed (self);
  else
    reframe (self);
}

GtkWidget *
sw_chart_view_new (SwWorkspace *workspace)
{
  SwChartView *self = g_object_new (SW_TYPE_CHART_VIEW, "focusable", TRUE, "hexpand", TRUE,
                                    "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);

  self->workspace = workspace;
  sw_listen (workspace->scenes, "changed", on_layout_changed, self);
  sw_listen (workspace, "overlay-changed", on_overlay_changed, self);
  sw_listen (workspace->debugger, "moved", on_moved, self);
  sw_listen (workspace->debugger, "stepped", on_stepped, self);
  sw_listen (workspace->selection, "picked", on_picked, self);
  sw_appearance_watch (self, G_CALLBACK (reframe));
  sw_widget_set_name (self, _ ("State chart"));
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
  g_clear_object (&self->glide);
  g_clear_pointer (&self->canvas, sw_canvas_free);
  g_clear_pointer (&self->scene, sw_scene_unref);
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
  self->view.zoom = 1;
  self->followed = SW_NONE;
  self->glide = adw_timed_animation_new (GTK_WIDGET (self), 0, 1, GLIDE_MS,
                                         adw_callback_animation_target_new (on_glide, self, NULL));
  sw_listen (self->glide, "done", gtk_widget_trigger_tooltip_query, self);
}

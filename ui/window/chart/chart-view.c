#include "ui/window/chart/chart-view.h"

#include "ui/model/chart/boxes.h"
#include "ui/model/chart/camera.h"
#include "ui/window/chart/chart-interest.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* All of these are multiplied by the system's text size. */
#define LARGEST_FIT 1.4
#define SMALLEST_READABLE 0.52
#define READING_ZOOM 0.85
/* The Rules view has smaller text, and needs room to grow. */
#define LARGEST_RULES_FIT 1.15
#define SMALLEST_READABLE_RULES 0.7

/* The room that a fitted chart leaves at its top and bottom, for the floating controls. */
#define FLOATING_HEIGHT 30
#define CONTROLS_HEIGHT 44 /* from the edge of the view */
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
  SwChartKind kind; /* of the scene */

  SwOverlay *old_overlay; /* for a scene whose machine has been replaced */
  gboolean has_new_overlay;

  SwViewport view;
  Framing framing;
  SwInterest interest;
  SwPart followed; /* what the view last kept in sight */
  guint32 toggled; /* the box that the user is opening or closing, or SW_NONE */
  gboolean is_resizing;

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

static gboolean
shows_rules (SwChartView *self)
{
  return self->scene != NULL && self->kind == SW_CHART_RULES;
}

/* The part of a view that no floating control covers. */
static SwRect
get_clear (const SwViewport *view)
{
  SwRect clear = sw_camera_get_visible (view);
  double covered =
      MIN (CONTROLS_HEIGHT * sw_appearance_get_text_scale () / view->zoom, clear.height / 4);

  return (SwRect){ clear.x, clear.y + covered, clear.width, clear.height - 2 * covered };
}

static gboolean
locate_interest (SwChartView *self, const SwViewport *view, SwSighting *sighting)
{
  if (sw_chart_view_get_overlay (self) == NULL)
    return FALSE;

  gboolean is_found = sw_interest_locate (
      self->interest, self->workspace,
      shows_rules (self) ? get_clear (view) : sw_camera_get_visible (view), sighting);
  self->followed = sighting->part;
  return is_found;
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
      || shows_rules (self)
      || !sw_scene_locate (self->scene, sw_part_of_edge (overlay->edge), &label)
      || sw_rect_contains (sw_camera_get_visible (&goal), sw_rect_get_center (label)))
    return SW_NONE;
  return overlay->edge;
}

char *
sw_chart_view_dup_hidden_summary (SwChartView *self)
{
  const SwOverlay *overlay = sw_chart_view_get_overlay (self);
  SwViewport goal = get_goal (self);

  if (overlay == NULL || overlay->is_stale || goal.width == 0)
    return NULL;
  return sw_rules_scene_dup_summary (self->scene, overlay, get_clear (&goal));
}

/* Boxes are large and many are lit in turn, so the Rules view moves only for one that is hidden. */
static gboolean
may_stay (SwChartView *self, const SwViewport *view, const SwSighting *sighting)
{
  SwRect clear = sw_rect_grow (get_clear (view), 1);

  if (self->interest == SW_INTEREST_SELECTION)
    clear = sw_rect_grow (sw_camera_get_visible (view), 1);
  return shows_rules (self) && sw_rect_covers (clear, sighting->rect);
}

static void
follow (SwChartView *self, gboolean glides)
{
  SwViewport goal = get_goal (self);
  SwSighting sighting;

  if (self->view.width == 0 || !locate_interest (self, &goal, &sighting)
      || may_stay (self, &goal, &sighting))
    return;

  SwPoint before = goal.origin;
  sw_camera_follow (&goal, sw_scene_get_bounds (self->scene), sighting.with_company);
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
  double largest = shows_rules (self) ? LARGEST_RULES_FIT : LARGEST_FIT;
  double smallest = shows_rules (self) ? SMALLEST_READABLE_RULES : SMALLEST_READABLE;
  SwRect bounds = sw_scene_get_bounds (self->scene);
  SwViewport fitted = self->view;

  if (self->framing == FRAMING_BY_USER)
    return FALSE;
  double clear_height = MAX (fitted.height - 2 * FLOATING_HEIGHT * scale, fitted.height / 2.0);
  sw_camera_fit (&fitted, bounds, MIN (largest * scale, clear_height / bounds.height));
  if (self->framing == FRAMING_WHOLE || fitted.zoom >= smallest * scale)
    {
      self->view = fitted;
      return TRUE;
    }
  self->view.zoom = READING_ZOOM * scale;
  return FALSE;
}

/* anchor, if any, is the point of the view where the followed part should stay. */
static void
frame (SwChartView *self, const SwPoint *anchor)
{
  SwSighting sighting;

  if (self->scene == NULL || self->view.width == 0)
    return;
  stop_gliding (self);
  if (!choose_zoom (self))
    {
      SwRect bounds = sw_scene_get_bounds (self->scene);
      gboolean is_found = locate_interest (self, &self->view, &sighting);

      if (is_found && anchor != NULL)
        sw_camera_place (&self->view, bounds, sw_rect_get_center (sighting.rect), *anchor);
      else if (self->framing == FRAMING_AUTOMATIC && (is_found || shows_rules (self)))
        sw_camera_centre (&self->view, bounds, is_found ? sighting.with_company : (SwRect){ 0 });
      follow (self, FALSE);
    }
  view_changed (self);
}

/* Keeps a box's corner where the old scene had it in the view. FALSE if that did not show it. */
static gboolean
hold_box (SwChartView *self, const SwScene *old, guint32 box)
{
  SwRect before;
  SwRect after;

  if (!sw_boxes_locate (old, box, &before) || !sw_boxes_locate (self->scene, box, &after)
      || !sw_rect_touches (before, sw_camera_get_visible (&self->view)))
    return FALSE;
  sw_camera_place (&self->view, sw_scene_get_bounds (self->scene), (SwPoint){ after.x, after.y },
                   sw_camera_to_view (&self->view, (SwPoint){ before.x, before.y }));
  return TRUE;
}

/* Boxes have opened or closed, or the source has changed. The zoom stays. While the picture's top
 * left corner is in view, that stays too; else the box that was followed does. */
static void
keep_place (SwChartView *self, const SwScene *old)
{
  gboolean is_same_machine =
      sw_scene_get_view (old)->machine == sw_scene_get_view (self->scene)->machine;
  gboolean shows_corner = self->view.origin.x <= 0 && self->view.origin.y <= 0;

  self->view = get_goal (self);
  stop_gliding (self);
  if (!is_same_machine
      || !hold_box (self, old,
                    self->toggled != SW_NONE ? self->toggled
                    : shows_corner           ? SW_NONE
                                             : self->followed.index))
    sw_camera_place (&self->view, sw_scene_get_bounds (self->scene), self->view.origin,
                     (SwPoint){ 0, 0 });
  if (self->toggled == SW_NONE && is_same_machine)
    follow (self, TRUE);
  view_changed (self);
}

static gboolean
is_settled_on_rules (SwChartView *self)
{
  return shows_rules (self) && self->framing != FRAMING_WHOLE
         && (self->framing == FRAMING_BY_USER
             || !sw_rule_scenes_is_first_picture (sw_scenes_get_rules (self->workspace->scenes)));
}

static void
show_name (SwChartView *self)
{
  static const char *const names[] = {
    [SW_CHART_RULES] = N_ ("Chart of rules"),
    [SW_CHART_STATES] = N_ ("State chart"),
    [SW_CHART_PATH] = N_ ("Chart of the run’s path"),
  };

  sw_widget_set_name (self, _ (names[self->kind]));
}

static void
on_layout_changed (SwChartView *self)
{
  SwScene *scene = sw_scenes_get_scene (self->workspace->scenes);
  SwChartKind kind = sw_scenes_get_scene_view (self->workspace->scenes);
  g_autoptr (SwScene) old = NULL;
  SwRect rect;

  if (scene == self->scene)
    return;
  old = self->scene;
  self->scene = sw_scene_ref (scene);
  g_clear_pointer (&self->old_overlay, sw_overlay_free);
  if (old == NULL || kind != self->kind)
    {
      self->kind = kind;
      self->framing = FRAMING_AUTOMATIC;
      self->view.origin = (SwPoint){ 0, 0 };
      show_name (self);
      frame (self, NULL);
    }
  else if (is_settled_on_rules (self) && !self->is_resizing)
    keep_place (self, old);
  else if (!shows_rules (self) && sw_scene_locate (old, self->followed, &rect))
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
  self->interest = SW_INTEREST_RUN;
  follow (self, TRUE);
}

static void
on_input_changed (SwChartView *self)
{
  self->interest = SW_INTEREST_RUN;
}

/* After an edit or a new input, the view moves only if the run now stands elsewhere. */
static void
on_moved (SwChartView *self)
{
  SwPart before = self->followed;
  SwSighting sighting;

  if (self->interest == SW_INTEREST_RUN && locate_interest (self, &self->view, &sighting)
      && self->followed.index != before.index)
    follow (self, TRUE);
}

static void
on_picked (SwChartView *self)
{
  self->interest = SW_INTEREST_SELECTION;
  if (self->toggled == SW_NONE)
    follow (self, TRUE);
}

static void
on_pointed (SwChartView *self)
{
  if (sw_selection_get_pointed_use (self->workspace->selection) == SW_NONE || !shows_rules (self))
    return;
  self->interest = SW_INTEREST_POINTED;
  follow (self, TRUE);
}

void
sw_chart_view_toggle (SwChartView *self, guint32 box)
{
  if (!shows_rules (self) || sw_chart_view_get_overlay (self) == NULL)
    return;
  if (self->framing == FRAMING_WHOLE)
    self->framing = FRAMING_AUTOMATIC;
  stop_gliding (self);
  self->toggled = box;
  sw_rule_scenes_toggle (sw_scenes_get_rules (self->workspace->scenes), box);
  sw_selection_set (self->workspace->selection, &(SwSubject){ SW_BREAK_USE, box });
  self->toggled = SW_NONE;
}

SwChartKind
sw_chart_view_get_kind (SwChartView *self)
{
  return self->kind;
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
  SwRect visible = sw_camera_get_visible (&self->view);
  SwSighting sighting;
  gboolean is_seen =
      locate_interest (self, &self->view, &sighting) && sw_rect_touches (sighting.rect, visible);

  return sw_camera_to_view (&self->view, sw_rect_get_center (is_seen ? sighting.rect : visible));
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

static gboolean
set_room (gpointer data)
{
  SwChartView *self = data;
  double scale = sw_appearance_get_text_scale ();
  double clear_height =
      MAX (self->view.height - 2 * FLOATING_HEIGHT * scale, self->view.height / 2.0);

  if (self->view.width == 0)
    return G_SOURCE_REMOVE;
  self->is_resizing = TRUE;
  sw_scenes_set_room (self->workspace->scenes, floor (self->view.width / (READING_ZOOM * scale)),
                      floor (clear_height / (READING_ZOOM * scale)));
  self->is_resizing = FALSE;
  return G_SOURCE_REMOVE;
}

static void
on_appearance_changed (SwChartView *self)
{
  set_room (self);
  reframe (self);
}

/* The tape grows and shrinks as the run goes on, which is no reason to zoom the Rules view. */
static void
sw_chart_view_size_allocate (GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline)
{
  SwChartView *self = SW_CHART_VIEW (widget);
  GtkWidget *menu = gtk_widget_get_last_child (widget);

  if (menu != NULL)
    gtk_popover_present (GTK_POPOVER (menu));
  if (width == self->view.width && height == self->view.height)
    return;
  gboolean keeps_place =
      self->framing == FRAMING_BY_USER || (width == self->view.width && is_settled_on_rules (self));
  self->view.width = width;
  self->view.height = height;
  sw_widget_update_soon (self, set_room);
  if (keeps_place)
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
  self->kind = SW_CHART_STATES;
  self->followed = sw_part_of_state (SW_NONE);
  self->toggled = SW_NONE;
  self->glide = adw_timed_animation_new (GTK_WIDGET (self), 0, 1, GLIDE_MS,
                                         adw_callback_animation_target_new (on_glide, self, NULL));
  sw_listen (self->glide, "done", gtk_widget_trigger_tooltip_query, self);
}

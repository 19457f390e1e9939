#include "ui/window/chart/framing.h"

#include "ui/model/chart/boxes.h"
#include "ui/model/chart/camera.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#include <math.h>

/* All of these are multiplied by the system's text size. */
#define LARGEST_FIT 1.4
#define SMALLEST_READABLE 0.52
#define READING_ZOOM 0.85
/* The Rules view has smaller text, and needs room to grow. */
#define LARGEST_RULES_FIT 1.15
#define SMALLEST_READABLE_RULES 0.7
#define SMALLEST_OVERVIEW 0.5
/* A view that has room for rows this long spends the rest on larger text. */
#define LONG_ROW 1150

/* The room that a fitted chart leaves at its top and bottom, for the floating controls. */
#define FLOATING_HEIGHT 30
#define CONTROLS_HEIGHT 44 /* from the edge of the view */
#define GLIDE_MS 220

static void
view_changed (SwFraming *self)
{
  gtk_widget_queue_draw (self->widget);
  g_signal_emit_by_name (self->widget, "view-changed");
}

static void
stop_gliding (SwFraming *self)
{
  if (adw_animation_get_state (self->glide) == ADW_ANIMATION_PLAYING)
    adw_animation_pause (self->glide);
}

static void
on_glide (double part, gpointer user_data)
{
  SwFraming *self = user_data;
  SwPoint origin = { adw_lerp (self->glide_from.x, self->glide_to.x, part),
                     adw_lerp (self->glide_from.y, self->glide_to.y, part) };

  sw_camera_place (&self->view, sw_scene_get_bounds (self->scene), origin, (SwPoint){ 0, 0 });
  view_changed (self);
}

const SwOverlay *
sw_framing_get_overlay (SwFraming *self)
{
  SwScenes *scenes = self->workspace->scenes;
  gboolean is_current =
      sw_scenes_is_current (scenes) && self->scene == sw_scenes_get_scene (scenes);
  return is_current ? self->workspace->overlay : NULL;
}

static gboolean
shows_rules (SwFraming *self)
{
  return self->scene != NULL && self->kind == SW_CHART_RULES;
}

static gboolean
shows_first_picture (SwFraming *self)
{
  return shows_rules (self)
         && sw_rule_scenes_is_first_picture (sw_scenes_get_rules (self->workspace->scenes));
}

/* A map of modes is worth seeing whole, where a long list would be scrolled. */
static gboolean
shows_overview (SwFraming *self)
{
  return shows_first_picture (self) && sw_rules_scene_has_map (self->scene);
}

/* At which rows that wrap are as wide as the view. */
static double
get_reading_zoom (SwFraming *self)
{
  double scale = sw_appearance_get_text_scale ();

  return CLAMP ((double) self->view.width / LONG_ROW, READING_ZOOM * scale,
                LARGEST_RULES_FIT * scale);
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
locate_interest (SwFraming *self, const SwViewport *view, SwSighting *sighting)
{
  if (sw_framing_get_overlay (self) == NULL)
    return FALSE;

  gboolean is_found = sw_interest_locate (
      self->interest, self->workspace,
      shows_rules (self) ? get_clear (view) : sw_camera_get_visible (view), sighting);
  self->followed = sighting->part;
  return is_found;
}

SwViewport
sw_framing_get_goal (SwFraming *self)
{
  SwViewport goal = self->view;

  if (adw_animation_get_state (self->glide) == ADW_ANIMATION_PLAYING)
    goal.origin = self->glide_to;
  return goal;
}

char *
sw_framing_dup_hidden_summary (SwFraming *self)
{
  const SwOverlay *overlay = sw_framing_get_overlay (self);
  SwViewport goal = sw_framing_get_goal (self);

  if (overlay == NULL || overlay->is_stale || goal.width == 0)
    return NULL;
  return sw_rules_scene_dup_summary (self->scene, overlay, get_clear (&goal));
}

/* Boxes are large and many are lit in turn, so the Rules view moves only for one that is hidden. */
static gboolean
may_stay (SwFraming *self, const SwViewport *view, const SwSighting *sighting)
{
  SwRect clear = sw_rect_grow (get_clear (view), 1);

  if (self->interest == SW_INTEREST_SELECTION)
    clear = sw_rect_grow (sw_camera_get_visible (view), 1);
  return shows_rules (self) && sw_rect_covers (clear, sighting->rect);
}

static void
move_to (SwFraming *self, SwPoint origin, gboolean glides)
{
  SwPoint before = sw_framing_get_goal (self).origin;

  if (origin.x == before.x && origin.y == before.y)
    return;
  self->glide_from = self->view.origin;
  self->glide_to = origin;
  if (glides)
    adw_animation_play (self->glide);
  else
    on_glide (1, self);
}

static void
follow (SwFraming *self, gboolean glides)
{
  SwViewport goal = sw_framing_get_goal (self);
  SwSighting sighting;

  if (self->view.width == 0 || !locate_interest (self, &goal, &sighting)
      || may_stay (self, &goal, &sighting))
    return;
  sw_camera_follow (&goal, sw_scene_get_bounds (self->scene), sighting.with_company);
  move_to (self, goal.origin, glides);
}

static double
get_fitting_height (SwFraming *self)
{
  return MAX (self->view.height - 2 * FLOATING_HEIGHT * sw_appearance_get_text_scale (),
              self->view.height / 2.0);
}

/* Returns whether all of the scene is then in view. */
static gboolean
choose_zoom (SwFraming *self)
{
  double scale = sw_appearance_get_text_scale ();
  double largest = !shows_rules (self)                 ? LARGEST_FIT * scale
                   : sw_boxes_has_closed (self->scene) ? get_reading_zoom (self)
                                                       : LARGEST_RULES_FIT * scale;
  double smallest = !shows_rules (self)     ? SMALLEST_READABLE
                    : shows_overview (self) ? SMALLEST_OVERVIEW
                                            : SMALLEST_READABLE_RULES;
  SwRect bounds = sw_scene_get_bounds (self->scene);
  SwViewport fitted = self->view;

  if (self->mode == SW_FRAMING_BY_USER)
    return FALSE;
  sw_camera_fit (&fitted, bounds, MIN (largest, get_fitting_height (self) / bounds.height));
  if (self->mode == SW_FRAMING_WHOLE || fitted.zoom >= smallest * scale)
    {
      self->view = fitted;
      return TRUE;
    }
  self->view.zoom = self->kind == SW_CHART_STATES ? READING_ZOOM * scale : get_reading_zoom (self);
  return FALSE;
}

/* anchor, if any, is the point of the view where the followed part should stay. */
static void
frame (SwFraming *self, const SwPoint *anchor)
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
      else if (self->mode == SW_FRAMING_AUTOMATIC && (is_found || shows_rules (self)))
        sw_camera_centre (&self->view, bounds, is_found ? sighting.with_company : (SwRect){ 0 });
      follow (self, FALSE);
    }
  view_changed (self);
}

/* How far a box that is in view has moved since the old scene; nowhere, if it is not. */
static SwPoint
measure_shift (SwFraming *self, const SwScene *old, guint32 box)
{
  SwRect before;
  SwRect after;

  if (sw_scene_get_view (old)->machine != sw_scene_get_view (self->scene)->machine
      || !sw_boxes_locate (old, box, &before) || !sw_boxes_locate (self->scene, box, &after)
      || !sw_rect_touches (before, sw_camera_get_visible (&self->view)))
    return (SwPoint){ 0, 0 };
  return (SwPoint){ after.x - before.x, after.y - before.y };
}

static SwPoint
locate_in_view (SwFraming *self, guint32 box)
{
  SwRect rect = sw_camera_get_visible (&self->view);

  sw_boxes_locate (self->scene, box, &rect);
  return sw_camera_to_view (&self->view, sw_rect_get_center (rect));
}

/* An overview may be too small to read on in, and a picture that has grown needs its margin. */
static void
make_room (SwFraming *self, guint32 box)
{
  SwRect bounds = sw_scene_get_bounds (self->scene);

  if (self->view.zoom < SMALLEST_READABLE_RULES * sw_appearance_get_text_scale ())
    sw_camera_zoom (&self->view, bounds, get_reading_zoom (self), locate_in_view (self, box));

  SwRect visible = sw_camera_get_visible (&self->view);
  move_to (self, (SwPoint){ MAX (visible.x, MIN (bounds.width - visible.width, 0)), visible.y },
           TRUE);
}

/* Boxes have opened or closed, or the source has changed. The box that the user has toggled stays
 * where it is. Else the picture's left and top edges stay while they are in view, and the box that
 * was followed once they are not. */
static void
keep_place (SwFraming *self, const SwScene *old)
{
  gboolean is_by_user = self->toggled != SW_NONE;
  guint32 box = is_by_user ? self->toggled : self->followed.index;

  self->view = sw_framing_get_goal (self);
  stop_gliding (self);

  SwPoint origin = self->view.origin;
  SwPoint shift = measure_shift (self, old, box);
  origin.x += is_by_user || origin.x > 0 ? shift.x : 0;
  origin.y += is_by_user || origin.y > 0 ? shift.y : 0;
  sw_camera_place (&self->view, sw_scene_get_bounds (self->scene), origin, (SwPoint){ 0, 0 });
  if (self->mode == SW_FRAMING_AUTOMATIC)
    make_room (self, box);
  if (!is_by_user && sw_scene_get_view (old)->machine == sw_scene_get_view (self->scene)->machine)
    follow (self, TRUE);
  view_changed (self);
}

static gboolean
is_settled_on_rules (SwFraming *self)
{
  return shows_rules (self) && self->mode != SW_FRAMING_WHOLE
         && (self->mode == SW_FRAMING_BY_USER || !shows_first_picture (self));
}

void
sw_framing_set_scene (SwFraming *self, SwScene *scene, SwChartKind kind)
{
  g_autoptr (SwScene) old = self->scene;
  SwRect rect;

  self->scene = sw_scene_ref (scene);
  if (old == NULL || kind != self->kind)
    {
      self->kind = kind;
      self->mode = SW_FRAMING_AUTOMATIC;
      self->view.origin = (SwPoint){ 0, 0 };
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

/* A view that has grown shows more of the picture, rather than what lies under it. */
static void
fill_height (SwFraming *self)
{
  SwViewport goal = sw_framing_get_goal (self);
  SwRect bounds = sw_scene_get_bounds (self->scene);
  SwRect clear = get_clear (&goal);
  double spare = MIN (clear.y + clear.height - bounds.height, goal.origin.y);

  if (spare <= 0)
    return;
  stop_gliding (self);
  sw_camera_place (&self->view, bounds, (SwPoint){ goal.origin.x, goal.origin.y - spare },
                   (SwPoint){ 0, 0 });
}

/* The tape grows and shrinks as the run goes on, which is no reason to zoom the Rules view. */
void
sw_framing_set_size (SwFraming *self, int width, int height)
{
  gboolean keeps_place =
      self->mode == SW_FRAMING_BY_USER || (width == self->view.width && is_settled_on_rules (self));
  gboolean has_grown = height > self->view.height;

  self->view.width = width;
  self->view.height = height;
  if (keeps_place && has_grown && self->mode == SW_FRAMING_AUTOMATIC)
    fill_height (self);
  if (keeps_place)
    view_changed (self);
  else
    frame (self, NULL);
}

void
sw_framing_offer_room (SwFraming *self)
{
  double zoom = get_reading_zoom (self);

  if (self->view.width == 0)
    return;
  self->is_resizing = TRUE;
  sw_scenes_set_room (self->workspace->scenes, floor (self->view.width / zoom),
                      floor (get_fitting_height (self) / zoom));
  self->is_resizing = FALSE;
}

void
sw_framing_start_over (SwFraming *self)
{
  frame (self, NULL);
}

void
sw_framing_turn_to (SwFraming *self, SwInterest interest)
{
  self->interest = interest;
  if (self->toggled == SW_NONE)
    follow (self, TRUE);
}

void
sw_framing_follow_run (SwFraming *self)
{
  SwPart before = self->followed;
  SwSighting sighting;

  if (self->interest == SW_INTEREST_RUN && locate_interest (self, &self->view, &sighting)
      && self->followed.index != before.index)
    follow (self, TRUE);
}

/* A mode's list opens away from its box on the map, and closes back into it. */
static void
show_contents (SwFraming *self, guint32 box)
{
  SwViewport goal = sw_framing_get_goal (self);
  SwRect clear = get_clear (&goal);
  SwRect handle;
  SwRect contents;

  if (!sw_boxes_locate (self->scene, box, &handle)
      || !sw_boxes_locate_contents (self->scene, box, &contents))
    return;
  contents.width = MIN (contents.width, clear.width);
  contents.height = MIN (contents.height, clear.height);
  if (sw_rect_touches (contents, handle) ? sw_rect_touches (handle, sw_camera_get_visible (&goal))
                                         : sw_rect_covers (clear, contents))
    return;
  sw_camera_follow (&goal, sw_scene_get_bounds (self->scene), contents);
  move_to (self, goal.origin, TRUE);
}

void
sw_framing_toggle (SwFraming *self, guint32 box)
{
  if (!shows_rules (self) || sw_framing_get_overlay (self) == NULL)
    return;
  if (self->mode == SW_FRAMING_WHOLE)
    self->mode = SW_FRAMING_AUTOMATIC;
  stop_gliding (self);
  self->toggled = box;
  sw_rule_scenes_toggle (sw_scenes_get_rules (self->workspace->scenes), box);
  sw_selection_set (self->workspace->selection, &(SwSubject){ SW_BREAK_USE, box });
  self->toggled = SW_NONE;
  show_contents (self, box);
}

void
sw_framing_fit (SwFraming *self)
{
  self->mode = SW_FRAMING_WHOLE;
  frame (self, NULL);
}

static SwPoint
find_anchor (SwFraming *self)
{
  SwRect visible = sw_camera_get_visible (&self->view);
  SwSighting sighting;
  gboolean is_seen =
      locate_interest (self, &self->view, &sighting) && sw_rect_touches (sighting.rect, visible);

  return sw_camera_to_view (&self->view, sw_rect_get_center (is_seen ? sighting.rect : visible));
}

void
sw_framing_zoom (SwFraming *self, double factor, const SwPoint *anchor)
{
  if (self->scene == NULL)
    return;
  stop_gliding (self);
  self->mode = SW_FRAMING_BY_USER;
  sw_camera_zoom (&self->view, sw_scene_get_bounds (self->scene), self->view.zoom * factor,
                  anchor != NULL ? *anchor : find_anchor (self));
  view_changed (self);
}

void
sw_framing_place (SwFraming *self, SwPoint in_scene, SwPoint in_view)
{
  if (self->scene == NULL)
    return;
  stop_gliding (self);
  self->mode = SW_FRAMING_BY_USER;
  sw_camera_place (&self->view, sw_scene_get_bounds (self->scene), in_scene, in_view);
  view_changed (self);
}

void
sw_framing_init (SwFraming *self, GtkWidget *widget, SwWorkspace *workspace)
{
  *self = (SwFraming){ .widget = widget,
                       .workspace = workspace,
                       .kind = SW_CHART_STATES,
                       .view.zoom = 1,
                       .followed = sw_part_of_state (SW_NONE),
                       .toggled = SW_NONE };
  self->glide = adw_timed_animation_new (widget, 0, 1, GLIDE_MS,
                                         adw_callback_animation_target_new (on_glide, self, NULL));
  sw_listen (self->glide, "done", gtk_widget_trigger_tooltip_query, widget);
}

void
sw_framing_clear (SwFraming *self)
{
  g_clear_object (&self->glide);
  g_clear_pointer (&self->scene, sw_scene_unref);
}

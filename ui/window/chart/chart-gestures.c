#include "ui/window/chart/chart-gestures.h"

#include "ui/chart/statechart/statechart-view.h"
#include "ui/model/chart/boxes.h"
#include "ui/model/chart/camera.h"
#include "ui/model/input/sending.h"
#include "ui/window/chart/chart-interest.h"
#include "ui/window/chart/chart-menu.h"
#include "ui/window/widgets/widgets.h"

#include <math.h>

#define PICK_PIXELS 5
#define PAN_PIXELS 60
/* As tall as a closed box, so that a second click in the same place closes what the first opened.
 */
#define TITLE_REACH 40

typedef struct
{
  SwChartView *view;
  SwPoint pointer;
  SwPoint grabbed; /* the point of the scene that a drag holds */
  gboolean is_dragging;
  double pinch;
  gboolean is_browsing; /* the keyboard has selected a box, so left and right do not step */
} Gestures;

static SwPoint
to_scene (SwChartView *view, double x, double y)
{
  return sw_camera_to_scene (sw_chart_view_get_viewport (view), (SwPoint){ x, y });
}

static double
get_tolerance (SwChartView *view)
{
  return PICK_PIXELS / sw_chart_view_get_viewport (view)->zoom;
}

static SwPart
pick (SwChartView *view, double x, double y)
{
  if (sw_chart_view_get_overlay (view) == NULL)
    return (SwPart){ SW_PART_NONE, 0 };
  return sw_scene_pick (sw_chart_view_get_scene (view), to_scene (view, x, y),
                        get_tolerance (view));
}

static void
select_part (SwChartView *view, SwPart part)
{
  static const SwBreakKind kinds[] = {
    [SW_PART_STATE] = SW_BREAK_STATE,
    [SW_PART_EDGE] = SW_BREAK_EDGE,
    [SW_PART_TAG] = SW_BREAK_STATE,
    [SW_PART_NOTE] = SW_BREAK_STATE,
    [SW_PART_USE] = SW_BREAK_USE,
    [SW_PART_VERTEX] = SW_BREAK_VERTEX,
    [SW_PART_TRANSITION] = SW_BREAK_TRANSITION,
  };
  SwSubject subject = { kinds[part.kind], part.index };

  sw_selection_set (sw_chart_view_get_workspace (view)->selection,
                    part.kind != SW_PART_NONE && part.index != SW_NONE ? &subject : NULL);
}

static void
pan (SwChartView *view, double dx, double dy)
{
  sw_chart_view_place (view, to_scene (view, dx, dy), (SwPoint){ 0, 0 });
}

static gboolean
shows_statechart (SwChartView *view)
{
  return sw_statechart_scene_get_chart (sw_chart_view_get_scene (view)) != NULL;
}

static gboolean
toggle_vertex (SwChartView *view, guint32 vertex)
{
  return sw_state_scenes_toggle (sw_scenes_get_states (sw_chart_view_get_workspace (view)->scenes),
                                 vertex);
}

/* The pointer */

static void
on_drag_begin (Gestures *self, double x, double y)
{
  self->grabbed = to_scene (self->view, x, y);
  self->is_dragging = FALSE;
  self->is_browsing = FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
on_drag_update (Gestures *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x;
  double y;

  if (!self->is_dragging && hypot (dx, dy) < PICK_PIXELS)
    return;
  self->is_dragging = TRUE;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->view), "grabbing");
  gtk_gesture_drag_get_start_point (drag, &x, &y);
  sw_chart_view_place (self->view, self->grabbed, (SwPoint){ x + dx, y + dy });
}

/* Returns FALSE unless the part is an arrow that an event would take now. */
static gboolean
send_event_of (SwWorkspace *workspace, SwPart part)
{
  const SwCompilation *compilation = sw_project_get_compilation (workspace->project);
  guint32 event = SW_NONE;
  SwSendingPlace place;

  if (part.index == SW_NONE || !sw_workspace_is_run_current (workspace)
      || !sw_sending_find_place (workspace->runner, workspace->debugger, &place))
    return FALSE;
  if (part.kind == SW_PART_TRANSITION)
    event = sw_sending_find_event_of_transition (&place,
                                                 &compilation->statechart->transitions[part.index]);
  else if (part.kind == SW_PART_EDGE)
    event = sw_sending_find_event_of_edge (&place, part.index);
  if (event != SW_NONE)
    sw_sending_send (workspace->runner, workspace->debugger, event);
  return event != SW_NONE;
}

/* Below its title, a click in an open box only selects it. */
static void
click (SwChartView *view, double x, double y)
{
  SwPart part = pick (view, x, y);
  SwRuleScenes *rules = sw_scenes_get_rules (sw_chart_view_get_workspace (view)->scenes);
  SwRect handle;

  if (part.kind == SW_PART_USE
      && sw_boxes_locate (sw_chart_view_get_scene (view), part.index, &handle)
      && (!sw_rule_scenes_is_open (rules, part.index)
          || to_scene (view, x, y).y <= handle.y + TITLE_REACH))
    sw_chart_view_toggle (view, part.index);
  else if (!send_event_of (sw_chart_view_get_workspace (view), part))
    select_part (view, part);
  if (part.kind == SW_PART_VERTEX
      && sw_statechart_scene_is_on_handle (sw_chart_view_get_scene (view), part.index,
                                           to_scene (view, x, y)))
    toggle_vertex (view, part.index);
}

static void
on_drag_end (Gestures *self, G_GNUC_UNUSED double dx, G_GNUC_UNUSED double dy, GtkGestureDrag *drag)
{
  double x;
  double y;

  gtk_gesture_drag_get_start_point (drag, &x, &y);
  if (self->is_dragging)
    gtk_widget_set_cursor (GTK_WIDGET (self->view), NULL);
  else
    click (self->view, x, y);
  self->is_dragging = FALSE;
}

static void
on_secondary_press (Gestures *self, G_GNUC_UNUSED int n_presses, double x, double y)
{
  SwPart part = pick (self->view, x, y);
  if (part.kind == SW_PART_NONE)
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  select_part (self->view, part);
  sw_chart_menu_pop_up (self->view, (SwPoint){ x, y });
}

static void
on_motion (Gestures *self, double x, double y)
{
  self->pointer = (SwPoint){ x, y };
  if (!self->is_dragging)
    gtk_widget_set_cursor_from_name (
        GTK_WIDGET (self->view), pick (self->view, x, y).kind != SW_PART_NONE ? "pointer" : NULL);
}

static gboolean
on_scroll (Gestures *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType held =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  double pixels =
      gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL ? PAN_PIXELS : 1;

  if (held & GDK_CONTROL_MASK)
    sw_chart_view_zoom (self->view, pow (SW_ZOOM_STEP, -dy * pixels / PAN_PIXELS), &self->pointer);
  else if (held & GDK_SHIFT_MASK)
    pan (self->view, dy * pixels, dx * pixels);
  else
    pan (self->view, dx * pixels, dy * pixels);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (Gestures *self)
{
  self->pinch = 1;
}

static void
on_pinch (Gestures *self, double scale, GtkGesture *gesture)
{
  SwPoint middle = self->pointer;

  gtk_gesture_get_bounding_box_center (gesture, &middle.x, &middle.y);
  sw_chart_view_zoom (self->view, scale / self->pinch, &middle);
  self->pinch = scale;
}

static gboolean
on_query_tooltip (SwChartView *view, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  SwScene *scene = sw_chart_view_get_scene (view);
  if (scene == NULL || by_keyboard)
    return FALSE;

  g_autofree char *text = sw_scene_dup_tooltip (scene, to_scene (view, x, y), get_tolerance (view));
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

/* The keyboard */

/* The first key selects the state that the run is in, and later ones move on from there. */
static void
move_selection (SwChartView *view, SwPoint direction)
{
  SwWorkspace *workspace = sw_chart_view_get_workspace (view);
  SwProject *project = workspace->project;
  const SwSubject *subject = sw_selection_get (workspace->selection);
  const SwOverlay *overlay = sw_chart_view_get_overlay (view);
  SwScene *scene = sw_chart_view_get_scene (view);

  if (overlay == NULL)
    return;

  guint32 state = subject != NULL
                      ? sw_subject_find_state (*subject, sw_project_get_machine (project),
                                               sw_project_get_compilation (project))
                      : overlay->state;
  if (state == SW_NONE || !sw_scene_locate (scene, sw_part_of_state (state), NULL))
    state = sw_project_get_compilation (project)->start;
  else if (subject != NULL)
    state = sw_scene_find_neighbour (scene, sw_part_of_state (state), direction);
  if (state != SW_NONE)
    select_part (view, (SwPart){ SW_PART_STATE, state });
}

/* The same among the vertices of a statechart. */
static void
move_among_vertices (SwChartView *view, SwPoint direction)
{
  SwWorkspace *workspace = sw_chart_view_get_workspace (view);
  const SwSubject *subject = sw_selection_get (workspace->selection);
  const SwScene *scene = sw_chart_view_get_scene (view);
  SwSighting sighting;
  SwPart part;

  if (sw_chart_view_get_overlay (view) == NULL)
    return;
  if (subject != NULL && subject->kind == SW_BREAK_VERTEX)
    {
      part = sw_statechart_scene_find_shown (scene, sw_chart_subject_get_part (*subject));
      part.index = sw_scene_find_neighbour (scene, part, direction);
    }
  else
    {
      sw_interest_locate (SW_INTEREST_RUN, workspace,
                          sw_camera_get_visible (sw_chart_view_get_viewport (view)), &sighting);
      part = sighting.part;
    }
  if (part.index != SW_NONE)
    select_part (view, part);
}

/* The box of the selection, or SW_NONE. */
static guint32
find_selected_box (SwChartView *view)
{
  const SwOverlay *overlay = sw_chart_view_get_overlay (view);

  if (overlay == NULL || sw_chart_view_get_kind (view) != SW_CHART_RULES)
    return SW_NONE;
  return sw_boxes_find_nearest (sw_chart_view_get_scene (view),
                                sw_overlay_get_marked_uses (overlay, SW_MARK_SELECTED),
                                sw_camera_get_visible (sw_chart_view_get_viewport (view)));
}

/* The first key selects a box that the run is in. */
static void
move_among_boxes (Gestures *self, SwPoint direction)
{
  const SwOverlay *overlay = sw_chart_view_get_overlay (self->view);
  const SwScene *scene = sw_chart_view_get_scene (self->view);
  guint32 from = find_selected_box (self->view);
  guint32 to = SW_NONE;

  if (overlay == NULL)
    return;
  if (from == SW_NONE && overlay->readings != NULL)
    to = sw_boxes_find_nearest (scene, &overlay->readings->current,
                                sw_camera_get_visible (sw_chart_view_get_viewport (self->view)));
  if (to == SW_NONE)
    to = sw_boxes_find_neighbour (scene, from, direction);
  self->is_browsing = TRUE;
  if (to != SW_NONE)
    select_part (self->view, (SwPart){ SW_PART_USE, to });
}

static void
activate (SwChartView *view, GdkModifierType held)
{
  SwWorkspace *workspace = sw_chart_view_get_workspace (view);
  const SwSubject *subject = sw_selection_get (workspace->selection);

  if (subject != NULL && subject->kind == SW_BREAK_USE && !(held & GDK_SHIFT_MASK)
      && sw_chart_view_get_kind (view) == SW_CHART_RULES
      && sw_rule_scenes_can_toggle (sw_scenes_get_rules (workspace->scenes), subject->index))
    sw_chart_view_toggle (view, subject->index);
  else if (subject == NULL || subject->kind != SW_BREAK_VERTEX || held & GDK_SHIFT_MASK
           || !shows_statechart (view) || !toggle_vertex (view, (guint32) subject->index))
    gtk_widget_activate_action (GTK_WIDGET (view), "machine.reach", NULL);
}

static void
pop_up_menu (SwChartView *view)
{
  const SwViewport *viewport = sw_chart_view_get_viewport (view);
  SwRect rect = sw_camera_get_visible (viewport);

  sw_boxes_locate (sw_chart_view_get_scene (view), find_selected_box (view), &rect);
  sw_chart_menu_pop_up (view, sw_camera_to_view (viewport, sw_rect_get_center (rect)));
}

static gboolean
on_key (Gestures *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType held)
{
  SwPoint direction = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                        (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };
  gboolean is_arrow = direction.x != 0 || direction.y != 0;

  if (sw_chart_view_get_scene (self->view) == NULL)
    return GDK_EVENT_PROPAGATE;
  if (sw_selection_get (sw_chart_view_get_workspace (self->view)->selection) == NULL)
    self->is_browsing = FALSE;

  if (is_arrow && sw_chart_view_get_kind (self->view) == SW_CHART_RULES
      && !(held & (GDK_CONTROL_MASK | GDK_ALT_MASK))
      && (self->is_browsing || direction.y != 0 || (held & GDK_SHIFT_MASK)))
    move_among_boxes (self, direction);
  else if (is_arrow && (held & GDK_SHIFT_MASK) && shows_statechart (self->view))
    move_among_vertices (self->view, direction);
  else if (is_arrow && (held & GDK_SHIFT_MASK))
    move_selection (self->view, direction);
  else if (is_arrow && ((held & GDK_CONTROL_MASK) || direction.y != 0))
    pan (self->view, direction.x * PAN_PIXELS, direction.y * PAN_PIXELS);
  else if (key == GDK_KEY_Escape)
    select_part (self->view, (SwPart){ SW_PART_NONE, 0 });
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    activate (self->view, held);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (held & GDK_SHIFT_MASK)))
    pop_up_menu (self->view);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

void
sw_chart_gestures_attach (SwChartView *view)
{
  Gestures *self = g_new0 (Gestures, 1);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *secondary = gtk_gesture_click_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  self->view = view;
  g_object_set_data_full (G_OBJECT (view), "gestures", self, g_free);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (secondary), GDK_BUTTON_SECONDARY);
  sw_widget_handle (view, drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  sw_widget_handle (view, drag, "drag-update", G_CALLBACK (on_drag_update), self);
  sw_widget_handle (view, drag, "drag-end", G_CALLBACK (on_drag_end), self);
  sw_widget_handle (view, secondary, "pressed", G_CALLBACK (on_secondary_press), self);
  sw_widget_handle (view, pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  sw_widget_handle (view, pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  sw_widget_handle (view, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion),
                    self);
  sw_widget_handle (view, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                    "scroll", G_CALLBACK (on_scroll), self);
  sw_widget_handle (view, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key),
                    self);
  gtk_widget_set_has_tooltip (GTK_WIDGET (view), TRUE);
  g_signal_connect (view, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
}

#include "ui/window/chart/chart-gestures.h"

#include "ui/model/chart/camera.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define PICK_PIXELS 5
#define PAN_PIXELS 60

typedef struct
{
  SwChartView *view;
  SwPoint pointer;
  SwPoint grabbed; /* the point of the scene that a drag holds */
  gboolean is_dragging;
  double pinch;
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
  SwSubject subject = { part.kind == SW_PART_EDGE ? SW_BREAK_EDGE : SW_BREAK_STATE, part.index };
  sw_selection_set (sw_chart_view_get_workspace (view)->selection,
                    part.kind != SW_PART_NONE && part.index != SW_NONE ? &subject : NULL);
}

static void
pan (SwChartView *view, double dx, double dy)
{
  sw_chart_view_place (view, to_scene (view, dx, dy), (SwPoint){ 0, 0 });
}

/* The pointer */

static void
on_drag_begin (Gestures *self, double x, double y)
{
  self->grabbed = to_scene (self->view, x, y);
  self->is_dragging = FALSE;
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

static void
on_drag_end (Gestures *self, G_GNUC_UNUSED double dx, G_GNUC_UNUSED double dy, GtkGestureDrag *drag)
{
  double x;
  double y;

  gtk_gesture_drag_get_start_point (drag, &x, &y);
  if (self->is_dragging)
    gtk_widget_set_cursor (GTK_WIDGET (self->view), NULL);
  else
    select_part (self->view, pick (self->view, x, y));
  self->is_dragging = FALSE;
}

static void
on_secondary_press (Gestures *self, G_GNUC_UNUSED int n_presses, double x, double y)
{
  SwPart part = pick (self->view, x, y);
  if (part.kind == SW_PART_NONE)
    return;

  g_autoptr (GMenu) menu = g_menu_new ();
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  select_part (self->view, part);
  g_menu_append (menu, _ ("Toggle _Breakpoint"), "run.break-here");
  g_menu_append (menu, _ ("_Run the Shortest Input to Here"), "machine.reach");
  sw_widget_pop_up_menu (GTK_WIDGET (self->view), G_MENU_MODEL (menu), x, y);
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

static gboolean
on_key (Gestures *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType held)
{
  SwPoint direction = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                        (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };
  gboolean is_arrow = direction.x != 0 || direction.y != 0;

  if (is_arrow && (held & GDK_SHIFT_MASK))
    move_selection (self->view, direction);
  else if (is_arrow && ((held & GDK_CONTROL_MASK) || direction.y != 0))
    pan (self->view, direction.x * PAN_PIXELS, direction.y * PAN_PIXELS);
  else if (key == GDK_KEY_Escape)
    select_part (self->view, (SwPart){ SW_PART_NONE, 0 });
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    gtk_widget_activate_action (GTK_WIDGET (self->view), "machine.reach", NULL);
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

#include "ui/window/chart/chart-map.h"

#include "ui/model/chart/camera.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_WIDTH 200
#define MAX_HEIGHT 130
#define MIN_SIDE 48
/* A smaller view has no room to spare for a map. */
#define MIN_VIEW_SIDE 280
#define SMALLEST_FRAME 6
/* A scene has a margin, and losing that is no reason to show a map. */
#define SLACK 16

struct _SwChartMap
{
  GtkDrawingArea parent_instance;

  SwChartView *view;
  SwCanvas *canvas;
};

G_DEFINE_FINAL_TYPE (SwChartMap, sw_chart_map, GTK_TYPE_DRAWING_AREA)

static SwViewport
get_viewport (SwChartMap *self)
{
  SwViewport map = { .width = gtk_widget_get_width (GTK_WIDGET (self)),
                     .height = gtk_widget_get_height (GTK_WIDGET (self)),
                     .device_scale = gtk_widget_get_scale_factor (GTK_WIDGET (self)) };

  sw_camera_fit (&map, sw_scene_get_bounds (sw_chart_view_get_scene (self->view)), 1);
  return map;
}

static gboolean
update (gpointer user_data)
{
  SwChartMap *self = user_data;
  const SwViewport *view = sw_chart_view_get_viewport (self->view);
  SwRect bounds = sw_scene_get_bounds (sw_chart_view_get_scene (self->view));
  SwRect visible = sw_rect_grow (sw_camera_get_visible (view), SLACK);
  double zoom = MIN (MIN (MAX_WIDTH, view->width / 3.0) / bounds.width,
                     MIN (MAX_HEIGHT, view->height / 5.0) / bounds.height);
  int width = (int) MAX (bounds.width * zoom, MIN_SIDE);
  int height = (int) MAX (bounds.height * zoom, MIN_SIDE);
  gboolean shows_all = sw_rect_contains (visible, (SwPoint){ 0, 0 })
                       && sw_rect_contains (visible, (SwPoint){ bounds.width, bounds.height });

  gtk_drawing_area_set_content_width (GTK_DRAWING_AREA (self), width);
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self), height);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          !shows_all && MIN (view->width, view->height) >= MIN_VIEW_SIDE);
  return G_SOURCE_REMOVE;
}

static void
on_view_changed (SwChartMap *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (sw_chart_view_get_scene (self->view) != NULL)
    sw_widget_update_soon (self, update);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width, G_GNUC_UNUSED int height,
      G_GNUC_UNUSED gpointer data)
{
  SwChartMap *self = SW_CHART_MAP (area);
  SwViewport map = get_viewport (self);
  SwRect visible = sw_camera_get_visible (sw_chart_view_get_viewport (self->view));
  SwRect frame = sw_rect_around (sw_camera_to_view (&map, sw_rect_get_center (visible)),
                                 MAX (visible.width * map.zoom, SMALLEST_FRAME),
                                 MAX (visible.height * map.zoom, SMALLEST_FRAME));
  GdkRGBA accent = sw_appearance_get_color (SW_INK_CURRENT, 0.1F);

  sw_canvas_paint (self->canvas, cr, sw_chart_view_get_scene (self->view),
                   sw_chart_view_get_overlay (self->view), sw_appearance_get_palette (), &map);
  cairo_rectangle (cr, (int) frame.x + 0.5, (int) frame.y + 0.5, (int) frame.width,
                   (int) frame.height);
  gdk_cairo_set_source_rgba (cr, &accent);
  cairo_fill_preserve (cr);
  accent.alpha = 1;
  gdk_cairo_set_source_rgba (cr, &accent);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

static void
on_drag (SwChartMap *self, G_GNUC_UNUSED double unused_x, G_GNUC_UNUSED double unused_y,
         GtkGesture *drag)
{
  const SwViewport *view = sw_chart_view_get_viewport (self->view);
  SwViewport map = get_viewport (self);
  SwPoint point;

  if (gtk_gesture_get_point (drag,
                             gtk_gesture_single_get_current_sequence (GTK_GESTURE_SINGLE (drag)),
                             &point.x, &point.y))
    sw_chart_view_place (self->view, sw_camera_to_scene (&map, point),
                         (SwPoint){ view->width / 2.0, view->height / 2.0 });
}

GtkWidget *
sw_chart_map_new (SwChartView *view)
{
  SwChartMap *self = g_object_new (SW_TYPE_CHART_MAP, "visible", FALSE, "halign", GTK_ALIGN_END,
                                   "valign", GTK_ALIGN_END, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->view = view;
  sw_listen (view, "view-changed", on_view_changed, self);
  sw_listen (sw_chart_view_get_workspace (view), "overlay-changed", gtk_widget_queue_draw, self);
  sw_listen (drag, "drag-begin", on_drag, self);
  sw_listen (drag, "drag-update", on_drag, self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  sw_widget_set_name (self, _ ("Overview map"));
  return GTK_WIDGET (self);
}

static void
sw_chart_map_dispose (GObject *object)
{
  SwChartMap *self = SW_CHART_MAP (object);

  g_clear_pointer (&self->canvas, sw_canvas_free);
  G_OBJECT_CLASS (sw_chart_map_parent_class)->dispose (object);
}

static void
sw_chart_map_class_init (SwChartMapClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_chart_map_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "chartmap");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sw_chart_map_init (SwChartMap *self)
{
  self->canvas = sw_canvas_new ();
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
}

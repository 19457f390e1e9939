#include "ui/window/arrangement.h"

#include "ui/model/storage/settings.h"
#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

/* The most of the window's width that each pane takes at first, so that the chart has room. */
#define MAX_SOURCE_SHARE 0.5
#define MAX_SIDE_SHARE 0.4
#define DEFAULT_SOURCE_SHARE 0.32
/* At the normal size of text. */
#define SHORT_HEIGHT 820

static void
restore_property (const char *key, gpointer object, const char *property)
{
  g_object_set (object, property, g_settings_get_boolean (sw_settings_get (), key), NULL);
}

/* Each write replaces the settings' file. */
static void
store (const char *key, GVariant *floating)
{
  g_autoptr (GVariant) value = g_variant_ref_sink (floating);
  g_autoptr (GVariant) old = g_settings_get_value (sw_settings_get (), key);

  if (!g_variant_equal (value, old))
    g_settings_set_value (sw_settings_get (), key, value);
}

static void
store_property (const char *key, gpointer object, const char *property)
{
  gboolean value;

  g_object_get (object, property, &value, NULL);
  store (key, g_variant_new_boolean (value));
}

static void
for_each_toggle (const SwArrangement *self, void (*apply) (const char *, gpointer, const char *))
{
  apply ("window-maximized", self->window, "maximized");
  apply ("show-source", self->source, "visible");
  apply ("chart-above-source", self->panes, "stacks-when-wide");
  apply ("show-side", self->side, "visible");
  apply ("show-tape", self->tape, "visible");
  apply ("show-notes", self->findings, "with-notes");
  apply ("show-coverage", self->cases, "shows-coverage");
}

static gboolean
on_close_request (const SwArrangement *self)
{
  int width;
  int height;

  gtk_window_get_default_size (self->window, &width, &height);
  store ("window-width", g_variant_new_int32 (MAX (width, 0)));
  store ("window-height", g_variant_new_int32 (MAX (height, 0)));
  if (gtk_widget_get_mapped (self->source))
    store ("source-width", g_variant_new_int32 (sw_panes_get_source_width (self->panes)));
  if (gtk_widget_get_mapped (GTK_WIDGET (self->side)))
    store ("side-width",
           g_variant_new_int32 (gtk_widget_get_allocated_width (GTK_WIDGET (self->side))));
  store ("side-page", g_variant_new_string (sw_side_pane_get_page (self->side)));
  for_each_toggle (self, store_property);
  return GDK_EVENT_PROPAGATE;
}

/* The side pane's width is counted from the right, so it waits until the window has one. */
static gboolean
restore_panes (GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock, gpointer data)
{
  const SwArrangement *self = data;
  int width = gtk_widget_get_width (widget);
  double share = g_settings_get_int (sw_settings_get (), "source-width") > 0 ? MAX_SOURCE_SHARE
                                                                             : DEFAULT_SOURCE_SHARE;
  int side =
      MIN (g_settings_get_int (sw_settings_get (), "side-width"), (int) (width * MAX_SIDE_SHARE));

  if (width == 0)
    return G_SOURCE_CONTINUE;
  if (!sw_panes_is_stacked (self->panes))
    sw_panes_set_source_width (
        self->panes, MIN (sw_panes_get_source_width (self->panes), (int) (width * share)));
  if (side > 0)
    gtk_paned_set_position (self->side_paned,
                            gtk_widget_get_width (GTK_WIDGET (self->side_paned)) - side - 1);
  return G_SOURCE_REMOVE;
}

/* The surface has its size before the widgets are laid out in it. A new one is a pixel high. */
static void
on_resized (GtkWindow *window)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (window));
  int height = surface != NULL ? gdk_surface_get_height (surface) : 0;

  if (height <= 1)
    gtk_window_get_default_size (window, &(int){ 0 }, &height);
  sw_widget_set_style (window,
                       height < SHORT_HEIGHT * sw_appearance_get_text_scale () ? "short" : NULL);
}

static void
on_realized (GtkWindow *window)
{
  sw_listen (gtk_native_get_surface (GTK_NATIVE (window)), "notify::height", on_resized, window);
  on_resized (window);
}

void
sw_arrangement_attach (const SwArrangement *arrangement)
{
  SwArrangement *self = g_memdup2 (arrangement, sizeof *arrangement);
  GSettings *settings = sw_settings_get ();
  int width = g_settings_get_int (settings, "window-width");
  int height = g_settings_get_int (settings, "window-height");
  int source = g_settings_get_int (settings, "source-width");
  g_autofree char *page = g_settings_get_string (settings, "side-page");

  if (width > 0 && height > 0)
    gtk_window_set_default_size (self->window, width, height);
  if (source > 0)
    sw_panes_set_source_width (self->panes, source);
  sw_side_pane_show_page (self->side, page);
  for_each_toggle (self, restore_property);
  gtk_widget_add_tick_callback (GTK_WIDGET (self->side_paned), restore_panes, self, NULL);
  g_signal_connect_swapped (self->window, "close-request", G_CALLBACK (on_close_request), self);
  g_signal_connect (self->window, "realize", G_CALLBACK (on_realized), NULL);
  sw_appearance_watch (self->window, G_CALLBACK (on_resized));
  g_object_set_data_full (G_OBJECT (self->window), "arrangement", self, g_free);
}

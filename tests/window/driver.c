#include "tests/window/driver.h"

#include "ui/model/chart/camera.h"
#include "ui/window/application.h"
#include "ui/window/chart/breadcrumb.h"

#include <gdk/x11/gdkx.h>

/* What a test waits for may come with no event, as a file does. */
#define WAKE_MS 20

static GtkApplication *application;
static SwLimits limits;

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* Nothing that the libraries allocate as they are loaded counts as a leak. GLib drops its first
 * table of quarks on purpose, and no suppression can name that function. */
__attribute__ ((used, section (".preinit_array"))) static void (*const before_libraries) (void) =
    __lsan_disable;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  __lsan_enable ();
}
#endif

void
sw_driver_init (void)
{

  sw_limits_init (&limits, NULL, NULL);
  gtk_disable_setlocale ();
  gtk_init ();
  application = sw_application_new (&limits);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);
}

void
sw_driver_start (SwDriver *self)
{
  self->window = g_object_ref (sw_window_new (application, &limits));
  self->workspace = sw_window_get_workspace (self->window);
  self->project = self->workspace->project;
  self->runner = self->workspace->runner;
  self->debugger = self->workspace->debugger;
  self->source = sw_driver_find_part (self, SW_TYPE_SOURCE_PANE);
}

void
sw_driver_finish (SwDriver *self)
{
  GList *windows;

  while ((windows = gtk_application_get_windows (application)) != NULL)
    gtk_window_destroy (windows->data);
  g_clear_object (&self->window);
}

typedef struct
{
  void (*run) (SwDriver *);
} Test;

static void
run_test (gconstpointer test)
{
  g_autofree char *folder = g_dir_make_tmp ("test-XXXXXX", NULL);
  SwDriver self = { .folder = folder };

  sw_driver_start (&self);
  gtk_window_present (GTK_WINDOW (self.window));
  ((const Test *) test)->run (&self);
  sw_driver_finish (&self);
}

void
sw_driver_add_test (const char *path, void (*test) (SwDriver *))
{
  g_test_add_data_func_full (path, g_memdup2 (&(Test){ test }, sizeof (Test)), run_test, g_free);
}

/* Files */

const char *
sw_driver_get_path (SwDriver *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->folder, name, NULL);
  return g_intern_string (path);
}

const char *
sw_driver_write (SwDriver *self, const char *name, const char *text)
{
  const char *path = sw_driver_get_path (self, name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (
      g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  return path;
}

char *
sw_driver_read (SwDriver *self, const char *name)
{
  char *text;

  g_assert_true (g_file_get_contents (sw_driver_get_path (self, name), &text, NULL, NULL));
  return text;
}

void
sw_driver_open (SwDriver *self, const char *name, const char *text, const char *input)
{
  sw_runner_set_input (self->runner, SW_INPUT_TEXT, input);
  g_assert_true (sw_window_open_path (self->window, sw_driver_write (self, name, text))
                 == self->window);
  sw_driver_settle (self);
}

void
sw_driver_open_grammar (SwDriver *self, const char *statements, const char *input)
{
  g_autofree char *text = g_strconcat ("%%{ machine test;\n", statements, "\n}%%\n", NULL);

  sw_project_set_host (self->project, SW_HOST_C);
  sw_driver_open (self, "test.rl", text, input);
}

void
sw_driver_open_example (SwDriver *self, const char *file)
{
  sw_window_open_example (self->window, file);
  sw_driver_settle (self);
}

/* Waiting */

static gboolean
wake (G_GNUC_UNUSED gpointer unused)
{
  return G_SOURCE_CONTINUE;
}

void
sw_driver_turn (gint64 deadline)
{
  guint alarm = g_timeout_add (WAKE_MS, wake, NULL);

  g_assert_cmpint (g_get_monotonic_time (), <, deadline);
  g_main_context_iteration (NULL, TRUE);
  g_source_remove (alarm);
}

static void
set_flag (gboolean *flag)
{
  *flag = TRUE;
}

void
sw_driver_paint (SwDriver *self)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self->window));
  gboolean is_painted = FALSE;

  if (clock == NULL) /* the window has closed */
    return;

  g_autoptr (GdkFrameClock) held = g_object_ref (clock);
  g_signal_connect_swapped (held, "after-paint", G_CALLBACK (set_flag), &is_painted);
  gdk_frame_clock_request_phase (held, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  sw_driver_wait_until (is_painted || !gtk_widget_get_realized (GTK_WIDGET (self->window)));
  g_signal_handlers_disconnect_by_data (held, &is_painted);
}

gboolean
sw_driver_is_settled (SwDriver *self)
{
  return !g_main_context_pending (NULL) && sw_workspace_is_idle (self->workspace)
         && !(self->source != NULL && sw_source_pane_is_revealing (self->source));
}

void
sw_driver_settle (SwDriver *self)
{
  gdk_display_sync (gdk_display_get_default ());
  sw_driver_paint (self);
  do
    {
      sw_driver_wait_until (sw_driver_is_settled (self));
      sw_driver_paint (self);
    }
  while (!sw_workspace_is_idle (self->workspace));
}

/* Keys and clicks */

static void run (SwDriver *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
run (SwDriver *self, const char *format, ...)
{
  va_list values;
  int status;

  va_start (values, format);
  g_autofree char *command = g_strdup_vprintf (format, values);
  va_end (values);
  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  sw_driver_settle (self);
}

static Window
get_xid (gpointer native)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (native));
}

/* With no window manager, nothing else gives a window the keyboard. */
static void
xdotool (SwDriver *self, const char *words, const char *last)
{
  g_autofree char *quoted = last != NULL ? g_shell_quote (last) : g_strdup ("");
  run (self, "xdotool windowfocus %lu %s %s", get_xid (self->window), words, quoted);
}

void
sw_driver_press (SwDriver *self, const char *keys)
{
  g_autofree char *words = g_strconcat ("key --delay 0 ", keys, NULL);
  xdotool (self, words, NULL);
}

void
sw_driver_type (SwDriver *self, const char *text)
{
  xdotool (self, "type --delay 0 --", text);
}

void
sw_driver_enter (SwDriver *self, const char *text)
{
  sw_driver_type (self, text);
  sw_driver_press (self, "Return");
}

void
sw_driver_click_at (SwDriver *self, gpointer widget, double x, double y, int button)
{
  GtkNative *native = gtk_widget_get_native (widget);
  int scale = gtk_widget_get_scale_factor (widget);
  graphene_point_t point;
  double left;
  double top;

  g_assert_true (
      gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (x, y), &point));
  gtk_native_get_surface_transform (native, &left, &top);
  g_autofree char *words =
      g_strdup_printf ("mousemove --window %lu %d %d click --delay 0 %d", get_xid (native),
                       (int) (left + point.x) * scale, (int) (top + point.y) * scale, button);
  xdotool (self, words, NULL);
}

void
sw_driver_click (SwDriver *self, const char *text)
{
  sw_driver_paint (self); /* what has just appeared has no place until then */
  GtkWidget *widget = sw_driver_find (text);

  if (widget == NULL)
    g_error ("nothing shows “%s”", text);
  sw_driver_click_at (self, widget, gtk_widget_get_width (widget) / 2.0,
                      gtk_widget_get_height (widget) / 2.0, GDK_BUTTON_PRIMARY);
}

void
sw_driver_click_chart (SwDriver *self, SwRect rect)
{
  SwChartView *chart = sw_driver_get_chart (self);
  SwPoint point = sw_camera_to_view (sw_chart_view_get_viewport (chart), sw_rect_get_center (rect));

  sw_driver_click_at (self, chart, point.x, point.y, GDK_BUTTON_PRIMARY);
}

static AdwMessageDialog *
find_dialog (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *item = windows; item != NULL; item = item->next)
    if (ADW_IS_MESSAGE_DIALOG (item->data) && gtk_widget_get_mapped (item->data))
      return item->data;
  return NULL;
}

void
sw_driver_respond (SwDriver *self, const char *response)
{
  sw_driver_wait_until (find_dialog () != NULL);

  g_autoptr (AdwMessageDialog) dialog = g_object_ref (find_dialog ());
  g_assert_true (adw_message_dialog_has_response (dialog, response));
  adw_message_dialog_set_close_response (dialog, response);
  gtk_window_close (GTK_WINDOW (dialog));
  sw_driver_settle (self);
}

/* Reading */

GtkWidget *
sw_driver_find_within (GtkWidget *widget, const char *pattern)
{
  const char *text =
      GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget))
      : GTK_IS_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget) || SW_IS_BREADCRUMB (widget)
          ? gtk_widget_get_tooltip_text (widget)
          : NULL;
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (text != NULL && g_pattern_match_simple (pattern, text))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = sw_driver_find_within (child, pattern);
  return found;
}

GtkWidget *
sw_driver_find (const char *pattern)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  GtkWidget *found = NULL;

  for (GList *item = windows; item != NULL && found == NULL; item = item->next)
    found = sw_driver_find_within (item->data, pattern);
  return found;
}

static GtkWidget *
find_of_type (GtkWidget *widget, GType type)
{
  GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE (widget, type) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_of_type (child, type);
  return found;
}

gpointer
sw_driver_find_part (SwDriver *self, GType type)
{
  return find_of_type (GTK_WIDGET (self->window), type);
}

void
sw_driver_take_picture (SwDriver *self, const char *path)
{
  g_autofree char *quoted = g_shell_quote (path);

  run (self, "xdotool mousemove 9999 9999");
  gdk_display_sync (gdk_display_get_default ());
  run (self, "import -silent -window %lu %s", get_xid (self->window), quoted);
}

SwDocument *
sw_driver_get_document (SwDriver *self)
{
  return sw_source_view_get_document (sw_source_pane_get_view (self->source));
}

GtkTextBuffer *
sw_driver_get_buffer (SwDriver *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (sw_source_pane_get_view (self->source)));
}

SwChartView *
sw_driver_get_chart (SwDriver *self)
{
  return sw_driver_find_part (self, SW_TYPE_CHART_VIEW);
}

const char *
sw_driver_get_marked (SwDriver *self, SwMarkStyle style)
{
  GtkTextTag *tag = sw_source_view_find_tag (SW_SOURCE_BUFFER (sw_driver_get_buffer (self)), style);
  g_autoptr (GString) pieces = g_string_new (NULL);
  GtkTextIter at;

  gtk_text_buffer_get_start_iter (sw_driver_get_buffer (self), &at);
  while (gtk_text_iter_has_tag (&at, tag) || gtk_text_iter_forward_to_tag_toggle (&at, tag))
    {
      GtkTextIter start = at;
      gtk_text_iter_forward_to_tag_toggle (&at, tag);
      g_autofree char *text = gtk_text_iter_get_text (&start, &at);
      g_string_append_printf (pieces, "%s%s", pieces->len > 0 ? "|" : "", text);
    }
  return g_intern_string (pieces->str);
}

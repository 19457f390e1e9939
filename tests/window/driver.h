/* Drives real windows on an X display of their own: keys and clicks come through the X server, and
 * what the window shows is read from its widgets. Each function fails the test if it cannot do its
 * job, and returns once the window has finished all work and painted the result. */
#pragma once

#include "ui/window/chart/chart-view.h"
#include "ui/window/header/header-bar.h"
#include "ui/window/panes.h"
#include "ui/window/side-pane.h"
#include "ui/window/source/source-pane.h"
#include "ui/window/window.h"

/* Only a failing test waits this long. */
#define SW_DRIVER_PATIENCE (60 * G_TIME_SPAN_SECOND)

typedef struct
{
  char *folder; /* the test's own */
  SwWindow *window;
  SwWorkspace *workspace;
  SwProject *project;
  SwRunner *runner;
  SwDebugger *debugger;
  SwSourcePane *source;
} SwDriver;

/* Starts the application, once. */
void sw_driver_init (void);
/* Opens an empty window. */
void sw_driver_start (SwDriver *self);
void sw_driver_finish (SwDriver *self);
/* Adds a test that runs between those two. */
void sw_driver_add_test (const char *path, void (*test) (SwDriver *));

/* A path in the test's folder, which lasts for ever. */
const char *sw_driver_get_path (SwDriver *self, const char *name);
/* Writes a file there as another program would, and returns its path. It does not wait. */
const char *sw_driver_write (SwDriver *self, const char *name, const char *text);
/* The caller frees the text. */
char *sw_driver_read (SwDriver *self, const char *name);
/* Writes and opens a file, with a typed input. */
void sw_driver_open (SwDriver *self, const char *name, const char *text, const char *input);
/* The same for the statements of one specification, which start on line 2 of test.rl. */
void sw_driver_open_grammar (SwDriver *self, const char *statements, const char *input);
void sw_driver_open_example (SwDriver *self, const char *file);

/* Runs the main loop until the next frame has been painted. */
void sw_driver_paint (SwDriver *self);
/* Whether all work has ended; the next waits for that, and for its frame. */
gboolean sw_driver_is_settled (SwDriver *self);
void sw_driver_settle (SwDriver *self);
/* Runs it for a moment, and fails the test if the deadline has passed. */
void sw_driver_turn (gint64 deadline);

#define sw_driver_wait_until(condition)                                                            \
  for (gint64 deadline = g_get_monotonic_time () + SW_DRIVER_PATIENCE; !(condition);)              \
  sw_driver_turn (deadline)

/* Keys as xdotool names them, with spaces between: "Right Right ctrl+l". */
void sw_driver_press (SwDriver *self, const char *keys);
void sw_driver_type (SwDriver *self, const char *text);
/* Types, and presses Return. */
void sw_driver_enter (SwDriver *self, const char *text);
void sw_driver_click_at (SwDriver *self, gpointer widget, double x, double y, int button);
/* Clicks what sw_driver_find() finds. */
void sw_driver_click (SwDriver *self, const char *text);
/* Clicks a point of the chart's scene. */
void sw_driver_click_chart (SwDriver *self, SwRect rect);
/* Gives a response to the dialog that must be open, or about to open. */
void sw_driver_respond (SwDriver *self, const char *response);

/* A widget on show, in any window, whose label or tooltip matches a pattern with * in it; or NULL.
 */
GtkWidget *sw_driver_find (const char *pattern);
GtkWidget *sw_driver_find_within (GtkWidget *widget, const char *pattern);
/* The first widget of a type in the window, on show or not. */
gpointer sw_driver_find_part (SwDriver *self, GType type);
/* The pieces of the source on show that have a style, with | between them. It lasts for ever. */
const char *sw_driver_get_marked (SwDriver *self, SwMarkStyle style);
/* Saves the window as the X server shows it. */
void sw_driver_take_picture (SwDriver *self, const char *path);
SwDocument *sw_driver_get_document (SwDriver *self);
GtkTextBuffer *sw_driver_get_buffer (SwDriver *self);
SwChartView *sw_driver_get_chart (SwDriver *self);

#define sw_wait_shows(pattern) sw_driver_wait_until (sw_driver_find (pattern) != NULL)
#define sw_assert_shows(pattern) g_assert_nonnull (sw_driver_find (pattern))
#define sw_assert_hides(pattern) g_assert_null (sw_driver_find (pattern))
/* By the label beside the transport buttons. */
#define sw_assert_position(p, cs) sw_assert_shows ("p = " #p " *cs = " #cs)

/* A window on one workspace: the source, the chart and the side pages above the input and the tape.
 * Until it has a file, it offers the examples. */
#pragma once

#include "ui/model/checks/case-suite.h"
#include "ui/model/checks/findings.h"
#include "ui/window/application.h"
#include "ui/window/chart/chart-pane.h"
#include "ui/window/panes.h"
#include "ui/window/run/tape-strip.h"
#include "ui/window/source/source-pane.h"

#define SW_TYPE_WINDOW (sw_window_get_type ())
G_DECLARE_FINAL_TYPE (SwWindow, sw_window, SW, WINDOW, AdwApplicationWindow)

/* The window's own widgets and models, which live as long as it does. */
typedef struct
{
  GtkOverlay *overlay; /* around all */
  AdwToastOverlay *toasts;
  AdwWindowTitle *title;
  GtkWidget *open_button;
  GtkMenuButton *start_button;
  GtkMenuButton *search_button;
  GtkMenuButton *main_button;
  GtkMenuButton *export_button;
  GtkStack *modes; /* "welcome" and "work" */
  GtkBox *work;
  SwPanes *panes;
  GtkPaned *side_paned; /* those, and the side pane */
  GtkWidget *side;
  AdwViewStack *pages; /* all but "state" are deferred */
  GMenu *open_menu;
  GMenu *main_menu;

  GMenu *example_menu;
  GMenu *folder_menu;
  GMenu *host_file_menu;
  GMenu *recent_menu;

  SwSourcePane *source;
  SwChartPane *chart;
  GtkWidget *input_bar;
  SwTapeStrip *tape;

  SwFindings *findings;
  SwCaseSuite *cases;
} SwWindowParts;

SwWindow *sw_window_new (SwApplication *application);
SwWorkspace *sw_window_get_workspace (SwWindow *self);
const SwWindowParts *sw_window_get_parts (SwWindow *self);

/* Opens a source in a window that has no file yet, with what is remembered about it. */
void sw_window_open_source (SwWindow *self, SwSource *source);
/* Presents the first window of a process, after running the main loop through a quick compile. */
void sw_window_present_first (SwWindow *self);
/* Raises the window that has the file, or else opens it in this one if that has no file yet, or
 * else in a new one. Returns that window; or NULL, after telling the user why. */
SwWindow *sw_window_open_path (SwWindow *self, const char *path);
/* The same for a bundled example. */
SwWindow *sw_window_open_example (SwWindow *self, const char *file);
/* Shows the side pane with one of its pages, such as "state". */
void sw_window_show_page (SwWindow *self, const char *name);

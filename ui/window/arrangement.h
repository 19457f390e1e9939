/* Gives a new window the size, panes and pages that the last one was closed with. While a window is
 * short it has the style class "short", which makes its bars slimmer. */
#pragma once

#include "ui/window/panes.h"
#include "ui/window/side-pane.h"

/* All whose state is remembered in the settings. */
typedef struct
{
  GtkWindow *window;
  GtkWidget *source;
  SwPanes *panes;
  SwSidePane *side;
  GtkPaned *side_paned; /* between those two */
  GtkWidget *tape;
  SwFindings *findings;
  SwCaseSuite *cases;
} SwArrangement;

/* Restores it now, and stores it whenever the window is asked to close. */
void sw_arrangement_attach (const SwArrangement *arrangement);

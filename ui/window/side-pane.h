/* The State, Trace, Tree, Findings and Cases pages, under their switcher. It turns to the State
 * page when the user selects something, or steps to a question. Only the question opens it if it is
 * hidden. */
#pragma once

#include "ui/model/checks/case-suite.h"
#include "ui/model/checks/findings.h"

#include <gtk/gtk.h>

#define SW_TYPE_SIDE_PANE (sw_side_pane_get_type ())
G_DECLARE_FINAL_TYPE (SwSidePane, sw_side_pane, SW, SIDE_PANE, GtkBox)

SwSidePane *sw_side_pane_new (SwWorkspace *workspace, SwFindings *findings, SwCaseSuite *cases);

/* The pages are "state", "trace", "tree", "findings" and "cases". Another name only shows the pane.
 */
void sw_side_pane_show_page (SwSidePane *self, const char *name);
const char *sw_side_pane_get_page (SwSidePane *self);
/* Shows it, with the focus on its switcher. */
void sw_side_pane_focus (SwSidePane *self);
void sw_side_pane_show_next_finding (SwSidePane *self);
void sw_side_pane_show_previous_finding (SwSidePane *self);

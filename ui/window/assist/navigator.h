/* Moves the source's cursor to other places, and remembers the way back.
 *
 * Signals:
 *   "history-changed"
 *   "several-found" (const SwQueryResult *)  a name has a definition in each of several files */
#pragma once

#include "ui/model/workspace.h"
#include "ui/window/source/source-pane.h"

#define SW_TYPE_NAVIGATOR (sw_navigator_get_type ())
G_DECLARE_FINAL_TYPE (SwNavigator, sw_navigator, SW, NAVIGATOR, GObject)

SwNavigator *sw_navigator_new (SwSourcePane *pane, SwWorkspace *workspace);

/* Makes the cursor's place the one that going back leads to. */
void sw_navigator_remember (SwNavigator *self);
/* Puts the cursor at a place and lights it up, opening its file if need be. The focus stays. */
void sw_navigator_show (SwNavigator *self, SwSpan span);
/* Both of those, and gives the text the focus. */
void sw_navigator_go (SwNavigator *self, SwSpan span);

/* Of the grammar's name at the cursor, or else of the host code's. */
void sw_navigator_go_to_definition (SwNavigator *self);
gboolean sw_navigator_can_go_back (SwNavigator *self);
void sw_navigator_go_back (SwNavigator *self);

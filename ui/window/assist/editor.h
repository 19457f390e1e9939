/* Gives the source pane its help with writing a grammar: the parts in this folder, their actions,
 * and the menu and clicks that lead to those. */
#pragma once

#include "ui/model/checks/findings.h"
#include "ui/window/source/source-pane.h"

/* For a workspace whose file is open. The caller inserts the actions as "editor", and frees them.
 */
GActionGroup *sw_editor_attach (SwSourcePane *pane, SwWorkspace *workspace, SwFindings *findings);

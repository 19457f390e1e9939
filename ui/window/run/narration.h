/* Tells a screen reader of each step that the user takes, each part selected, and each message. */
#pragma once

#include "ui/model/workspace.h"

/* "p 5, h, state 1 to state 1", then any actions and the verdict. The caller frees it. */
char *sw_narration_describe (SwWorkspace *workspace);

/* From now on, for as long as the window lives. */
void sw_narration_follow (GtkWindow *window, SwWorkspace *workspace);
/* Has any sentence read out. */
void sw_narration_say (GtkWindow *window, const char *text);

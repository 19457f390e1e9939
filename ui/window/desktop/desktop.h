/* What people expect of any desktop application: recent files, drag and drop, find, copy, help,
 * remembered settings, a screen reader's words, and the recovery of unsaved edits. */
#pragma once

#include "ui/window/window.h"

/* For a new window that has all of its pages. */
void sw_desktop_attach (SwWindow *window);
/* Opens each file whose unsaved edits a crash left behind, the first in this window, which has no
 * file yet. */
void sw_desktop_recover (SwWindow *window);

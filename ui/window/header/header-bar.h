/* Keeps a window's header bar true: the file and whether it is saved, how it was read, where runs
 * start, and the include folders in the menu. */
#pragma once

#include "ui/window/window.h"

/* From now on, for as long as the window lives. */
void sw_heading_follow (SwWindow *window);

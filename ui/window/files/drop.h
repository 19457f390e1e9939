/* Takes files that are dropped on a window. A file's name cannot tell a table from an input, so
 * while one is dragged over the window, a zone for each shows. */
#pragma once

#include "ui/window/window.h"

void sw_drop_attach (SwWindow *window);

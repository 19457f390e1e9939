/* The "win" actions: the commands that need a dialog or a widget. */
#pragma once

#include "ui/window/window.h"

void sw_window_actions_add (SwWindow *window);

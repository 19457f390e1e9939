/* The "cases" actions, which work whether or not the Cases page is on show. */
#pragma once

#include "ui/window/window.h"

void sw_case_actions_add (SwWindow *window);

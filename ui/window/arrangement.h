/* Gives a new window the size, panes and pages that the last one was closed with. */
#pragma once

#include "ui/window/window.h"

void sw_arrangement_attach (SwWindow *window);

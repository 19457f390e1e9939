/* Adds the Findings and Cases pages, and the commands that compare, to a window. */
#pragma once

#include "ui/window/window.h"

/* The pages are named "findings" and "cases". */
void sw_panels_attach (SwWindow *window);

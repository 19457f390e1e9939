/* Parts of `statewalk` whose libraries take so long to load that it waits until it needs them. */
#pragma once

#include <glib.h>

/* A function of a module in the helpers' folder, which stays loaded. If the installation lacks it,
 * this says so and exits. */
gpointer sw_module_load (const char *file, const char *function);

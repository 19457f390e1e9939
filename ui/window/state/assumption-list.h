/* The section that lists what Assume the Checks Pass has answered, each with a button to flip it.
 */
#pragma once

#include "ui/model/run/runner.h"

#include <gtk/gtk.h>

/* The runner must outlive it. */
GtkWidget *sw_assumption_list_new (SwRunner *runner);

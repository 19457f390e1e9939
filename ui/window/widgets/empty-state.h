/* What a view of the run looks like while there is no machine, or no input. */
#pragma once

#include "ui/model/run/runner.h"

#include <gtk/gtk.h>

/* Shows a status page in place of the content for as long as the project, which has no file yet,
 * has given no machine. */
GtkWidget *sw_empty_state_wrap (SwProject *project, GtkWidget *content);
/* Fades a widget while the input cannot be read, since the run is then that of another. */
void sw_fade_without_input (GtkWidget *widget, SwRunner *runner);

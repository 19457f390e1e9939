/* Flat buttons that show a place in the source. */
#pragma once

#include "ui/model/source/project.h"

#include <gtk/gtk.h>

/* The span's source and the project must outlive the button. */
GtkWidget *sw_place_button_new (SwProject *project, SwSpan span, GtkWidget *child);

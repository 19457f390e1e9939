/* The questions before a cases file is changed. */
#pragma once

#include "ui/model/checks/case-suite.h"

#include <gtk/gtk.h>

/* Asks for a name, and saves the workspace's run under it. */
void sw_ask_to_save_case (GtkWindow *parent, SwCaseSuite *suite);
void sw_ask_to_remove_case (GtkWindow *parent, SwCaseSuite *suite, const char *name);

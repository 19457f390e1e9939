/* The files that were opened last, in a menu and on the start page. Both use "win.open-path". */
#pragma once

#include <gtk/gtk.h>

void sw_recent_add (const char *path);
void sw_recent_remove (const char *path);
void sw_recent_clear (void);

/* Keeps a menu filled for as long as it lives. */
void sw_recent_follow (GMenu *menu);
/* A list that hides while it is empty. */
GtkWidget *sw_recent_list_new (void);

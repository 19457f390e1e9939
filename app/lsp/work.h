/* Runs slow work on threads, as many as there is work, so that none waits behind another. */
#pragma once

#include <glib.h>

/* done is called in the main loop afterwards. */
void sw_work_start (void (*run) (gpointer data), void (*done) (gpointer data), gpointer data);
/* Runs the main loop until all work is done. */
void sw_work_wait (void);

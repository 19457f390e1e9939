/* The models' signals say only that something changed, and their handlers ask what. */
#pragma once

#include <glib-object.h>

/* Adds a signal with no arguments to a class. */
static inline guint
sw_signal_new (gpointer class, const char *name)
{
  return g_signal_new (name, G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, 0);
}

/* Calls handler (listener) on a signal, for as long as both objects live. */
#define sw_listen(object, signal, handler, listener)                                               \
  g_signal_connect_object (object, signal, G_CALLBACK (handler), listener, G_CONNECT_SWAPPED)

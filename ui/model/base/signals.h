/* Shorthands for the models' signals and properties. Most signals say only that something changed,
 * and their handlers ask what. They are emitted by name, as they are listened to. */
#pragma once

#include <glib-object.h>

/* Adds a signal with no arguments to a class. */
static inline void
sw_signal_new (gpointer class, const char *name)
{
  g_signal_new (name, G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static inline void
sw_signal_new_with_value (gpointer class, const char *name, GType type)
{
  g_signal_new (name, G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, type);
}

/* A boolean property that starts as FALSE. */
static inline GParamSpec *
sw_flag_property_new (const char *name, GParamFlags access)
{
  return g_param_spec_boolean (name, NULL, NULL, FALSE, access | G_PARAM_STATIC_STRINGS);
}

static inline GParamSpec *
sw_count_property_new (const char *name)
{
  return g_param_spec_uint (name, NULL, NULL, 0, G_MAXUINT, 0,
                            G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
}

/* Calls handler (listener) on a signal, for as long as both objects live. */
#define sw_listen(object, signal, handler, listener)                                               \
  g_signal_connect_object (object, signal, G_CALLBACK (handler), listener, G_CONNECT_SWAPPED)

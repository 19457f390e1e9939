/* The settings that hold for every file. data/ has their schema. */
#pragma once

#include <gio/gio.h>

/* The same object each time. */
GSettings *sw_settings_get (void);

/* What a window shows until it has a file: ways to open or start one, the recent files, and the
 * examples. */
#pragma once

#include <adwaita.h>

#define SW_TYPE_WELCOME (sw_welcome_get_type ())
G_DECLARE_FINAL_TYPE (SwWelcome, sw_welcome, SW, WELCOME, AdwBin)

/* The application: what its windows share, and their keys. */
#pragma once

#include "engine/base/limits.h"

#include <adwaita.h>

#define SW_TYPE_APPLICATION (sw_application_get_type ())
G_DECLARE_FINAL_TYPE (SwApplication, sw_application, SW, APPLICATION, AdwApplication)

/* It is registered and has no window yet. The limits must outlive it. */
SwApplication *sw_application_new (const SwLimits *limits);

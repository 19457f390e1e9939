/* The application: what its windows share, and their keys. */
#pragma once

#include "engine/base/limits.h"

#include <adwaita.h>

/* It is registered and has no window yet. The limits must outlive it. */
GtkApplication *sw_application_new (const SwLimits *limits);

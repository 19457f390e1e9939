/* A block of the manual as a widget. */
#pragma once

#include "ui/model/manual.h"

#include <gtk/gtk.h>

/* A link activates "manual.go" with its URI. */
GtkWidget *sw_manual_block_new (const SwManualBlock *block);

/* The tape of a workspace's run, with its scrollbar. It follows p, and lights the pointed node. A
 * click goes to a cell, and a secondary click sets a breakpoint there.
 *
 * Property: "hex". */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

#define SW_TYPE_TAPE_STRIP (sw_tape_strip_get_type ())
G_DECLARE_FINAL_TYPE (SwTapeStrip, sw_tape_strip, SW, TAPE_STRIP, GtkWidget)

GtkWidget *sw_tape_strip_new (SwWorkspace *workspace);
/* The middle of a cell, which may be out of view. There must be a run. */
double sw_tape_strip_locate (SwTapeStrip *self, gint64 offset);

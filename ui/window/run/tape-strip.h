/* The tape of a debugger's run, with its scrollbar. It follows p. A click goes to a cell, and a
 * secondary click sets a breakpoint there.
 *
 * Property: "hex". */
#pragma once

#include "ui/model/run/debugger.h"

#include <gtk/gtk.h>

#define SW_TYPE_TAPE_STRIP (sw_tape_strip_get_type ())
G_DECLARE_FINAL_TYPE (SwTapeStrip, sw_tape_strip, SW, TAPE_STRIP, GtkWidget)

GtkWidget *sw_tape_strip_new (SwDebugger *debugger, SwBreakpoints *breakpoints);
/* The middle of a cell, which may be out of view. There must be a run. */
double sw_tape_strip_locate (SwTapeStrip *self, gint64 offset);

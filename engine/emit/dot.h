/* Prints a machine as `ragel -V` does, line for line. */
#pragma once

#include "engine/machine/machine.h"

/* printable is Ragel's -p. */
void sw_emit_dot (GString *out, const SwMachine *machine, gboolean printable);

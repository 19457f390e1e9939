/* Generated code sends a key outside the alphabet where most of a state's keys go. */
#pragma once

#include "engine/machine/machine.h"

/* SW_NONE if most keys fail. */
guint32 sw_find_widest_edge (const SwMachine *machine, const SwState *state);

/* What a standalone parser knows of states that have names. */
#pragma once

#include "engine/emit/writer.h"
#include "engine/machine/machine.h"

/* Sets $state_constants and $state_names. Where states nest it also sets $active_starts and
 * $active_states, and where some take their step at once, $transient_states. */
void sw_parser_states_declare (const SwMachine *machine, SwWriter *writer);

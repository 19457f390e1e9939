/* What a statechart's machine has besides states and edges. */
#pragma once

#include "engine/machine/flattening.h"
#include "engine/syntax/statechart.h"

/* Sets the machine's name, alphabet, events, actions and origins, and gives it a flattening that
 * has the vertices. Returns that flattening. */
SwFlattening *sw_declare_statechart (SwMachine *machine, const SwStatechart *chart);

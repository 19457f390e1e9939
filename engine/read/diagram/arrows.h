/* What a diagram's arrows and descriptions mean. */
#pragma once

#include "engine/read/diagram/diagram.h"

/* Makes them transitions, actions and text. The vertices must have their parents. */
void sw_diagram_add_transitions (SwDiagram *diagram);

/* What a diagram's arrows and descriptions mean. */
#pragma once

#include "engine/read/diagram/sketch.h"

/* Makes them transitions, actions and text. The vertices must have their parents. */
void sw_sketch_add_transitions (SwSketch *sketch);

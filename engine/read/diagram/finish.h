/* Makes a statechart of a sketch. */
#pragma once

#include "engine/read/diagram/sketch.h"

/* NULL if there was an error. The sketch must still be freed. */
SwStatechart *sw_sketch_finish (SwSketch *sketch);

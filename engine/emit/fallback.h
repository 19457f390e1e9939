/* Where Ragel's generated code sends the keys that a state's chart does not mention. */
#pragma once

#include "engine/emit/lower.h"

/* Replaces wide with the state's moves for every one of Ragel's wide keys, and beyond them. */
void sw_fallback_list_moves (SwLowered *lowered, guint32 state, SwArms *wide);

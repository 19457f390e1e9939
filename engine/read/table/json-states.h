/* JSON whose states each hold their own transitions, as in {"idle": {"start": "running"}}. */
#pragma once

#include "engine/read/json/json-tree.h"

/* If a value is an object or an array of such states, returns the same machine in the usual form:
 * an object whose first member has the transitions by their source, and whose others are "states"
 * and what stood beside the value. Otherwise NULL. The parent may be NULL. */
const SwJson *sw_json_lift_transitions (const SwJson *states, const SwJson *parent, SwArena *arena);

/* The member of a state's transition that has its target, or NULL. */
const SwJson *sw_json_find_target (const SwJson *transition, SwArena *arena);

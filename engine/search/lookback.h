/* How much of the input behind a run can still matter to it. */
#pragma once

#include "engine/host/effects.h"

/* How many keys before p and the live variables one action can send a run back to. */
guint sw_find_lookback (const SwEffects *effects);

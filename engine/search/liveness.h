/* Liveness analysis: which of a scanner's variables, which marks, and how much of the input already
 * read can still steer a run. A search merges two runs that differ only in the rest. */
#pragma once

#include "engine/host/effects.h"

/* A set of variables, as bits. */
typedef guint64 SwLive;

#define SW_LIVE_TS ((SwLive) 1)
#define SW_LIVE_TE ((SwLive) 2)
#define SW_LIVE_ACT ((SwLive) 4)
#define SW_LAST_LIVE_BIT 63

/* The highest marks share the last bit. */
static inline SwLive
sw_live_mark (guint32 mark)
{
  return (SwLive) 1 << MIN (mark + 3, SW_LAST_LIVE_BIT);
}

/* One item for each state, as it is before a step. The caller frees the array. */
SwLive *sw_find_live_variables (const SwEffects *effects);
/* How many keys before p and the live variables one action can send a run back to. */
guint sw_find_max_rewind (const SwEffects *effects);

/* Which of a scanner's variables, and which marks, can still steer a run from each state. A search
 * takes two runs that differ only in the others to be the same. */
#pragma once

#include "engine/host/effects.h"

typedef guint64 SwLive;

#define SW_LIVE_TS ((SwLive) 1)
#define SW_LIVE_TE ((SwLive) 2)
#define SW_LIVE_ACT ((SwLive) 4)
#define SW_LAST_LIVE_BIT 63

/* The marks that no bit is left for share the last. */
static inline SwLive
sw_live_mark (guint32 mark)
{
  return (SwLive) 1 << MIN (mark + 3, SW_LAST_LIVE_BIT);
}

/* One item for each state, as it is before a step. The caller frees the array. */
SwLive *sw_find_live_variables (const SwEffects *effects);

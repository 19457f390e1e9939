/* Follows a run in the machine whose origins are kept apart, to tell just which literals a step
 * matched. It decides nothing: where it loses track, the real machine's own origins are shown. */
#pragma once

#include "engine/run/step/step.h"

/* Threads may share it. */
typedef struct
{
  const SwMachine *machine;
  SwMachine *apart; /* may be NULL */
  guint32 *twins;   /* made when first needed */
} SwGuide;

/* The follower is a configuration of the other machine, of which only cs and the stack count. */
void sw_follower_start (SwConfig *follower, SwGuide *guide, guint32 state);
void sw_follower_lose_track (SwConfig *follower);
/* Returns the step's origins, which the guide's machines own. */
SwList sw_follower_follow (SwConfig *follower, SwGuide *guide, const SwStep *step);

/* The innermost rule around all of some origins, or else around the first; or SW_NONE. */
guint32 sw_origins_find_rule (const SwMachine *machine, SwList origins);

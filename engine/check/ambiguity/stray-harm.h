/* Whether an action that runs for the wrong reading can matter to the one that is left. */
#pragma once

#include "engine/check/ambiguity/overlap.h"

/* Whether the action of the first reading's tag is sure to be harmless, however the second goes on
 * from the focus. */
gboolean sw_stray_is_excused (const SwThreads *threads, const SwTag *tag, SwOverlap *overlap);
/* For an action that the reading carrier runs at the place focus, and a complete survivor. */
SwSeverity sw_stray_judge (const SwThreads *threads, const SwTag *tag, const SwIndices *carrier,
                           const SwIndices *survivor, guint32 focus);
/* For an action at the end of a reading, which the scanner cuts back to length keys and gives to
 * the pattern winner. */
SwSeverity sw_stray_judge_rewind (const SwThreads *threads, const SwTag *tag,
                                  const SwIndices *reading, guint32 length, guint32 winner);

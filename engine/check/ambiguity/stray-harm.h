/* Whether an action that runs for the wrong reading changes what the program observes of the one
 * that is left. The action is that of a tag at the overlap's focus. */
#pragma once

#include "engine/check/ambiguity/observation.h"

/* Whether the action is harmless or meant, however the second reading goes on from there. */
gboolean sw_stray_is_excused (SwOverlap *overlap, const SwNfaTag *tag);
/* How it harms the reading that is left, which must be complete. */
SwHarm sw_stray_find_harm (const SwOverlap *overlap, const SwNfaTag *tag, guint survivor);
/* The same where a scanner cuts the reading back to length keys, and gives those to a pattern. */
SwHarm sw_stray_find_token_harm (const SwOverlap *overlap, const SwNfaTag *tag, guint32 length,
                                 guint32 pattern);
/* Whether the surviving reading, which must be complete, is written to expect the action. */
gboolean sw_stray_is_relied_on (const SwOverlap *overlap, const SwNfaTag *tag);

/* Whether an action that runs for the wrong reading can matter to the one that is left. The action
 * is that of a tag on the first reading. docs/findings.md lists the cases under stray-action. */
#pragma once

#include "engine/check/ambiguity/overlap.h"

/* Whether the action at the focus is harmless, however the second reading goes on from there. */
gboolean sw_stray_is_excused (SwOverlap *overlap, const SwNfaTag *tag);
/* Whether it harms the reading that is left, which must be complete. */
gboolean sw_stray_harms (const SwOverlap *overlap, const SwNfaTag *tag, guint survivor);
/* The same where a scanner cuts the reading back to length keys, and gives those to a pattern. */
gboolean sw_stray_harms_token (const SwOverlap *overlap, const SwNfaTag *tag, guint32 length,
                               guint32 pattern);

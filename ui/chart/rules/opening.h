/* Which boxes are open. Each function is that of rules-view.h with the like name. */
#pragma once

#include "engine/parse/readings.h"
#include "ui/chart/rules/facts.h"

gboolean sw_opening_can_open (const SwGrammarFacts *facts, guint32 use);
gboolean sw_opening_has (const SwIndices *open, guint32 use);
gboolean sw_opening_toggle (const SwGrammarFacts *facts, SwIndices *open, guint32 use);
gboolean sw_opening_reveal (const SwGrammarFacts *facts, SwIndices *open, guint32 use);
gboolean sw_opening_follow (const SwGrammarFacts *facts, SwIndices *open,
                            const SwReadings *readings);
gboolean sw_opening_open_named (const SwGrammarFacts *facts, SwIndices *open, const char *name);

/* first-picture.c: opens an instance, and as much in it as is good to see within that size. Returns
 * its height, which is more than that if even its top level does not fit. */
double sw_opening_add_first (const SwGrammarFacts *facts, SwIndices *open, SwUse instance,
                             double width, double height);

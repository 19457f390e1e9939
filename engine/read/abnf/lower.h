/* Turns ABNF's rules into definitions. What cannot be built becomes a literal with a problem, so it
 * is an error only for an entry that reaches it. */
#pragma once

#include "engine/read/abnf/order.h"
#include "engine/syntax/grammar-builder.h"

/* With a depth, the rules that reach a cycle are defined once more for each time round it, and the
 * last time leads to the specification's cut_off. */
void sw_abnf_lower (const SwAbnf *abnf, const SwAbnfOrder *order, guint depth,
                    SwGrammarBuilder *builder);

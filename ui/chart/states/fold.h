/* Chains of states that spell a word, which a chart draws as one edge.
 *
 * A state inside a chain has one onward edge, which reads the next character. It may also have side
 * exits, such as an error action's or, in a keyword, those into a name, if all states of the chain
 * treat every key but their own character alike. */
#pragma once

#include "engine/host/jumps.h"

/* A longer chain is cut at a state that is drawn. */
#define SW_MAX_CHAIN 24

/* Returns, for each state inside a chain, its onward edge, and SW_NONE for the others. Only
 * the given states take part, and those in kept are never folded. The caller
 * frees the result. */
guint32 *sw_fold_chains (const SwMachine *machine, const SwIndices *states, const GArray *jumps,
                         const guint32 *kept, guint n_kept);

/* A state's edge with the same target and actions as another state's, or SW_NONE. */
guint32 sw_state_find_like_edge (const SwMachine *machine, guint32 state, guint32 edge);
/* The edge that does just what the end of the file does in this state, or SW_NONE. */
guint32 sw_state_find_eof_edge (const SwMachine *machine, guint32 state);

/* The printable character that alone takes this edge, or 0. A letter that does so in both cases
 * comes back in lower case, and sets is_caseless. */
char sw_edge_get_character (const SwMachine *machine, guint32 edge, gboolean *is_caseless);

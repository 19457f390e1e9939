/* Chains of states that spell a word, which a chart draws as one edge. */
#pragma once

#include "ui/chart/jumps.h"

/* A longer chain is cut at a state that stays in view. */
#define SW_MAX_CHAIN 24

/* Returns a flag for each state: whether it lies inside a chain. Only the given states, an array
 * of guint32, take part, and those in kept stay in view. The caller frees the result. */
guint8 *sw_fold_chains (const SwMachine *machine, const GArray *states, const GArray *jumps,
                        const guint32 *kept, guint n_kept);

/* The printable character that alone takes this edge, or 0. A letter that does so in both cases
 * comes back in lower case, and sets is_caseless. */
char sw_edge_get_character (const SwMachine *machine, guint32 edge, gboolean *is_caseless);

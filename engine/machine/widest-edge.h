/* Where Ragel's generated code sends the keys that a state has no transition for.
 *
 * That code joins a key and the outcome of its conditions into one *wide key*. A gap below the
 * state's last wide key fails. Any key above it, or below the alphabet, takes the state's *widest
 * edge*: the one with the most keys, where failure counts as an edge too.
 *
 * Here an edge of SW_NONE is failure with no action. */
#pragma once

#include "engine/base/alphabet.h"
#include "engine/machine/machine.h"

typedef struct
{
  SwKey low;
  SwKey high;
  guint32 edge;
} SwWideRange;

typedef SW_VECTOR (SwWideRange) SwWideRanges;

/* One state at a time, as Ragel's code sees it. Set the machine, and leave the rest zero. */
typedef struct
{
  const SwMachine *machine;
  guint32 state;
  SwWideRanges ranges; /* ascending, from the alphabet's first key to the state's last wide key */
  guint32 widest;
  gboolean ties_with_failure; /* failure is as wide as the widest other edge */

  /*< private >*/
  GHashTable *ranks; /* settle ties: for each target and actions, when Ragel first meets them */
  guint32 n_ranked_states;
} SwWideState;

/* The state must not be the error state. */
void sw_wide_state_load (SwWideState *wide, guint32 state);
void sw_wide_state_clear (SwWideState *wide);

/* The -G styles can leave out the upper test of the range that ends the alphabet. Returns the keys
 * above the alphabet that then take its edge in place of the widest; low > high if none do. */
SwWideRange sw_wide_state_find_overreach (const SwWideState *wide);
/* Replaces a map with the edge of every key, wide or outside the alphabet, in Ragel's table styles
 * or its -G styles. The alphabet must be narrower than 64 bits. */
void sw_wide_state_map_edges (const SwWideState *wide, gboolean is_goto_style, SwKeyMap *edges);

/* Like sw_machine_find_edge(), but gives the edge that Ragel's table styles take. */
guint32 sw_find_edge_taken (const SwMachine *machine, guint32 state, SwKey key, guint32 conditions,
                            guint32 outcome);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwWideState, sw_wide_state_clear)

/* Where a run can go from each state: along edges, and by the jumps and calls in their actions.
 * It takes every branch of host code as possible, and does not know where an fret leads. */
#pragma once

#include "engine/base/digraph.h"
#include "engine/check/checker.h"

typedef struct
{
  guint32 source;
  guint32 target; /* SW_NONE for a way out: fret, fbreak, the host's return, a computed target */
  guint32 edge;   /* SW_NONE at the end of the file */
  guint32 action; /* with effect, what leads there; SW_NONE and NULL for the edge's own target */
  const SwEffect *effect;
} SwLink;

typedef struct
{
  SW_VECTOR (SwLink) links;
  SwDigraph graph; /* over the states, with an arrow for each link */
  gboolean has_computed_jump;
} SwControl;

void sw_control_init (SwControl *control, const SwChecker *checker);
void sw_control_clear (SwControl *control);

/* For each state, SW_NONE unless it leads to a final state or a way out. The caller frees the
 * result. */
guint32 *sw_control_find_ways_out (const SwControl *control, const SwMachine *machine);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwControl, sw_control_clear)

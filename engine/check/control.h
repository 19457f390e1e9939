/* Where a run can go from each state: along edges, and by the jumps and calls in their actions.
 * It takes every branch of host code as possible, and does not know where an fret leads. */
#pragma once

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
  guint32 *first_links; /* by state, with one more at the end */
  guint32 n_states;
  gboolean has_computed_jump;
} SwControl;

void sw_control_init (SwControl *control, const SwChecker *checker);
void sw_control_clear (SwControl *control);

/* For each state, the last link of a shortest way to it from one of the starts. It is SW_NONE where
 * there is no way, and the number of links for a start. The caller frees the result. */
guint32 *sw_control_search (const SwControl *control, const guint32 *starts, guint32 n_starts);
/* For each state, whether it leads to a final state or a way out. The caller frees the result. */
guint8 *sw_control_find_live (const SwControl *control, const SwMachine *machine);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwControl, sw_control_clear)

/* Embeds actions, priorities and conditions in an FSM. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* Any kind of embedding. A condition needs no ordinal. */
void sw_fsm_embed (SwFsm *fsm, const SwEmbedding *embedding, guint32 ordinal);
/* A priority with a new ordinal. */
void sw_fsm_embed_priority (SwFsm *fsm, SwEmbedPlace place, guint32 name, gint value);
/* Adds attributes to the states at a place. */
void sw_fsm_add_to_states (SwFsm *fsm, SwEmbedPlace place, guint32 attrs);
/* Adds attributes to the edges at a place, except for those to the error state. */
void sw_fsm_add_to_edges (SwFsm *fsm, SwEmbedPlace place, guint32 attrs);

/* Gives a state edges to the error state on the keys that it lacks. Then adds attributes to all of
 * its edges to the error state, and sends them to target, which may be SW_NONE. */
void sw_fsm_catch_errors (SwFsm *fsm, guint32 id, guint32 attrs, guint32 target);
/* Moves the error actions of one name from the states to their edges and EOF actions. */
void sw_fsm_transfer_errors (SwFsm *fsm, guint32 name);
/* Gives the start state's actions new ordinals, so that in a repetition they follow all others. */
void sw_fsm_reorder_start_actions (SwFsm *fsm);

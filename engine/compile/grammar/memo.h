/* Keeps the FSM of a definition that is used again. Walking it again would give the same FSM with
 * later ordinals, origins, rules and times, so a copy is shifted to those. */
#pragma once

#include "engine/compile/grammar/walk-state.h"

/* Around the first walk of a definition. The walk keeps the memo, and the caller the FSM. */
SwDefinitionMemo *sw_memo_begin (const SwTreeWalk *walk);
void sw_memo_end (SwTreeWalk *walk, SwDefinitionMemo *memo, const SwDefinition *definition,
                  SwFsm *fsm);
/* The FSM for a later reference. The last one takes the memo's own. */
SwFsm *sw_memo_recall (SwTreeWalk *walk, const SwExpr *reference);
void sw_memo_free (SwDefinitionMemo *memo);

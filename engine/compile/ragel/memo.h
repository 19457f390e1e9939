/* Keeps the graph of a definition that is used again. Walking it again would give the same graph
 * with later stamps, origins and rules, so a copy is moved to those. */
#pragma once

#include "engine/compile/ragel/walk.h"

/* Around the first walk of a definition. The walk keeps the memo, and the caller the graph. */
SwMemo *sw_memo_begin (const SwWalk *walk);
void sw_memo_end (SwWalk *walk, SwMemo *memo, const SwDefinition *definition, SwGraph *graph);
/* The graph for a later reference. The last one takes the memo's own. */
SwGraph *sw_memo_recall (SwWalk *walk, const SwExpr *reference);
void sw_memo_free (SwMemo *memo);

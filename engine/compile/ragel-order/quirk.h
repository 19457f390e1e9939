/* Finds where Ragel's machine for an expression is not the one that was written. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* If just one of the two accepts some input, warns with a shortest one and then the advice. */
void sw_warn_if_different (const SwGraph *built, const SwGraph *meant, SwSpan span,
                           const char *advice);

/* Changes the graph, and frees the operand if there is one. */
typedef void (*SwOperate) (SwGraph *graph, SwGraph *operand, gconstpointer data);
/* Applies an operator, and warns if merging sets of states in the reverse order, as Ragel may,
 * would give another language. */
void sw_operate_and_warn_of_chance (SwGraph *graph, SwGraph *operand, SwOperate operate,
                                    gconstpointer data);

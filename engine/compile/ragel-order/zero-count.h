/* Ragel lists names and epsilon transitions in one pass, and takes them off those lists in order as
 * it builds. It does not build the operand of {0}, so what follows gets the operand's. */
#pragma once

#include "engine/base/code.h"
#include "engine/base/vector.h"
#include "engine/compile/fsm/name.h"

/* Sets each name's taken_for, and replaces the targets of the epsilon transitions that are built by
 * the first of all_epsilons. Returns whether that changes the machine. */
gboolean sw_shift_names (SwNameNode *all, guint32 n_names, SwIndices *epsilons,
                         const SwIndices *all_epsilons);

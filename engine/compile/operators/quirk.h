/* Finds where Ragel's machine for an expression is not the one that was written. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* If just one of the two accepts some input, warns with a shortest one and then the advice. */
void sw_warn_if_different (const SwFsm *built, const SwFsm *meant, SwSpan span, const char *advice);

/* Changes the FSM, and frees the operand if there is one. */
typedef void (*SwOperate) (SwFsm *fsm, SwFsm *operand, gconstpointer data);
/* Applies an operator. Ragel merges the members of a subset by address, which can vary, so this
 * warns if the opposite order would give another language. */
void sw_operate_and_check_order (SwFsm *fsm, SwFsm *operand, SwOperate operate, gconstpointer data);

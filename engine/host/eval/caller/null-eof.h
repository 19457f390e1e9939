/* What the program's text alone says about eof. The evaluator cannot tell that it stays null in a
 * loop over buffers, or where it gets no value at all. */
#pragma once

#include "engine/host/syntax/program.h"

/* Whether an expression spells out no position: it is null, zero or a negative number. */
gboolean sw_host_node_is_null (const SwHostNode *value);
/* Whether eof is null itself, or a local variable that gets no other value. */
gboolean sw_is_eof_never_set (const SwProgram *program);

/* Shows how operators group, by writing an expression with the brackets that precedence implies. */
#pragma once

#include "engine/syntax/tree.h"

/* Printable, on one line, without comments and host code, and cut short if it is long. NULL if it
 * needs no more brackets than it has. The caller frees it. */
char *sw_dup_grouping (const SwExpr *expr);

/* Finds where Ragel's machine for an expression is not the one that was written. */
#pragma once

#include "engine/build/graph.h"

/* If just one of the two accepts some input, warns with a shortest one and then the advice. */
void sw_warn_if_different (const SwGraph *built, const SwGraph *meant, SwSpan span,
                           const char *advice);

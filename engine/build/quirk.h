/* Finds where Ragel's machine for a repetition is not the one that was written. */
#pragma once

#include "engine/build/graph.h"

/* Warns, with a shortest input that just one of the two accepts, if there is one. */
void sw_warn_if_different (const SwGraph *built, const SwGraph *meant, const SwExpr *expr);

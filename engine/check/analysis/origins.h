/* Which edges the literals of a grammar became, for a witness of a fault in how it is written. */
#pragma once

#include "engine/check/analysis/checker.h"

/* Of the edges that read one key set of a literal, the one with the shortest input. A mention, if
 * there is one, is the name by which the literal is reached. SW_NONE if no run takes such an edge,
 * or if the machine is too large to be built again for the sake of a witness. */
guint32 sw_checker_find_origin_edge (SwChecker *checker, const SwKeySet *set,
                                     const SwExpr *mention);

/* Live variables: where in the control-flow graph some action may still read what a variable of
 * engine/host/data-flow.h holds. */
#pragma once

#include "engine/check/analysis/checker.h"

/* Whether some path from a state reads the variable before it overwrites it. */
gboolean sw_checker_is_live (SwChecker *checker, guint32 variable, guint32 state);

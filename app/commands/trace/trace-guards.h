/* Shows which part of a grammar a condition guards. */
#pragma once

#include "engine/run/run.h"
#include "engine/syntax/tree.h"

/* Prints notes on standard output, if a condition is what stopped the run. The spec may be NULL. */
void sw_print_last_guards (const SwSpec *spec, const SwRunSetup *setup, const SwResult *result);

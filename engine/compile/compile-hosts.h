/* Where a grammar's host language is in doubt, finds out whether the doubt matters. */
#pragma once

#include "engine/compile/compilation.h"

/* Replaces the compilation's machine by an error if one of its other hosts gives another. */
void sw_compile_other_hosts (SwCompilation *chosen, const SwCompileOptions *options);

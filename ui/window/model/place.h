/* What a place in the source stands for in the machine. */
#pragma once

#include "engine/build/compile.h"

/* The definition or instance whose statement holds the place, or NULL. */
const SwDefinition *sw_place_find_definition (SwSpan place, const SwCompilation *compilation);

/* Sets lit[edge] to 1 for each edge of the action, the table row or the smallest expression that
 * holds the place. The machine is the compilation's, built with origins. */
void sw_place_mark_edges (SwSpan place, const SwCompilation *compilation, const SwMachine *machine,
                          guint8 *lit);

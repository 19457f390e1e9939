/* Looks up what a place in the source stands for: a definition, a declaration, edges or boxes. */
#pragma once

#include "engine/compile/compile.h"
#include "engine/host/effects.h"

/* The definition or instance whose statement holds the place, or NULL. */
const SwDefinition *sw_source_lookup_definition (SwSpan place, const SwCompilation *compilation);

/* Where the host code declares the function, global or constant whose name holds the place: with
 * its body, if one is read. It has no source if there is none. The effects may be NULL. */
SwSpan sw_source_lookup_declaration (SwSpan place, const SwEffects *effects);

/* Sets lit[edge] to 1 for each edge of the action, the table row or the smallest expression that
 * holds the place. The machine is the compilation's, built with origins. */
void sw_source_lookup_edges (SwSpan place, const SwCompilation *compilation,
                             const SwMachine *machine, guint8 *lit);
/* The boxes of the same, ascending. The caller clears them. */
SwIndices sw_source_lookup_uses (SwSpan place, const SwCompilation *compilation);

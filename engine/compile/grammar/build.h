/* Builds the machine that Ragel 6.10 builds from a specification, state numbers included. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/compile/fsm/options.h"
#include "engine/machine/machine.h"

/* The machine does not depend on the file, which may be freed. Returns NULL after adding at least
 * one error to diagnostics. */
SwMachine *sw_build (const SwFile *file, const SwSpec *spec, const SwBuildOptions *options,
                     GPtrArray *diagnostics);

/* Feeds any bytes to one of the readers, and goes on to use what it read. A fault aborts. */
#pragma once

#include "engine/compile/compile.h"
#include "engine/run/run.h"

typedef struct
{
  const char *name; /* also that of its folder under inputs */
  void (*feed) (const char *data, gsize size);
} SwFuzzTarget;

/* Ends with a NULL name. */
extern const SwFuzzTarget sw_fuzz_targets[];

/* exercise.c */

/* Low enough that no input takes long. */
const SwLimits *sw_fuzz_get_limits (void);
/* Steps through a run, and checks that running it at full speed ends in the same way. */
void sw_fuzz_run (const SwRunSetup *setup);
/* Compiles a file; if that gives a machine, checks it, prints it and runs inputs that it takes. */
void sw_fuzz_compile (const char *path, const char *data, gsize size, SwCompileOptions options);
/* Each must have a message, and a place inside its source if it has one. */
void sw_fuzz_check_diagnostics (const GPtrArray *diagnostics);

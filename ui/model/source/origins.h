/* A compilation's machine, built again in the background with origins: the places in the source
 * that each edge came from. There is a build for each SwOriginMode. */
#pragma once

#include "engine/compile/compile.h"

typedef struct SwOrigins SwOrigins;

/* Calls ready (data) as each machine arrives. The limits must outlive it and its workers. */
SwOrigins *sw_origins_new (SwCompilation *compilation, const SwLimits *limits,
                           void (*ready) (gpointer data), gpointer data);
/* Ends the work that is left. */
void sw_origins_free (SwOrigins *self);

/* NULL until it is ready, or if it is past a limit. */
SwMachine *sw_origins_get (const SwOrigins *self, SwOriginMode mode);
gboolean sw_origins_is_busy (const SwOrigins *self);

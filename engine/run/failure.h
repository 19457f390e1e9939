/* Tells which steps show that the input was found wrong, even if the machine then recovers. */
#pragma once

#include "engine/run/step/step.h"

/* For each state, whether it serves to recover from an error: an error action jumps there, or its
 * entry point is named so, or only such states lead to it. The caller frees the array. */
gboolean *sw_find_recovery_states (const SwEffects *effects);

gboolean sw_step_shows_failure (const SwStep *step, const SwMachine *machine,
                                const gboolean *recovery_states);

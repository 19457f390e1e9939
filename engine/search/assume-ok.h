/* Assume the Checks Pass: answers for every choice that the host code and the user leave open.
 *
 * They accept the input, or else take it furthest before anything fails. To fail is to run an error
 * action, to jump to a machine that recovers from errors, to abort, to be rejected, or to leave the
 * machine early where another answer goes on. */
#pragma once

#include "engine/search/assumed.h"

/* The search goes through the input once. To try other answers it may take this many more steps,
 * and a few for each key that it has passed. */
#define SW_ASSUME_OK_STEPS 200000
#define SW_ASSUME_OK_STEPS_PER_KEY 8

/* The input must not be a pipe that is still open. Any thread may call it. NULL only if it was
 * cancelled. To flip an answer, add its flip to the setup's own answers and search again. */
SwAssumed *sw_assume_ok (const SwRunSetup *setup, GCancellable *cancellable);

/* As sw_run_new(), but first searches if the setup's answers ask for that. NULL if cancelled. */
SwRun *sw_run_new_assuming (const SwRunSetup *setup, GCancellable *cancellable);

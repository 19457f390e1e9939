/* Answers choices from the lines of `p cs` that the user's own program printed. */
#pragma once

#include "engine/run/run.h"

/* Each line is a position that the real run passed through, in order; it need not list them all.
 * Returns a transcript for the same setup, or fails with the first line that no run agrees with.
 * The setup's input must not be a stream. */
SwTranscript *sw_log_solve (SwSource *log, const SwRunSetup *setup, GCancellable *cancellable,
                            GError **error);
/* For a transcript from a log: a warning if other actions would fit the log too, or NULL. The
 * caller frees it. */
char *sw_log_dup_notice (const SwTranscript *transcript);

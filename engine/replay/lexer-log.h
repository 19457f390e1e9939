/* Answers a lexer's choices from what a scanner prints that was built with `flex -d`. */
#pragma once

#include "engine/run/run.h"

/* As sw_log_solve(), which calls it for a lexer. */
SwTranscript *sw_lexer_log_solve (SwSource *log, const SwRunSetup *setup, GCancellable *cancellable,
                                  GError **error);

/* A step in the words that a screen reader says. */
#pragma once

#include "ui/model/run/runner.h"

/* "p 5, h, state 1 to state 1", then any actions and the verdict. The caller frees it. */
char *sw_dup_narration (SwRunner *runner, SwCursor *cursor);

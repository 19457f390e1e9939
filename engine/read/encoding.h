/* The check of every reader whose files must be UTF-8. */
#pragma once

#include "engine/base/diagnostic.h"

/* Whether a part of a source is UTF-8 text, with no NUL. If not, it adds the error. */
gboolean sw_check_encoding (SwSpan span, GPtrArray *diagnostics);

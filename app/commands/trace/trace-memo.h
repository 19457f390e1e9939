/* A cache of the pieces of text that a long trace prints again and again. Formatting each of them
 * anew makes a trace two to four times as slow. */
#pragma once

#include "engine/run/step/step.h"

typedef struct SwTraceMemo SwTraceMemo;

SwTraceMemo *sw_trace_memo_new (void);
void sw_trace_memo_free (SwTraceMemo *memo);

/* The text for a step's key and states, in one of two variants, or for an event. If it is empty,
 * the caller fills it. The memo owns it, and may reuse it at the next call. */
GString *sw_trace_memo_get_step (SwTraceMemo *memo, const SwStep *step, gboolean variant);
GString *sw_trace_memo_get_event (SwTraceMemo *memo, SwEventKind kind, guint32 index, gint64 value);

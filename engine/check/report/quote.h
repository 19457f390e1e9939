/* How a finding's sentence quotes source, input and actions. */
#pragma once

#include "engine/machine/machine.h"

/* Owns every string that it gives. */
typedef struct
{
  const SwMachine *machine;
  GStringChunk *strings;
} SwQuoter;

/* `count?`: the source on one line, shortened. */
const char *sw_quote_span (SwQuoter quoter, SwSpan span);
/* `count?` (8:5) */
const char *sw_quote_place (SwQuoter quoter, SwSpan span);
/* “door open”: the name of a state, an event or a guard. */
const char *sw_quote_name (SwQuoter quoter, const char *name);
/* “1x” */
const char *sw_quote_keys (SwQuoter quoter, const SwKey *keys, guint length);
/* `emit`, or `{ n++; }` */
const char *sw_quote_action (SwQuoter quoter, guint32 action);

/* Finds the characters that a table's condition matches. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/host.h"

typedef struct
{
  const char *pattern;
  const SwRange *ranges; /* sorted code points that neither overlap nor touch */
  guint32 n_ranges;
} SwTableCondition;

/* Remembers each condition that it has read. The results belong to the arena. */
typedef struct SwTableConditions SwTableConditions;

SwTableConditions *sw_conditions_new (SwArena *arena);
void sw_conditions_free (SwTableConditions *conditions);

/* The characters c for which Python's re.fullmatch (pattern, c) succeeds. */
const SwTableCondition *sw_conditions_read (SwTableConditions *conditions, const char *pattern,
                                            GError **error);

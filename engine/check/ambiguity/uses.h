/* What the actions along a reading do with the variables that another action writes. */
#pragma once

#include "engine/check/nfa/threads.h"

typedef enum
{
  SW_USE_NONE,
  SW_USE_READS,
  SW_USE_ASKS, /* it may read one, after a test of its own of whether it is due */
  SW_USE_WRITES,
} SwUse;

/* What an action does with the variables that the action writer writes. */
SwUse sw_action_find_use (SwChecker *checker, guint32 action, guint32 writer);
/* The first such use at the places [from, to) of a reading. */
SwUse sw_reading_find_use (const SwThreads *threads, const SwIndices *reading, guint32 from,
                           guint32 to, guint32 writer);
/* The last place before another that has one, or SW_NONE. */
guint32 sw_reading_find_last_use (const SwThreads *threads, const SwIndices *reading,
                                  guint32 before, guint32 writer);
/* Whether any other action reads one of them. */
gboolean sw_action_is_read (SwChecker *checker, guint32 writer);
/* Whether another action along a reading gives one of them a new value, without reading it. */
gboolean sw_reading_resets (const SwThreads *threads, const SwIndices *reading, guint32 writer);

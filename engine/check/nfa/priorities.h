/* Which of the moves on one key Ragel's priorities take away.
 *
 * Ragel merges transitions two at a time as it applies each operator, and a loser takes with it all
 * that it has been merged with. So the moves are merged here in that same order, for which each
 * thread remembers when it entered the sites around it. */
#pragma once

#include "engine/check/nfa/moves.h"

/* A move that a thread can make. */
typedef struct
{
  guint32 thread;
  guint32 move; /* SW_NONE once it is out */
} SwRival;

typedef struct SwReferee SwReferee;

SwReferee *sw_referee_new (SwMoves *moves);
void sw_referee_free (SwReferee *referee);

/* Says that a rival leads to a thread, by the key at an offset. The first way there is kept. */
void sw_referee_follow (SwReferee *referee, SwRival rival, guint32 thread, guint32 offset);
/* Takes out the losers among the rivals for the key at an offset. */
void sw_referee_settle (SwReferee *referee, SwRival *rivals, guint32 n_rivals, guint32 offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwReferee, sw_referee_free)

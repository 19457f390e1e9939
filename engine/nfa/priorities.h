/* Which of the NFA's edges on one key Ragel's priorities take away.
 *
 * Ragel merges transitions two at a time as it applies each operator, and a loser takes with it all
 * that it has been merged with. So the edges are merged here in that same order, for which each
 * item remembers when its reading entered the sites around it. An *item* is the caller's number
 * for a node that some input has led to. */
#pragma once

#include "engine/nfa/closure.h"

/* An edge that may be taken on the key. */
typedef struct
{
  guint32 item;
  guint32 path; /* from that item's node; SW_NONE once it is ruled out */
} SwNfaCandidate;

typedef struct SwPriorityResolver SwPriorityResolver;

SwPriorityResolver *sw_priority_resolver_new (SwNfaClosures *closures);
void sw_priority_resolver_free (SwPriorityResolver *resolver);

/* Rules out the losers among the candidates for the key at an offset of the input. */
void sw_priority_resolver_apply (SwPriorityResolver *resolver, SwNfaCandidate *candidates,
                                 guint32 n_candidates, guint32 offset);
/* Says that a candidate was taken there, and led to an item. An item keeps its first history. */
void sw_priority_resolver_follow (SwPriorityResolver *resolver, SwNfaCandidate candidate,
                                  guint32 item, guint32 offset);

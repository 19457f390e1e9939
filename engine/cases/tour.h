/* Plans walks through the graph of an exploration that between them pass the goals that are wanted.
 *
 * A walk goes down the tree of shortest inputs towards what is still wanted, takes whatever else it
 * can nearby, and ends by the shortest way. Each arc is looked at a fixed number of times, apart
 * from short detours, so planning takes time in proportion to the graph and the walks. */
#pragma once

#include "engine/search/explore-private.h"

typedef struct SwTour SwTour;

typedef enum
{
  SW_ROUND_BOLD,     /* as the next, but a walk goes on past arcs that are not exact */
  SW_ROUND_ACCEPTED, /* to the goals that an accepted input can pass */
  SW_ROUND_ANY,
} SwRound;

/* The reach must have a graph, and outlive the tour. */
SwTour *sw_tour_new (SwReach *reach);
void sw_tour_free (SwTour *tour);

/* Starts a round of walks to the goals for which is_wanted is set. */
void sw_tour_begin (SwTour *tour, const guint8 *is_wanted, SwRound round);
/* The round's next walk, or NULL. Where the graph is not exact, its real run may go another way.
 * It drops the store that were made since the round began, so no search may come between two. */
SwWitness *sw_tour_next (SwTour *tour);

/* Inputs that would be accepted but for one key, as SwWitness. Each fails on another set of keys.
 */
GPtrArray *sw_tour_list_near_misses (SwTour *tour, guint max);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwTour, sw_tour_free)

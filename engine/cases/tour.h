/* A transition tour: walks through the graph of a search that between them pass the wanted goals.
 *
 * A walk goes down the breadth-first tree towards what is still wanted, takes whatever else it can
 * nearby, and ends by a shortest path. Each edge is looked at a fixed number of times, apart from
 * short detours, so planning takes time in proportion to the graph and the walks. */
#pragma once

#include "engine/search/explore-private.h"

typedef struct SwTour SwTour;

typedef enum
{
  SW_ROUND_OPTIMISTIC, /* as the next, but a walk goes on past edges that are not exact */
  SW_ROUND_ACCEPTED,   /* to the goals that an accepted input can pass */
  SW_ROUND_ANY,        /* to all goals */
} SwTourRound;

/* The reach must have kept its graph, and outlive the tour. */
SwTour *sw_tour_new (SwReach *reach);
void sw_tour_free (SwTour *tour);

/* Starts a round of walks to the goals for which is_wanted is set. */
void sw_tour_begin (SwTour *tour, const guint8 *is_wanted, SwTourRound round);
/* The round's next walk, or NULL. Where the graph is not exact, its real run may go another way.
 * It frees the symbolic inputs made since the round began, so no search may run between two calls.
 */
SwWitness *sw_tour_next (SwTour *tour);

/* Inputs that would be accepted but for one key, as SwWitness. Each fails on other keys. */
GPtrArray *sw_tour_list_near_misses (SwTour *tour, guint max);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwTour, sw_tour_free)

/* Reachability: which goals the runs of a machine can reach, and the shortest readable input for
 * each.
 *
 * The search drives the stepper, so it follows calls, jumps, fhold, a scanner's rewinds and the end
 * of the file, and it tries each answer to a choice. One search answers any number of questions,
 * and its result may be moved to another thread. */
#pragma once

#include "engine/search/goals.h"
#include "engine/search/witness.h"

#include <gio/gio.h>

typedef struct SwReach SwReach;

/* All zeroes gives the defaults. */
typedef struct
{
  gboolean no_eof; /* as --no-eof */
  gboolean resume; /* as --resume */
  /* Steps to spend, beyond about one for each edge, on runs that meet a state again with another
   * call stack or other text to read again. The default takes some tens of milliseconds. */
  guint64 budget;
  GCancellable *cancellable;
  /* Reach only what the host code lets a run reach, as far as the budget can tell runs apart by
   * their variables. */
  gboolean follows_values;
  gboolean keeps_graph; /* for a tour; see explore-private.h */
} SwExploreOptions;

/* The budget of both coverage and suggestions, so that they agree on what can be reached. */
#define SW_THOROUGH_BUDGET 250000
/* That of a search that follows values, whose steps take far longer. */
#define SW_VALUES_BUDGET 20000

/* Keeps a reference on the effects. options may be NULL. Returns NULL only if cancelled. */
SwReach *sw_explore (SwEffects *effects, guint32 start, const SwExploreOptions *options);
void sw_reach_free (SwReach *reach);

/* The setup of its runs, without input and answers. It borrows the effects. */
SwRunSetup sw_reach_get_setup (const SwReach *reach);
gboolean sw_reach_has (const SwReach *reach, SwGoal goal, guint32 index);
/* The length of the shortest input that reaches a goal, or SW_NONE. */
guint32 sw_reach_get_distance (const SwReach *reach, SwGoal goal, guint32 index);
/* Whether what was not reached cannot be. If not, the budget ran out, or host code computes a
 * position that no search can know. */
gboolean sw_reach_is_complete (const SwReach *reach);

/* The shortest input that reaches a goal, or NULL if none was found. It is complete unless no
 * answers make the host code go that way. The caller frees it. */
SwWitness *sw_reach_dup_witness (const SwReach *reach, SwGoal goal, guint32 index);
/* The same without sw_witness_complete(), and so with no run. */
SwWitness *sw_reach_dup_draft (const SwReach *reach, SwGoal goal, guint32 index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwReach, sw_reach_free)

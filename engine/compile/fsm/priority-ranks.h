/* Priorities compete only if their names have the same rank. Where several ranks could decide
 * between two edges, the lowest does.
 *
 * The user's names have the first ranks. Each place that embeds one gets a name of its own with
 * that rank, since Ragel orders states by where their priorities were written. The operators :>,
 * :>>, <: and ** have implicit names, which take the next free rank each time they are built. */
#pragma once

#include "engine/base/vector.h"

typedef struct
{
  SwIndices by_name; /* SW_NONE for an implicit name that has not been built */
  guint32 next;
  guint32 n_user_ranks;
  guint32 generation;          /* counts the times that a name has changed its rank */
  GHashTable *embedding_names; /* from an SwEmbedding to its name */
} SwPriorityRanks;

static inline gboolean
sw_priority_is_implicit (const SwPriorityRanks *ranks, guint32 name)
{
  return ranks->by_name.items[name] >= ranks->n_user_ranks;
}

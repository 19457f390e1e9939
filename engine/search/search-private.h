/* What the files of the search share. */
#pragma once

#include "engine/base/interner.h"
#include "engine/run/step/answer-enumerator.h"
#include "engine/search/liveness.h"
#include "engine/search/search.h"

typedef struct
{
  SwEffects *effects;
  SwStepper *stepper;
  const guint32 *questions;
  SwLive *live;
  guint max_rewind;
} SwSearchSideState;

/* Enumerates the answers with which one step can be taken. */
typedef struct
{
  SwSearch *search;
  guint side;
  gint64 p; /* in the action that is asking */
  SwAnswerEnumerator enumerator;
  guint n_tries;
  SwSearchNode *node; /* of this try; its input gets the answers */
  gboolean needs_pe;
  gboolean has_read_text; /* a lexer took the key that stands for a set for the key itself */
} SwSearchTries;

/* A node that waits for the next position of the input. */
typedef struct
{
  SwSearchNode node;
  guint32 number;
  gboolean is_extra; /* it is not the first of its bucket */
} SwQueuedNode;

typedef struct
{
  guint32 first; /* a node's number */
  guint32 count;
} SwSearchBucket;

/* A node on the depth-first path from the last new position to the present step. */
typedef struct
{
  guint32 number;
  const SwConfig *configs; /* borrowed from the node */
} SwPathNode;

typedef SW_VECTOR (SwQueuedNode) SwSearchQueue;

struct SwSearch
{
  SwSearchSideState sides[SW_MAX_SIDES];
  guint n_sides;
  gboolean no_eof;
  gboolean resume;
  gboolean follows_values;
  SwSymbolicStore store;

  /* Of the present sw_search_run(). */
  const SwSearchVisitor *visitor;
  gpointer data;
  SwSearchEffort effort;
  SwSearchOutcome outcome;
  gboolean is_stopped;
  guint64 n_steps;
  guint64 n_extra_steps;
  SwInterner exact_signatures;
  SwIndices numbers; /* by exact signature: its node, or SW_NONE if that was not expanded */
  SwInterner abstract_signatures;
  SW_VECTOR (SwSearchBucket) buckets;
  guint32 n_nodes;
  SwSearchQueue next; /* the nodes whose input is one longer than that of the present level */
  SW_VECTOR (SwPathNode) path;
  SwIndices words;
  SwIndices recent; /* these two hold answers while an exact signature is written */
  SwIndices unshared;
};

/* Notes that some run on an input of this length or more is left out. */
static inline void
sw_search_note_gap (SwSearch *search, guint32 length)
{
  search->outcome.first_gap = MIN (search->outcome.first_gap, length);
}

/* Whether every side's run has stopped by this node. */
static inline gboolean
sw_search_has_stopped (const SwSearch *search, const SwSearchNode *node)
{
  for (guint side = 0; side < search->n_sides; side++)
    if (node->configs[side].stop == SW_STOP_NONE)
      return FALSE;
  return TRUE;
}

/* search-signatures.c. Each leaves its signature in search->words, and returns the number of that.
 * The first also raises the node's floor. */
guint32 sw_search_intern_exact_signature (SwSearch *search, SwSearchNode *node);
guint32 sw_search_intern_abstract_signature (SwSearch *search, const SwSearchNode *node);

/* search-answers.c */
gboolean sw_search_tries_answer (guint32 choice, const SwConfig *config, gint64 *value,
                                 gpointer data);
/* Moves on to the next answers. FALSE once all were tried. */
gboolean sw_search_tries_advance (SwSearchTries *tries);

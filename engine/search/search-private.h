/* What the files of the search share. */
#pragma once

#include "engine/base/interner.h"
#include "engine/run/step/odometer.h"
#include "engine/search/liveness.h"
#include "engine/search/search.h"

typedef struct
{
  SwEffects *effects;
  SwStepper *stepper;
  const guint32 *questions;
  SwLive *live;
  guint lookback;
  const SwEffect **askers; /* for each choice, the statement that asks it, or NULL */
} SwSide;

/* The tries at one step. */
typedef struct
{
  SwSearch *search;
  guint side;
  gint64 p; /* in the action that is asking */
  SwOdometer odometer;
  guint n_tries;
  SwSearchNode *node; /* of this try; its input gets the answers */
  gboolean needs_pe;
} SwTries;

/* A node that waits for the next key. */
typedef struct
{
  SwSearchNode node;
  guint32 number;
  gboolean is_extra;
} SwWaiting;

typedef struct
{
  guint32 first; /* a node's number */
  guint32 count;
} SwKind;

/* A node on the way from the last new key to the present step. */
typedef struct
{
  guint32 number;
  const SwConfig *configs; /* borrowed from the node */
} SwWaypoint;

typedef SW_VECTOR (SwWaiting) SwQueue;

struct SwSearch
{
  SwSide sides[SW_MAX_SIDES];
  guint n_sides;
  gboolean no_eof;
  gboolean resume;
  SwSymbolicStore store;

  /* Of the present run. */
  const SwSearchVisitor *visitor;
  gpointer data;
  SwSearchEffort effort;
  SwSearchOutcome outcome;
  gboolean is_stopped;
  guint64 n_steps;
  guint64 n_extra_steps;
  SwInterner identities;
  SwIndices numbers; /* for each identity, its node, or SW_NONE if that was not followed */
  SwInterner likenesses;
  SW_VECTOR (SwKind) kinds;
  guint32 n_nodes;
  SwQueue next; /* the nodes whose input is one longer than that of those in hand */
  SW_VECTOR (SwWaypoint) way;
  SwIndices words;
  SwIndices recent; /* these two hold answers while an identity is written */
  SwIndices unshared;
};

/* Some run on an input of this length or more is not followed. */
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

/* search-identity.c. Each fills search->words. The first also raises the node's floor. */
void sw_search_write_identity (SwSearch *search, SwSearchNode *node);
void sw_search_write_likeness (SwSearch *search, const SwSearchNode *node);

/* search-answers.c */
const SwEffect **sw_list_askers (const SwEffects *effects);
gboolean sw_tries_answer (guint32 choice, const SwConfig *config, gint64 *value, gpointer data);
/* Moves on to the next answers. FALSE once all were tried. */
gboolean sw_tries_advance (SwTries *tries);

/* The ways from a node of a network to the next key, or to the end. */
#pragma once

#include "engine/check/nfa/network.h"

typedef enum
{
  SW_MOVE_HAS_ACTION = 1 << 0,
  SW_MOVE_HAS_CONDITION = 1 << 1,
  SW_MOVE_TERMINATES = 1 << 2,
  SW_MOVE_JUMPS = 1 << 3,
  SW_MOVE_HAS_PRIORITY = 1 << 4,
} SwMoveTraits;

/* One node on a way, after the one at parent. */
typedef struct
{
  guint32 node;
  guint32 parent; /* or SW_NONE */
} SwRouteCell;

typedef struct
{
  guint32 node;       /* that reads the key, or accepts */
  guint32 next;       /* after the key: see sw_moves_skip() */
  guint32 route;      /* the cell of node */
  guint32 extent;     /* the deepest site that holds all of its way */
  guint32 tags;       /* a list of all on the way, ascending */
  guint32 priorities; /* a list of just the priorities among them; 0 is the empty list */
  guint32 traits;
} SwMove;

/* Moves are worked out when they are first asked for. */
typedef struct
{
  SwNetwork *network;
  SW_VECTOR (SwMove) moves;
  SW_VECTOR (SwRouteCell) routes;
  SwInterner lists;

  /*< private >*/
  guint32 *firsts; /* by node: its first move plus one, and how many it has */
  guint32 *counts;
  guint32 *visits; /* by node: its latest visit plus one, while moves are being found */
  SwIndices words;
} SwMoves;

void sw_moves_init (SwMoves *moves, SwNetwork *network);
void sw_moves_clear (SwMoves *moves);

/* The first move from a node; the others follow it, in source order. */
guint32 sw_moves_from (SwMoves *moves, guint32 node, guint32 *count);
/* The first node from this one on that does more than leave a site; the sink if there is none. */
guint32 sw_moves_skip (const SwMoves *moves, guint32 node);
/* A move's tag number index, or NULL after the last. */
const SwTag *sw_move_get_tag (const SwMoves *moves, const SwMove *move, guint32 index);
/* The tag by which a move runs an action, or NULL. */
const SwTag *sw_move_find_action (const SwMoves *moves, const SwMove *move, guint32 action);
/* Whether a move's conditions agree with the outcome of one of the machine's sets. */
gboolean sw_move_is_allowed (const SwMoves *moves, const SwMove *move, guint32 conditions,
                             guint32 outcome);

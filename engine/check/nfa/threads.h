/* All readings of all inputs at once: the subset construction over a network, with nothing
 * forgotten and the real machine stepped beside it.
 *
 * A front is where some input has led: a state of the machine, and a thread for each node that a
 * reading has got to. A turn leads on from a front by one key, and has a hop for each reading that
 * survives it. The same input leads to all threads of a front, so two hops of one turn into one
 * thread are two readings of one input. */
#pragma once

#include "engine/check/nfa/moves.h"

/* In place of the thread that a hop leads to. */
#define SW_HOP_DONE (SW_NONE - 1) /* the reading is accepted, or it jumps away */
#define SW_HOP_LOST SW_NONE       /* another one is */

typedef struct
{
  guint32 state; /* SW_NONE once a scanner has ended its token, or the machine has failed */
  guint32 first_thread;
  guint32 n_threads;
  guint32 first_turn;
  guint32 n_turns;
  guint32 way;        /* the last turn of the best input that leads here; SW_NONE for a root */
  guint32 cost;       /* of that input: its length, and more for each detour */
  guint32 winner;     /* in a scanner, the pattern that wins if the token ends here; else 0 */
  gboolean has_match; /* in a scanner, a shorter token could have ended before */
} SwFront;

typedef enum
{
  SW_TURN_KEY,
  SW_TURN_DETOUR, /* after the key the machine calls, moves p or stops before it goes on */
  SW_TURN_JUMP,   /* after the key it goes elsewhere */
  SW_TURN_END,    /* the input, or the token, ends */
} SwTurnKind;

typedef struct
{
  SwTurnKind kind;
  guint32 source;
  guint32 target; /* or SW_NONE */
  guint32 edge;   /* of the machine, or SW_NONE */
  guint32 class;  /* the most readable of the classes of keys that take it */
  guint32 n_classes;
  guint32 outcome; /* of the state's conditions for that key */
  guint32 first_hop;
  guint32 n_hops;
  gboolean is_partial; /* it leads to only some threads of its target, and so is no way there */
} SwTurn;

typedef struct
{
  guint32 from;
  guint32 to;
  guint32 move;
  guint32 turn;
} SwHop;

typedef struct
{
  guint32 node;
  guint32 front;
  guint32 way_in;  /* a hop of its front's way, or SW_NONE */
  guint32 way_out; /* the first hop of the best way to be done; SW_NONE if there is none */
  guint32 cost;    /* of that way */
} SwThread;

typedef struct
{
  SwNetwork *network;
  SwChecker *checker;
  SwMoves moves;
  gboolean is_scanner;
  /* Follow the readings and the machine even where one of them fails, to see where they differ. */
  gboolean follows_both;
  gboolean has_all_roots;  /* every entry point into the instance was found in the network */
  guint32 first_unchecked; /* the length of the shortest input not followed, or SW_NONE */
  SW_VECTOR (SwFront) fronts;
  SW_VECTOR (SwTurn) turns;
  SW_VECTOR (SwHop) hops;
  SW_VECTOR (SwThread) threads;
  SwIndices roots; /* fronts; the first is the instance's start */
} SwThreads;

/* The network's key sets must have been classified. It stops when the network's budget runs out. */
SwThreads *sw_threads_new (SwNetwork *network, gboolean follows_both);
void sw_threads_free (SwThreads *threads);
/* Fills in the ways and their costs. For threads.c. */
void sw_threads_find_ways (SwThreads *threads);

/* What a turn adds to the cost of an input. */
static inline guint32
sw_turn_get_cost (const SwTurn *turn)
{
  return turn->kind == SW_TURN_DETOUR ? 1000 : turn->kind != SW_TURN_END;
}

static inline const SwMove *
sw_hop_get_move (const SwThreads *threads, guint32 hop)
{
  return &threads->moves.moves.items[threads->hops.items[hop].move];
}

static inline const SwNode *
sw_hop_get_node (const SwThreads *threads, guint32 hop)
{
  return &threads->network->nodes.items[sw_hop_get_move (threads, hop)->node];
}

static inline const SwTag *
sw_hop_find_action (const SwThreads *threads, guint32 hop, guint32 action)
{
  return sw_move_find_action (&threads->moves, sw_hop_get_move (threads, hop), action);
}

static inline const SwTurn *
sw_hop_get_turn (const SwThreads *threads, guint32 hop)
{
  return &threads->turns.items[threads->hops.items[hop].turn];
}

/* The cost of the best input whose reading takes a hop and is done; SW_NONE if there is none. */
static inline guint32
sw_hop_get_cost (const SwThreads *threads, guint32 hop)
{
  guint32 to = threads->hops.items[hop].to;
  const SwTurn *turn = sw_hop_get_turn (threads, hop);
  guint32 rest = to == SW_HOP_DONE   ? 0
                 : to == SW_HOP_LOST ? SW_NONE
                                     : threads->threads.items[to].cost;

  return rest == SW_NONE
             ? SW_NONE
             : threads->fronts.items[turn->source].cost + sw_turn_get_cost (turn) + rest;
}

static inline SwKey
sw_turn_get_key (const SwThreads *threads, const SwTurn *turn)
{
  return threads->network->facts->keys.samples.items[turn->class];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwThreads, sw_threads_free)

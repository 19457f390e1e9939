/* A deterministic machine under construction. */
#pragma once

#include "engine/compile/fsm/cargo.h"

typedef struct
{
  /* Keys above the alphabet stand for a key under one outcome of a set of conditions. */
  SwKey low;
  SwKey high;
  guint32 target; /* SW_NONE for the error state */
  guint32 cargo;
} SwArc;

typedef SW_VECTOR (SwArc) SwArcs;

enum
{
  SW_NODE_FINAL = 1,
  /* While an operator works: final in its left or its right operand. */
  SW_NODE_LEFT = 2,
  SW_NODE_RIGHT = 4,
  /* Merged from a scanner's states once it was built, so it has their EOF actions but stops. */
  SW_NODE_NO_RESTART = 8,
};

/* Merging gives a state new arcs and leaves its old ones in place, so a copy of this struct keeps
 * the state as it was. No two states of a graph share arcs. */
typedef struct
{
  guint32 first; /* its arcs are consecutive, by key */
  guint32 n_arcs;
  guint32 cargo;
  guint16 flags;
  /* For a stepwise build. */
  guint8 is_stranded; /* it stays though nothing leads to it */
  guint8 debt; /* ways in that Ragel forgot as it dropped a label that named this state twice */
  guint32 turn;
  guint32 birth;
  guint32 changed; /* when it last got new arcs, on the clock of births */
} SwNode;

typedef struct
{
  guint32 name;
  guint32 state;
} SwGraphEntry;

/* What a graph may have, so that others are spared the search for it. */
enum
{
  SW_HAS_CONDITIONS = 1,
  SW_HAS_ERRORS = 2,
  SW_HAS_EPSILONS = 4,
  SW_HAS_PRIORITIES = 8,
  SW_HAS_SHARED_ACTIONS = 16, /* see shares.h, for the next too */
  SW_HAS_SHARED_PRIORITIES = 32,
};

/* It may hold states that cannot be reached, and arcs of no state, until it is trimmed. */
typedef struct
{
  SwStore *store;
  SW_VECTOR (SwNode) nodes;
  SwArcs arcs;
  SW_VECTOR (SwGraphEntry) entries; /* a name can have several */
  guint32 start;
  guint32 finals_from; /* no state below it is final */
  guint32 n_turns;
  guint32 features;
  guint32 n_share_changes; /* those of the store that it has followed */
  gboolean is_minimal;
  guint32 n_reached;  /* its states that can be reached, if it is minimal and this is not 0 */
  gsize trimmed_size; /* states and arcs after the last trim */
  gsize counted_bytes;
} SwGraph;

typedef SW_VECTOR (SwGraph *) SwGraphs;

/* With just a start state. */
SwGraph *sw_graph_new (SwStore *store, guint32 start_flags);
SwGraph *sw_graph_copy (const SwGraph *graph);
void sw_graph_free (SwGraph *graph);
/* Whether the build may go on, with the graph at its size and this many bytes more. */
gboolean sw_graph_check (SwGraph *graph, guint64 more_bytes);

static inline SwArc *
sw_graph_get_arcs (const SwGraph *graph, SwNode node)
{
  return graph->arcs.items + node.first;
}

static inline gboolean
sw_graph_is_final (const SwGraph *graph, guint32 state)
{
  return state != SW_NONE && (graph->nodes.items[state].flags & SW_NODE_FINAL) != 0;
}

/* Adds an arc, or extends the last one if that is at from or later and differs only in its keys. */
static inline void
sw_arcs_append (SwArcs *arcs, guint32 from, SwArc arc)
{
  SwArc *last = arcs->length > from ? &sw_vector_last (arcs) : NULL;

  if (last != NULL && last->target == arc.target && last->cargo == arc.cargo
      && last->high == arc.low - 1)
    last->high = arc.high;
  else
    sw_vector_push (arcs, arc);
}

/* Adds an arc to those of a state that begin at first. */
static inline void
sw_graph_append_arc (SwGraph *graph, guint32 first, SwArc arc)
{
  sw_arcs_append (&graph->arcs, graph->store->is_stepwise ? SW_NONE : first, arc);
}

guint32 sw_graph_add_node (SwGraph *graph, SwNode node);
/* Keeps a short list of entries by name, with those of one name in Ragel's order. */
void sw_graph_add_entry (SwGraph *graph, guint32 name, guint32 state);
/* Puts a long one in order too. */
void sw_graph_sort_entries (SwGraph *graph);
void sw_graph_set_node (SwGraph *graph, guint32 state, SwNode node);
/* Each returns the node with new arcs of its own: these, which must lie outside the graph, or a
 * copy of those that it has, as when Ragel merges it into an empty state. */
SwNode sw_graph_give_arcs (SwGraph *graph, SwNode node, const SwArc *arcs, guint32 n_arcs);
SwNode sw_graph_merge_into_new (SwGraph *graph, SwNode node);
/* Moves in the other's states and entries, frees it, and returns what was its start. */
guint32 sw_graph_absorb (SwGraph *graph, SwGraph *other);

/* Whether an arc leads to the start, perhaps one that trimming would drop. */
gboolean sw_graph_is_start_entered (const SwGraph *graph);
/* Also drops what the state would pass on when it is left. */
void sw_graph_unset_final (SwGraph *graph, guint32 state);
/* Adds a flag to every final state. */
void sw_graph_flag_finals (SwGraph *graph, guint32 flag);
/* Appends the states from one on that have a flag. */
void sw_graph_find_flagged (const SwGraph *graph, guint32 flag, guint32 from, SwIndices *states);

/* Gives the new list for one that is not empty. */
typedef void (*SwRewrite) (SwField field, SwList list, SwIndices *result, gconstpointer data);
/* Rewrites all lists of all arcs and states. */
void sw_graph_rewrite (SwGraph *graph, SwRewrite rewrite, gconstpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwGraph, sw_graph_free)

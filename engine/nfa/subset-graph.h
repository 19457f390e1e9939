/* All readings of all inputs at once: the subset construction over an NFA, in step with the
 * compiled DFA, and with the NFA's edges kept.
 *
 * A *subset* is where some input has led: a state of the DFA, and an *item* for each node of the
 * NFA that a reading of that input has got to. A *transition* leads on from a subset by one key,
 * and has an *edge* from item to item for each reading that survives that key. One input leads to
 * all items of a subset, so two edges of a transition into one item are two readings of one input.
 *
 * Conditions and priorities are applied, and no key is followed on which the DFA fails. */
#pragma once

#include "engine/nfa/closure.h"

/* In place of the item that an edge leads to. */
#define SW_NFA_DONE (SW_NONE - 1) /* the reading is accepted, or it jumps away */
#define SW_NFA_LOST SW_NONE       /* another reading is, or does */

typedef struct
{
  guint32 state; /* SW_NONE once a scanner has ended its token, or the DFA has failed */
  guint32 first_item;
  guint32 end_item;
  guint32 first_transition; /* this is its SW_SUBSET_END, if it has one */
  guint32 end_transition;
  guint32 in;         /* the last transition of the cheapest input to here; SW_NONE for a root */
  guint32 cost;       /* of that input, by sw_subset_transition_get_cost() */
  guint32 winner;     /* in a scanner, the pattern that wins if the token ends here; else 0 */
  gboolean has_match; /* in a scanner, a shorter token could have ended before */
} SwSubsetState;

typedef enum
{
  SW_SUBSET_KEY,
  SW_SUBSET_STEER, /* after the key, actions call a machine, move p or break; then it goes on */
  SW_SUBSET_JUMP,  /* after the key, actions jump away for good */
  SW_SUBSET_END,   /* no key: the input, or the token, ends */
} SwSubsetTransitionKind;

typedef struct
{
  SwKey key;         /* the most readable of those that take it */
  guint32 n_classes; /* of keys that take it */
  guint32 outcome;   /* of the DFA's conditions on that key */
  SwSubsetTransitionKind kind;
  guint32 source;
  guint32 target;     /* or SW_NONE */
  guint32 dfa_edge;   /* or SW_NONE */
  guint32 first_edge; /* its edges are in the order of the items that they leave */
  guint32 end_edge;
  /* Its target subsumes the subset that it really leads to, so it reaches only some items there. */
  gboolean is_partial;
} SwSubsetTransition;

typedef struct
{
  guint32 from;
  guint32 to; /* an item, SW_NFA_DONE or SW_NFA_LOST */
  guint32 path;
  guint32 transition;
} SwNfaEdge;

typedef struct
{
  guint32 node;
  guint32 subset;
  guint32 in;   /* an edge into it of its subset's `in`, or SW_NONE */
  guint32 out;  /* the first edge of the cheapest path to SW_NFA_DONE; SW_NONE if there is none */
  guint32 cost; /* of that path, or SW_NONE */
} SwNfaItem;

typedef struct
{
  const SwNfa *nfa;
  const SwMachine *machine;
  gint64 *budget; /* the context's */
  SwNfaClosures closures;
  gboolean is_scanner;
  gboolean has_all_roots;  /* each label that is an entry point was found in the NFA */
  guint32 first_unchecked; /* the length of the shortest input not followed, or SW_NONE */
  /* In breadth-first order. The roots come first: the instance's start, and then those labels. */
  SwSubsetState *subsets;
  SwSubsetTransition *transitions;
  SwNfaEdge *edges;
  SwNfaItem *items;
  guint32 n_roots;
  guint32 n_subsets;
  guint32 n_transitions;
  guint32 n_edges;
  guint32 n_items;
} SwSubsetGraph;

/* The context's key sets must have been classified. It stops when the budget runs out. With
 * keeps_failures it goes on where only one of the NFA and the DFA fails, to show where they differ;
 * it then starts at no label, takes no jump and subsumes no subset. */
SwSubsetGraph *sw_subset_graph_new (const SwNfa *nfa, gboolean keeps_failures);
void sw_subset_graph_free (SwSubsetGraph *graph);
/* The last step of sw_subset_graph_new(): fills in each `in`, `out` and `cost`. */
void sw_subset_graph_find_shortest_paths (SwSubsetGraph *graph);

/* An input costs its length, and much more where actions steer, which is harder to follow. */
static inline guint32
sw_subset_transition_get_cost (const SwSubsetTransition *transition)
{
  return transition->kind == SW_SUBSET_STEER ? 1000 : transition->kind != SW_SUBSET_END;
}

static inline const SwSubsetTransition *
sw_nfa_edge_get_transition (const SwSubsetGraph *graph, guint32 edge)
{
  return &graph->transitions[graph->edges[edge].transition];
}

static inline const SwNfaPath *
sw_nfa_edge_get_path (const SwSubsetGraph *graph, guint32 edge)
{
  return &graph->closures.paths.items[graph->edges[edge].path];
}

/* The node that reads its key, or accepts. */
static inline const SwNfaNode *
sw_nfa_edge_get_node (const SwSubsetGraph *graph, guint32 edge)
{
  return &graph->nfa->nodes.items[sw_nfa_edge_get_path (graph, edge)->node];
}

/* An edge's tags by their index from 0, and NULL after the last. */
static inline const SwNfaTag *
sw_nfa_edge_get_tag (const SwSubsetGraph *graph, guint32 edge, guint32 index)
{
  return sw_nfa_path_get_tag (&graph->closures, sw_nfa_edge_get_path (graph, edge), index);
}

/* The cost of the cheapest path on from an edge to SW_NFA_DONE; SW_NONE if there is none. */
static inline guint32
sw_nfa_edge_get_rest (const SwSubsetGraph *graph, guint32 edge)
{
  guint32 to = graph->edges[edge].to;

  return to < SW_NFA_DONE ? graph->items[to].cost : to == SW_NFA_DONE ? 0 : SW_NONE;
}

/* The cost of the cheapest whole reading through an edge; SW_NONE if there is none. */
static inline guint32
sw_nfa_edge_get_cost (const SwSubsetGraph *graph, guint32 edge)
{
  const SwSubsetTransition *transition = sw_nfa_edge_get_transition (graph, edge);
  guint32 rest = sw_nfa_edge_get_rest (graph, edge);

  if (rest == SW_NONE)
    return SW_NONE;
  return graph->subsets[transition->source].cost + sw_subset_transition_get_cost (transition)
         + rest;
}

/* The tag by which an edge runs an action, or NULL. */
const SwNfaTag *sw_nfa_edge_find_action (const SwSubsetGraph *graph, guint32 edge, guint32 action);
/* Whether its node could read this key. */
gboolean sw_nfa_edge_reads (const SwSubsetGraph *graph, guint32 edge, SwKey key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwSubsetGraph, sw_subset_graph_free)

/* Finds a distinguishing suffix: keys on which one item goes on to its end, and some rival items
 * all fail. It is a breadth-first search over pairs of an item and a set of rivals. */
#include "engine/check/ambiguity/overlap.h"

#define MAX_PAIRS 64

typedef struct
{
  const SwSubsetGraph *graph;
  SwInterner pairs;           /* the rivals, ascending, and then the item */
  SW_VECTOR (SwNfaCell) tree; /* by pair: the edge that led there, and the pair before */
  SwIndices rivals;           /* those of the pair at hand */
  SwIndices scratch;
} Search;

/* Steps the pair at hand along an edge of its item. In the first step, which has no parent, the
 * rivals are the edges that run the action. Returns whether no rival is left. */
static gboolean
step (Search *search, guint32 parent, guint32 edge, guint32 action)
{
  const SwSubsetGraph *graph = search->graph;
  const SwNfaEdge *edges = graph->edges;
  const SwSubsetTransition *transition = sw_nfa_edge_get_transition (graph, edge);
  SwIndices *pair = &search->scratch;
  guint32 next = 0;

  pair->length = 0;
  *graph->budget -= 4 + transition->end_edge - transition->first_edge;
  for (guint32 e = transition->first_edge; e < transition->end_edge; e++)
    {
      gboolean is_rival = parent == SW_NONE && sw_nfa_edge_find_action (graph, e, action) != NULL;

      /* Both the edges and the rivals are in the order of their items. */
      while (next < search->rivals.length && search->rivals.items[next] < edges[e].from)
        next++;
      is_rival |= next < search->rivals.length && search->rivals.items[next] == edges[e].from;
      if (is_rival && edges[e].to == edges[edge].to)
        return FALSE;
      if (is_rival && sw_nfa_edge_get_rest (graph, e) != SW_NONE
          && (pair->length == 0 || sw_vector_last (pair) != edges[e].to))
        sw_vector_push (pair, edges[e].to);
    }
  sw_indices_make_set (pair);
  sw_vector_push (pair, edges[edge].to);
  if (sw_interner_add (&search->pairs, pair->items, pair->length) < search->tree.length)
    return FALSE;
  sw_vector_push (&search->tree, (SwNfaCell){ edge, parent });
  return pair->length == 1;
}

static gboolean
expand (Search *search, guint32 pair)
{
  const SwSubsetGraph *graph = search->graph;
  guint32 length;
  const guint32 *words = sw_interner_get (&search->pairs, pair, &length);
  guint32 item = words[length - 1];
  const SwSubsetState *subset = &graph->subsets[graph->items[item].subset];

  search->rivals.length = 0;
  sw_indices_append (&search->rivals, words, length - 1);
  for (guint32 t = subset->first_transition; t < subset->end_transition; t++)
    {
      const SwSubsetTransition *transition = &graph->transitions[t];

      *graph->budget -= (transition->end_edge - transition->first_edge) / 4;
      for (guint32 e = transition->first_edge; e < transition->end_edge; e++)
        if (graph->edges[e].from == item && sw_nfa_edge_get_rest (graph, e) != SW_NONE
            && step (search, pair, e, SW_NONE))
          return TRUE;
    }
  return FALSE;
}

gboolean
sw_overlap_add_distinguishing_suffix (SwOverlap *overlap, guint32 action)
{
  const SwSubsetGraph *graph = overlap->graph;
  SwIndices *reading = &overlap->readings[1];
  Search search = { .graph = graph };
  gboolean is_found = step (&search, SW_NONE, sw_vector_last (reading), action);

  for (guint32 pair = 0;
       !is_found && pair < MIN (search.tree.length, MAX_PAIRS) && *graph->budget > 0; pair++)
    is_found = expand (&search, pair);
  for (guint32 pair = search.tree.length - 1; is_found && pair != 0;
       pair = search.tree.items[pair].next)
    {
      guint32 edge = search.tree.items[pair].value;

      sw_vector_insert (reading, overlap->focus + 1, &edge, 1);
      overlap->needs_input |= sw_nfa_edge_get_transition (graph, edge)->kind == SW_SUBSET_STEER;
    }
  if (is_found)
    sw_overlap_complete (overlap, 1);
  sw_interner_clear (&search.pairs);
  sw_vector_clear (&search.tree);
  sw_indices_clear (&search.rivals);
  sw_indices_clear (&search.scratch);
  return is_found;
}

#include "engine/cases/tour.h"

#include "engine/base/digraph.h"

#include <string.h>

/* A walk ends once it is longer than this, so that people can read it. A large machine gets longer
 * walks rather than thousands of them, and so does one whose goals lie far from its start. */
#define SHORT_WALK 40
#define WALKS_WANTED 100
#define MAX_EDGES_PER_KEY 16
/* Edges to look at in a search for goals nearby. */
#define MAX_DETOUR 256
/* Edges to look at, in a round, in searches for goals that are far off. */
#define ROUTING_BUDGET 4000000

/* What the tour knows of a node. A goal is *pending* until a walk of this round has passed it. */
typedef struct
{
  guint32 parent;      /* its edge in the breadth-first tree, or SW_NONE */
  guint32 cursor;      /* its edges before this one lead to no pending goal */
  guint32 n_pending;   /* goals on its own edges, and children that have any pending */
  guint32 detour;      /* the number of the last detour that came by */
  guint32 destination; /* where its route leads, or SW_NONE */
  gboolean can_accept;
} Node;

typedef struct
{
  SwSymbolicInput input;
  guint32 at; /* a node; SW_NONE if an edge did not fit the input */
  gboolean is_exact;
} Walk;

struct SwTour
{
  SwReach *reach;
  SwSymbolicStore *store;
  const SwSearchEdge *edges;
  guint32 n_edges;
  const guint32 *verdicts;
  Node *nodes;
  guint32 n_nodes;
  SwIndices by_priority; /* the edges */
  SwDigraph forward;     /* its edge i is by_priority's item i */
  SwDigraph backward;
  SwDigraph exact_backward;
  /* Trees of backward searches. For each node, the first edge of a shortest path: */
  guint32 *exits;  /* to the end of a run */
  guint32 *routes; /* to a node with pending goals, when they were last found */
  guint32 n_detours;

  SwTourRound round;
  guint64 routing_budget;
  guint32 *goal_edges; /* for each pending goal, an edge that reaches it; else SW_NONE */
  guint32 n_positions; /* in the store when the round began */
};

static guint32
get_parent_node (const SwTour *tour, guint32 node)
{
  guint32 edge = tour->nodes[node].parent;

  return edge == SW_NONE ? SW_NONE : tour->edges[edge].from;
}

/* As in a heavy-light decomposition: for each node, the edge to a child that has most of its
 * subtree, if that is large; else SW_NONE. A parent is numbered before its children. */
static guint32 *
find_heavy_edges (const SwTour *tour)
{
  g_autofree guint32 *sizes = g_new0 (guint32, tour->n_nodes);
  guint32 *heavy = g_new (guint32, tour->n_nodes);

  memset (heavy, 0xff, tour->n_nodes * sizeof (guint32));
  for (guint32 i = tour->n_nodes; i-- > 1;)
    sizes[get_parent_node (tour, i)] += ++sizes[i];
  for (guint32 i = 1; i < tour->n_nodes; i++)
    if (sizes[i] > SHORT_WALK && sizes[i] > sizes[get_parent_node (tour, i)] / 2)
      heavy[get_parent_node (tour, i)] = tour->nodes[i].parent;
  return heavy;
}

/* Loops come first, and edges that end the walk last. A light edge comes before the heavy one: it
 * often rejoins the heavy path, and one walk can then take a light edge at every stage. */
static guint
get_priority (const SwTour *tour, const guint32 *heavy, guint32 index)
{
  const SwSearchEdge *edge = &tour->edges[index];

  if (!edge->is_exact || tour->verdicts[edge->to] != SW_NONE)
    return 3;
  return heavy[edge->from] == index ? 2 : edge->to != edge->from;
}

static void
build_graphs (SwTour *tour)
{
  g_autofree guint32 *heavy = NULL;

  tour->forward.n_nodes = tour->backward.n_nodes = tour->exact_backward.n_nodes = tour->n_nodes;
  for (guint32 i = 0; i < tour->n_nodes; i++)
    tour->nodes[i].parent = SW_NONE;
  for (guint32 i = 0; i < tour->n_edges; i++)
    {
      const SwSearchEdge *edge = &tour->edges[i];

      sw_digraph_add_edge (&tour->backward, edge->to, edge->from);
      sw_digraph_add_edge (&tour->exact_backward, edge->is_exact ? edge->to : SW_NONE, edge->from);
      if (edge->to != 0 && tour->nodes[edge->to].parent == SW_NONE)
        {
          g_assert (edge->from < edge->to);
          tour->nodes[edge->to].parent = i;
        }
    }
  heavy = find_heavy_edges (tour);
  for (guint priority = 0; priority <= 3; priority++)
    for (guint32 i = 0; i < tour->n_edges; i++)
      if (get_priority (tour, heavy, i) == priority)
        {
          sw_vector_push (&tour->by_priority, i);
          sw_digraph_add_edge (&tour->forward, tour->edges[i].from, tour->edges[i].to);
        }
}

/* An exit leads to acceptance by exact edges, or else by any; or else to any verdict. */
static void
find_exits (SwTour *tour)
{
  memset (tour->exits, 0xff, tour->n_nodes * sizeof (guint32));
  for (int can_accept = TRUE; can_accept >= FALSE; can_accept--)
    {
      g_auto (SwIndices) queue = { 0 };

      for (guint32 i = 0; i < tour->n_nodes; i++)
        if (tour->verdicts[i] != SW_NONE
            && (tour->verdicts[i] == SW_VERDICT_ACCEPTED) == can_accept)
          {
            tour->exits[i] = SW_DIGRAPH_ROOT;
            sw_vector_push (&queue, i);
          }
      sw_digraph_continue_search (&tour->exact_backward, tour->exits, &queue);
      sw_digraph_continue_search (&tour->backward, tour->exits, &queue);
      for (guint32 i = 0; i < queue.length; i++)
        tour->nodes[queue.items[i]].can_accept = can_accept;
    }
}

SwTour *
sw_tour_new (SwReach *reach)
{
  SwTour *tour = g_new0 (SwTour, 1);

  g_assert (reach->options.keeps_graph);
  tour->reach = reach;
  tour->store = sw_search_get_store (reach->search);
  tour->edges = reach->graph.edges.items;
  tour->n_edges = reach->graph.edges.length;
  tour->verdicts = reach->graph.verdicts.items;
  tour->n_nodes = reach->graph.verdicts.length;
  tour->nodes = g_new0 (Node, tour->n_nodes);
  tour->exits = g_new (guint32, tour->n_nodes);
  tour->routes = g_new (guint32, tour->n_nodes);
  tour->goal_edges = g_new (guint32, sw_goals_count_parts (&reach->goals));
  build_graphs (tour);
  find_exits (tour);
  return tour;
}

void
sw_tour_free (SwTour *tour)
{
  sw_digraph_clear (&tour->forward);
  sw_digraph_clear (&tour->backward);
  sw_digraph_clear (&tour->exact_backward);
  sw_vector_clear (&tour->by_priority);
  g_free (tour->nodes);
  g_free (tour->exits);
  g_free (tour->routes);
  g_free (tour->goal_edges);
  g_free (tour);
}

static const guint32 *
get_goals (const SwTour *tour, const SwSearchEdge *edge, guint32 *n)
{
  *n = 0;
  return edge->label == SW_NONE ? NULL
                                : sw_interner_get (&tour->reach->graph.labels, edge->label, n);
}

static gboolean
is_allowed (const SwTour *tour, const SwSearchEdge *edge)
{
  return tour->round == SW_ROUND_ANY || tour->nodes[edge->to].can_accept;
}

static gboolean
is_trusted (const SwTour *tour, const SwSearchEdge *edge)
{
  return edge->is_exact || tour->round == SW_ROUND_OPTIMISTIC;
}

void
sw_tour_begin (SwTour *tour, const guint8 *is_wanted, SwTourRound round)
{
  /* Every walk passes the start state, so it is never pending. */
  guint32 start = sw_goals_find (&tour->reach->goals, SW_GOAL_STATE, tour->reach->start);

  tour->round = round;
  tour->n_positions = tour->store->positions.length;
  tour->routing_budget = ROUTING_BUDGET + tour->n_edges;
  memset (tour->goal_edges, 0xff, sw_goals_count_parts (&tour->reach->goals) * sizeof (guint32));
  for (guint32 i = 0; i < tour->n_nodes; i++)
    {
      tour->nodes[i].cursor = tour->nodes[i].n_pending = tour->nodes[i].destination = 0;
      tour->routes[i] = SW_NONE;
    }

  for (guint32 i = 0; i < tour->n_edges; i++)
    {
      guint32 n;
      const guint32 *goals = get_goals (tour, &tour->edges[i], &n);

      for (guint32 j = 0; j < n && is_allowed (tour, &tour->edges[i]); j++)
        if (is_wanted[goals[j]] && goals[j] != start && tour->goal_edges[goals[j]] == SW_NONE)
          {
            guint32 node = tour->edges[i].from;

            tour->goal_edges[goals[j]] = i;
            while (node != SW_NONE && tour->nodes[node].n_pending++ == 0)
              node = get_parent_node (tour, node);
          }
    }
}

/* Marks an edge's goals as passed. Returns whether any was pending. */
static gboolean
pass_goals (SwTour *tour, const SwSearchEdge *edge)
{
  guint32 n;
  const guint32 *goals = get_goals (tour, edge, &n);
  gboolean has_passed = FALSE;

  for (guint32 i = 0; i < n; i++)
    if (tour->goal_edges[goals[i]] != SW_NONE)
      {
        guint32 node = tour->edges[tour->goal_edges[goals[i]]].from;

        tour->goal_edges[goals[i]] = SW_NONE;
        while (node != SW_NONE && --tour->nodes[node].n_pending == 0)
          node = get_parent_node (tour, node);
        has_passed = TRUE;
      }
  return has_passed;
}

static gboolean
is_useful (const SwTour *tour, guint32 index)
{
  const SwSearchEdge *edge = &tour->edges[index];
  guint32 n;
  const guint32 *goals = get_goals (tour, edge, &n);

  if (tour->nodes[edge->to].parent == index && tour->nodes[edge->to].n_pending > 0)
    return TRUE;
  for (guint32 i = 0; i < n; i++)
    if (tour->goal_edges[goals[i]] != SW_NONE)
      return is_allowed (tour, edge);
  return FALSE;
}

/* The first edge from a node that has a pending goal on it or below it, or SW_NONE. */
static guint32
find_useful_edge (SwTour *tour, guint32 node)
{
  SwList out = sw_digraph_get_out_edges (&tour->forward, node);

  for (guint32 *cursor = &tour->nodes[node].cursor; *cursor < out.length; ++*cursor)
    if (is_useful (tour, tour->by_priority.items[out.items[*cursor]]))
      return tour->by_priority.items[out.items[*cursor]];
  return SW_NONE;
}

/* A bounded breadth-first search for a node with a useful edge. Returns the first edge of the path
 * there, or SW_NONE. */
static guint32
find_detour (SwTour *tour, guint32 node)
{
  struct
  {
    guint32 node;
    guint32 first_edge;
  } queue[MAX_DETOUR + 1] = { { node, SW_NONE } };
  guint n = 1;
  guint n_seen = 0;

  tour->nodes[node].detour = ++tour->n_detours;
  for (guint i = 0; i < n; i++)
    {
      SwList out = sw_digraph_get_out_edges (&tour->forward, queue[i].node);

      for (guint32 j = 0; j < out.length && n_seen++ < MAX_DETOUR; j++)
        {
          guint32 index = tour->by_priority.items[out.items[j]];
          const SwSearchEdge *edge = &tour->edges[index];

          if (!is_trusted (tour, edge) || tour->nodes[edge->to].detour == tour->n_detours)
            continue;
          tour->nodes[edge->to].detour = tour->n_detours;
          queue[n].node = edge->to;
          queue[n].first_edge = i == 0 ? index : queue[i].first_edge;
          if (find_useful_edge (tour, edge->to) != SW_NONE)
            return queue[n].first_edge;
          n++;
        }
    }
  return SW_NONE;
}

/* Routes each node to the earliest node with pending goals that it can reach. Earlier nodes are
 * nearer the root, and so stay pending for longer. */
static void
find_routes (SwTour *tour)
{
  SwDigraph *graph = tour->round == SW_ROUND_OPTIMISTIC ? &tour->backward : &tour->exact_backward;
  g_auto (SwIndices) queue = { 0 };

  tour->routing_budget -= tour->n_edges;
  for (guint32 i = 0; i < tour->n_nodes; i++)
    tour->nodes[i].destination = tour->routes[i] = SW_NONE;
  for (guint32 node = 0; node < tour->n_nodes; node++)
    if (tour->routes[node] == SW_NONE && tour->nodes[node].n_pending > 0)
      {
        tour->routes[node] = SW_DIGRAPH_ROOT;
        queue.length = 0;
        sw_vector_push (&queue, node);
        sw_digraph_continue_search (graph, tour->routes, &queue);
        for (guint32 i = 0; i < queue.length; i++)
          tour->nodes[queue.items[i]].destination = node;
      }
}

/* The first edge of a path to pending goals, however far off, or SW_NONE. */
static guint32
find_route (SwTour *tour, guint32 node)
{
  guint32 destination = tour->nodes[node].destination;

  if (destination != SW_NONE
      && (tour->routes[node] >= SW_DIGRAPH_ROOT || tour->nodes[destination].n_pending == 0))
    {
      if (tour->routing_budget < tour->n_edges)
        return SW_NONE;
      find_routes (tour);
    }
  return tour->routes[node] < SW_DIGRAPH_ROOT ? tour->routes[node] : SW_NONE;
}

static void
add_answers (SwSymbolicStore *store, Walk *walk, const SwSearchEdge *edge)
{
  g_auto (SwIndices) given = { 0 };

  for (guint32 i = edge->new_answer; i != edge->old_answer; i = store->answers.items[i].before)
    sw_vector_push (&given, i);
  for (guint32 i = given.length; i-- > 0;)
    walk->input =
        sw_symbolic_input_add_answer (store, walk->input, store->answers.items[given.items[i]]);
}

/* Takes an edge, which narrows or extends the walk's input. */
static void
follow (SwTour *tour, Walk *walk, const SwSearchEdge *edge)
{
  SwSymbolicStore *store = tour->store;
  gboolean reads_new_key = edge->extends && edge->set != SW_NONE && edge->distance == 1;

  walk->at = SW_NONE;
  if (edge->extends)
    walk->input =
        sw_symbolic_input_extend (store, walk->input, reads_new_key ? edge->set : SW_ALL_SYMBOLS);
  if (edge->set != SW_NONE && !reads_new_key)
    {
      guint32 position = walk->input.length - edge->distance;
      guint32 set;

      if (edge->distance > walk->input.length)
        return;
      set = sw_symbols_intersect (store->sets, sw_symbolic_input_get (store, walk->input, position),
                                  edge->set);
      if (set == SW_NONE)
        return;
      walk->input = sw_symbolic_input_replace (store, walk->input, position, set);
    }
  add_answers (store, walk, edge);
  walk->at = edge->to;
  walk->is_exact &= is_trusted (tour, edge);
}

/* Follows the exits to the end of the run, and returns the walk's input. */
static SwWitness *
finish (SwTour *tour, Walk *walk, gboolean passes_goals)
{
  while (walk->at != SW_NONE && tour->exits[walk->at] < SW_DIGRAPH_ROOT)
    {
      const SwSearchEdge *edge = &tour->edges[tour->exits[walk->at]];

      if (passes_goals && walk->is_exact)
        pass_goals (tour, edge);
      follow (tour, walk, edge);
    }
  return sw_search_dup_witness (tour->reach->search, walk->input, 0);
}

SwWitness *
sw_tour_next (SwTour *tour)
{
  guint32 max_length = MAX (SHORT_WALK, tour->reach->effects->machine->n_edges / WALKS_WANTED);
  Walk walk = { SW_EMPTY_SYMBOLIC_INPUT, 0, TRUE };
  gboolean has_gained = FALSE;
  SwWitness *witness;

  if (tour->nodes[0].n_pending == 0)
    return NULL;
  tour->store->positions.length = tour->n_positions;
  for (guint32 n_edges = 0; walk.at != SW_NONE && walk.is_exact; n_edges++)
    {
      guint32 edge = find_useful_edge (tour, walk.at);
      guint32 length = MAX (walk.input.length, n_edges / MAX_EDGES_PER_KEY);

      if (!has_gained)
        max_length = MAX (max_length, 2 * length);
      else if (length >= max_length)
        break;
      if (edge == SW_NONE)
        edge = find_detour (tour, walk.at);
      if (edge == SW_NONE)
        edge = find_route (tour, walk.at);
      if (edge == SW_NONE)
        break;
      has_gained |= pass_goals (tour, &tour->edges[edge]);
      follow (tour, &walk, &tour->edges[edge]);
    }
  witness = finish (tour, &walk, TRUE);
  if (!has_gained)
    g_clear_pointer (&witness, sw_witness_free);
  return witness;
}

static Walk
walk_to (SwTour *tour, guint32 node)
{
  g_auto (SwIndices) path = { 0 };
  Walk walk = { SW_EMPTY_SYMBOLIC_INPUT, 0, TRUE };

  for (; node != 0; node = get_parent_node (tour, node))
    sw_vector_push (&path, tour->nodes[node].parent);
  for (guint32 i = path.length; i-- > 0;)
    follow (tour, &walk, &tour->edges[path.items[i]]);
  return walk;
}

/* The shortest accepted input through the edge's source, with the edge's key in its place. */
static SwWitness *
dup_near_miss (SwTour *tour, const SwSearchEdge *edge)
{
  Walk good = walk_to (tour, edge->from);
  Walk bad = good;
  g_autoptr (SwWitness) accepted = finish (tour, &good, FALSE);
  SwWitness *witness;

  follow (tour, &bad, edge);
  witness = finish (tour, &bad, FALSE);
  if (accepted->length > witness->length)
    {
      witness->keys = g_renew (SwKey, witness->keys, accepted->length);
      memcpy (witness->keys + witness->length, accepted->keys + witness->length,
              (accepted->length - witness->length) * sizeof (SwKey));
      witness->length = accepted->length;
    }
  return witness;
}

GPtrArray *
sw_tour_list_near_misses (SwTour *tour, guint max)
{
  GPtrArray *witnesses = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_witness_free);
  g_auto (SwInterner) sets = { 0 };
  g_auto (SwIndices) failures = { 0 };
  guint n;

  for (guint32 i = 0; i < tour->n_edges; i++)
    {
      const SwSearchEdge *edge = &tour->edges[i];

      if (edge->fails && tour->verdicts[edge->to] == SW_VERDICT_REJECTED
          && tour->nodes[edge->from].can_accept
          && sw_interner_add (&sets, &edge->set, 1) == failures.length)
        sw_vector_push (&failures, i);
    }
  n = MIN (max, failures.length);
  for (guint i = 0; i < n; i++)
    {
      guint32 edge = failures.items[(guint64) i * failures.length / n];

      g_ptr_array_add (witnesses, dup_near_miss (tour, &tour->edges[edge]));
    }
  return witnesses;
}

#include "engine/cases/tour.h"

#include <string.h>

/* A walk is wound up once it is longer than this, so that people can read it. A large machine gets
 * longer walks rather than thousands of them, and so does one whose goals lie far from its start.
 */
#define SHORT_WALK 40
#define WALKS_WANTED 100
#define MAX_ARCS_PER_KEY 16
/* Arcs to look at in search of more to do. */
#define MAX_DETOUR 256
#define GUIDE_BUDGET 4000000

typedef struct
{
  guint32 first_arc; /* in order; the next stop's is the end of this one's */
  guint32 cursor;    /* the arcs before this one lead to nothing that is wanted */
  guint32 parent;    /* the arc by which it was found, or SW_NONE */
  guint32 exit;      /* the first arc of its way to the end of a run, or SW_NONE */
  guint32 n_pending; /* wanted goals at its own arcs, and children with any pending */
  guint32 detour;    /* the number of the last detour that came by */
  guint32 aim;       /* the earliest node with any pending that it leads to, when last laid */
  guint32 guide;     /* the first arc of the way there */
  gboolean can_accept;
} Stop;

typedef struct
{
  SwSymbolicInput input;
  guint32 at; /* a node; SW_NONE if an arc did not fit */
  gboolean is_exact;
} Walk;

/* A walk that has only gone down the tree, and how many cells the store had then. */
typedef struct
{
  Walk walk;
  guint32 n_cells;
} Descent;

struct SwTour
{
  SwReach *reach;
  SwSymbolicStore *store;
  const SwSearchEdge *arcs;
  guint32 n_arcs;
  const guint32 *verdicts;
  Stop *stops; /* one for each node, and one more */
  guint32 n_stops;
  guint32 *order;    /* arcs, by their source */
  guint32 *first_in; /* the arcs into each node, as linked lists */
  guint32 *next_in;
  SwIndices queue;
  guint32 n_detours;

  SwRound round;
  guint64 guide_budget; /* arcs that laying guides may still look at */
  guint32 *goal_arcs;   /* for each goal that is wanted, an arc that reaches it; else SW_NONE */
  SW_VECTOR (Descent) descent; /* of the last walk, from the root down the tree */
};

/* For each node, the arc to the child that has most nodes below it, if that is most of them. A
 * parent is numbered before its children. */
static guint32 *
find_main_roads (const SwTour *tour)
{
  g_autofree guint32 *sizes = g_new0 (guint32, tour->n_stops);
  guint32 *roads = g_new (guint32, tour->n_stops);

  memset (roads, 0xff, tour->n_stops * sizeof (guint32));
  for (guint32 i = tour->n_stops; i-- > 1;)
    sizes[tour->arcs[tour->stops[i].parent].from] += ++sizes[i];
  for (guint32 i = 1; i < tour->n_stops; i++)
    {
      guint32 parent = tour->arcs[tour->stops[i].parent].from;

      if (sizes[i] > SHORT_WALK && sizes[i] > sizes[parent] / 2)
        roads[parent] = tour->stops[i].parent;
    }
  return roads;
}

/* A loop costs a walk nothing, and an arc that ends it costs most. A side road comes before the
 * main one, since it often joins that again, and one walk can then take a side road at every stage.
 */
static guint
get_priority (const SwTour *tour, const guint32 *main_roads, guint32 index)
{
  const SwSearchEdge *arc = &tour->arcs[index];

  if (!arc->is_exact || tour->verdicts[arc->to] != SW_NONE)
    return 3;
  return main_roads[arc->from] == index ? 2 : arc->to != arc->from;
}

static void
sort_arcs (SwTour *tour)
{
  g_autofree guint32 *main_roads = NULL;
  guint32 total = 0;

  for (guint32 i = 0; i < tour->n_arcs; i++)
    tour->stops[tour->arcs[i].from].cursor++;
  for (guint32 i = 0; i <= tour->n_stops; i++)
    {
      guint32 count = tour->stops[i].cursor;

      tour->stops[i] = (Stop){ total, total, .parent = SW_NONE, .exit = SW_NONE };
      total += count;
    }
  for (guint32 i = tour->n_arcs; i-- > 0;)
    if (tour->arcs[i].to != 0)
      tour->stops[tour->arcs[i].to].parent = i;
  main_roads = find_main_roads (tour);
  for (guint priority = 0; priority <= 3; priority++)
    for (guint32 i = 0; i < tour->n_arcs; i++)
      if (get_priority (tour, main_roads, i) == priority)
        tour->order[tour->stops[tour->arcs[i].from].cursor++] = i;

  memset (tour->first_in, 0xff, tour->n_stops * sizeof (guint32));
  for (guint32 i = tour->n_arcs; i-- > 0;)
    {
      tour->next_in[i] = tour->first_in[tour->arcs[i].to];
      tour->first_in[tour->arcs[i].to] = i;
    }
}

static void
spread_exits (SwTour *tour, gboolean only_exact, gboolean can_accept)
{
  for (guint32 i = 0; i < tour->queue.length; i++)
    for (guint32 j = tour->first_in[tour->queue.items[i]]; j != SW_NONE; j = tour->next_in[j])
      {
        const SwSearchEdge *arc = &tour->arcs[j];
        Stop *from = &tour->stops[arc->from];

        if (from->exit != SW_NONE || (only_exact && !arc->is_exact))
          continue;
        from->exit = j;
        from->can_accept = can_accept;
        sw_vector_push (&tour->queue, arc->from);
      }
}

/* To acceptance by exact arcs, or else by any; or else to any verdict. */
static void
find_exits (SwTour *tour)
{
  for (int can_accept = TRUE; can_accept >= FALSE; can_accept--)
    {
      tour->queue.length = 0;
      for (guint32 i = 0; i < tour->n_stops; i++)
        if (tour->verdicts[i] != SW_NONE
            && (tour->verdicts[i] == SW_VERDICT_ACCEPTED) == can_accept)
          {
            tour->stops[i].can_accept = can_accept;
            sw_vector_push (&tour->queue, i);
          }
      spread_exits (tour, TRUE, can_accept);
      spread_exits (tour, FALSE, can_accept);
    }
}

SwTour *
sw_tour_new (SwReach *reach)
{
  SwTour *tour = g_new0 (SwTour, 1);

  tour->reach = reach;
  tour->store = sw_search_get_store (reach->search);
  tour->arcs = reach->graph->arcs.items;
  tour->n_arcs = reach->graph->arcs.length;
  tour->verdicts = reach->graph->verdicts.items;
  tour->n_stops = reach->graph->verdicts.length;
  tour->stops = g_new0 (Stop, tour->n_stops + 1);
  tour->order = g_new (guint32, tour->n_arcs + 1);
  tour->first_in = g_new (guint32, tour->n_stops + 1);
  tour->next_in = g_new (guint32, tour->n_arcs + 1);
  tour->goal_arcs = g_new (guint32, sw_goals_count_parts (&reach->goals));
  sort_arcs (tour);
  find_exits (tour);
  return tour;
}

void
sw_tour_free (SwTour *tour)
{
  g_free (tour->stops);
  g_free (tour->order);
  g_free (tour->first_in);
  g_free (tour->next_in);
  sw_vector_clear (&tour->queue);
  sw_vector_clear (&tour->descent);
  g_free (tour->goal_arcs);
  g_free (tour);
}

static const guint32 *
get_goals (const SwTour *tour, const SwSearchEdge *arc, guint32 *n)
{
  *n = 0;
  return arc->label == SW_NONE ? NULL
                               : sw_interner_get (&tour->reach->graph->labels, arc->label, n);
}

static gboolean
is_allowed (const SwTour *tour, const SwSearchEdge *arc)
{
  return tour->round == SW_ROUND_ANY || tour->stops[arc->to].can_accept;
}

static gboolean
is_trusted (const SwTour *tour, const SwSearchEdge *arc)
{
  return arc->is_exact || tour->round == SW_ROUND_BOLD;
}

static guint32
get_parent_node (const SwTour *tour, guint32 node)
{
  guint32 arc = tour->stops[node].parent;

  return arc == SW_NONE ? SW_NONE : tour->arcs[arc].from;
}

void
sw_tour_begin (SwTour *tour, const guint8 *is_wanted, SwRound round)
{
  /* Every walk passes it, so none need go back there. */
  guint32 start = sw_goals_find (&tour->reach->goals, SW_GOAL_STATE, tour->reach->start);

  tour->round = round;
  tour->descent.length = 0;
  sw_vector_push (&tour->descent,
                  (Descent){ { SW_EMPTY_SYMBOLIC_INPUT, 0, TRUE }, tour->store->cells.length });
  tour->guide_budget = GUIDE_BUDGET + tour->n_arcs;
  memset (tour->goal_arcs, 0xff, sw_goals_count_parts (&tour->reach->goals) * sizeof (guint32));
  for (guint32 i = 0; i < tour->n_stops; i++)
    {
      tour->stops[i].cursor = tour->stops[i].first_arc;
      tour->stops[i].n_pending = 0;
      tour->stops[i].guide = SW_NONE;
      tour->stops[i].aim = 0;
    }

  for (guint32 i = 0; i < tour->n_arcs; i++)
    {
      guint32 n;
      const guint32 *goals = get_goals (tour, &tour->arcs[i], &n);

      for (guint32 j = 0; j < n && is_allowed (tour, &tour->arcs[i]); j++)
        if (is_wanted[goals[j]] && goals[j] != start && tour->goal_arcs[goals[j]] == SW_NONE)
          {
            guint32 node = tour->arcs[i].from;

            tour->goal_arcs[goals[j]] = i;
            while (node != SW_NONE && tour->stops[node].n_pending++ == 0)
              node = get_parent_node (tour, node);
          }
    }
}

/* Returns whether any of the arc's goals was still wanted. */
static gboolean
strike_goals (SwTour *tour, const SwSearchEdge *arc)
{
  guint32 n;
  const guint32 *goals = get_goals (tour, arc, &n);
  gboolean has_struck = FALSE;

  for (guint32 i = 0; i < n; i++)
    if (tour->goal_arcs[goals[i]] != SW_NONE)
      {
        guint32 node = tour->arcs[tour->goal_arcs[goals[i]]].from;

        tour->goal_arcs[goals[i]] = SW_NONE;
        while (node != SW_NONE && --tour->stops[node].n_pending == 0)
          node = get_parent_node (tour, node);
        has_struck = TRUE;
      }
  return has_struck;
}

static gboolean
is_useful (const SwTour *tour, guint32 index)
{
  const SwSearchEdge *arc = &tour->arcs[index];
  guint32 n;
  const guint32 *goals = get_goals (tour, arc, &n);

  if (tour->stops[arc->to].parent == index && tour->stops[arc->to].n_pending > 0)
    return TRUE;
  for (guint32 i = 0; i < n; i++)
    if (tour->goal_arcs[goals[i]] != SW_NONE)
      return is_allowed (tour, arc);
  return FALSE;
}

static guint32
find_useful_arc (SwTour *tour, guint32 node)
{
  Stop *stop = &tour->stops[node];

  for (; stop->cursor < stop[1].first_arc; stop->cursor++)
    if (is_useful (tour, tour->order[stop->cursor]))
      return tour->order[stop->cursor];
  return SW_NONE;
}

/* The first arc of the shortest way to a node with a useful arc, if there is one nearby. */
static guint32
find_detour (SwTour *tour, guint32 node)
{
  struct
  {
    guint32 node;
    guint32 first_arc;
  } queue[MAX_DETOUR + 1] = { { node, SW_NONE } };
  guint n = 1;
  guint n_seen = 0;

  tour->stops[node].detour = ++tour->n_detours;
  for (guint i = 0; i < n; i++)
    {
      const Stop *stop = &tour->stops[queue[i].node];

      for (guint32 j = stop->first_arc; j < stop[1].first_arc && n_seen++ < MAX_DETOUR; j++)
        {
          const SwSearchEdge *arc = &tour->arcs[tour->order[j]];

          if (!is_trusted (tour, arc) || tour->stops[arc->to].detour == tour->n_detours)
            continue;
          tour->stops[arc->to].detour = tour->n_detours;
          queue[n].node = arc->to;
          queue[n].first_arc = i == 0 ? tour->order[j] : queue[i].first_arc;
          if (find_useful_arc (tour, arc->to) != SW_NONE)
            return queue[n].first_arc;
          n++;
        }
    }
  return SW_NONE;
}

/* Earlier nodes are nearer the root, and so stay pending for longer. */
static void
lay_guides (SwTour *tour)
{
  tour->guide_budget -= tour->n_arcs;
  for (guint32 i = 0; i < tour->n_stops; i++)
    tour->stops[i].aim = tour->stops[i].guide = SW_NONE;
  for (guint32 aim = 0; aim < tour->n_stops; aim++)
    {
      if (tour->stops[aim].aim != SW_NONE || tour->stops[aim].n_pending == 0)
        continue;
      tour->stops[aim].aim = aim;
      tour->queue.length = 0;
      sw_vector_push (&tour->queue, aim);
      for (guint32 i = 0; i < tour->queue.length; i++)
        for (guint32 j = tour->first_in[tour->queue.items[i]]; j != SW_NONE; j = tour->next_in[j])
          {
            Stop *from = &tour->stops[tour->arcs[j].from];

            if (from->aim != SW_NONE || !is_trusted (tour, &tour->arcs[j]))
              continue;
            from->aim = aim;
            from->guide = j;
            sw_vector_push (&tour->queue, tour->arcs[j].from);
          }
    }
}

/* The first arc of a way to more work, however far off. */
static guint32
find_guide (SwTour *tour, guint32 node)
{
  const Stop *stop = &tour->stops[node];

  if (stop->aim != SW_NONE && (stop->guide == SW_NONE || tour->stops[stop->aim].n_pending == 0))
    {
      if (tour->guide_budget < tour->n_arcs)
        return SW_NONE;
      lay_guides (tour);
    }
  return stop->guide;
}

static SwSymbolicInput
add_answers (SwSymbolicStore *store, SwSymbolicInput input, const SwSearchEdge *arc)
{
  for (guint32 n_later = arc->n_answers; n_later-- > 0;)
    {
      guint32 answer = arc->answer;

      for (guint32 i = 0; i < n_later; i++)
        answer = store->answers.items[answer].before;
      input = sw_symbolic_input_add_answer (store, input, store->answers.items[answer]);
    }
  return input;
}

static void
follow (SwTour *tour, Walk *walk, const SwSearchEdge *arc)
{
  SwSymbolicStore *store = tour->store;
  gboolean reads_new_key = arc->extends && arc->set != SW_NONE && arc->distance == 1;

  walk->at = SW_NONE;
  if (arc->extends)
    walk->input =
        sw_symbolic_input_extend (store, walk->input, reads_new_key ? arc->set : SW_ALL_SYMBOLS);
  if (arc->set != SW_NONE && !reads_new_key)
    {
      guint32 position = walk->input.length - arc->distance;
      guint32 set;

      if (arc->distance > walk->input.length)
        return;
      set = sw_symbols_intersect (store->sets, sw_symbolic_input_get (store, walk->input, position),
                                  arc->set);
      if (set == SW_NONE)
        return;
      walk->input = sw_symbolic_input_replace (store, walk->input, position, set);
    }
  walk->input = add_answers (store, walk->input, arc);
  walk->at = arc->to;
  walk->is_exact &= is_trusted (tour, arc);
}

/* Takes the way out, and returns the walk's input. */
static SwWitness *
finish (SwTour *tour, Walk *walk, gboolean strikes)
{
  while (walk->at != SW_NONE && tour->stops[walk->at].exit != SW_NONE)
    {
      const SwSearchEdge *arc = &tour->arcs[tour->stops[walk->at].exit];

      if (strikes && walk->is_exact)
        strike_goals (tour, arc);
      follow (tour, walk, arc);
    }
  return sw_reach_concretize (tour->reach, walk->input);
}

/* Goes back to the lowest node of the last descent below which anything is still wanted. A walk
 * from the root would only come there again. */
static Walk
resume_descent (SwTour *tour)
{
  while (tour->descent.length > 1
         && tour->stops[sw_vector_last (&tour->descent).walk.at].n_pending == 0)
    tour->descent.length--;
  tour->store->cells.length = sw_vector_last (&tour->descent).n_cells;
  return sw_vector_last (&tour->descent).walk;
}

SwWitness *
sw_tour_next (SwTour *tour)
{
  guint32 max_length = MAX (SHORT_WALK, tour->reach->effects->machine->n_edges / WALKS_WANTED);
  Walk walk = resume_descent (tour);
  gboolean has_gained = FALSE;
  SwWitness *witness;

  if (tour->stops[0].n_pending == 0)
    return NULL;
  for (guint32 n_arcs = tour->descent.length - 1; walk.at != SW_NONE && walk.is_exact; n_arcs++)
    {
      guint32 arc = find_useful_arc (tour, walk.at);
      guint32 length = MAX (walk.input.length, n_arcs / MAX_ARCS_PER_KEY);
      gboolean descends = n_arcs + 1 == tour->descent.length && arc != SW_NONE
                          && tour->stops[tour->arcs[arc].to].parent == arc;

      if (!has_gained)
        max_length = MAX (max_length, 2 * length);
      else if (length >= max_length)
        break;
      if (arc == SW_NONE)
        arc = find_detour (tour, walk.at);
      if (arc == SW_NONE)
        arc = find_guide (tour, walk.at);
      if (arc == SW_NONE)
        break;
      has_gained |= strike_goals (tour, &tour->arcs[arc]);
      follow (tour, &walk, &tour->arcs[arc]);
      if (descends && walk.at != SW_NONE && walk.is_exact)
        sw_vector_push (&tour->descent, (Descent){ walk, tour->store->cells.length });
    }
  witness = finish (tour, &walk, TRUE);
  if (!has_gained)
    g_clear_pointer (&witness, sw_witness_free);
  return witness;
}

static Walk
walk_to (SwTour *tour, guint32 node)
{
  g_auto (SwIndices) way = { 0 };
  Walk walk = { SW_EMPTY_SYMBOLIC_INPUT, 0, TRUE };

  for (; node != 0; node = get_parent_node (tour, node))
    sw_vector_push (&way, tour->stops[node].parent);
  for (guint32 i = way.length; i-- > 0;)
    follow (tour, &walk, &tour->arcs[way.items[i]]);
  return walk;
}

/* The shortest accepted input through the arc's source, with the arc's key in its place. */
static SwWitness *
dup_near_miss (SwTour *tour, const SwSearchEdge *arc)
{
  Walk good = walk_to (tour, arc->from);
  Walk bad = good;
  g_autoptr (SwWitness) accepted = finish (tour, &good, FALSE);
  SwWitness *witness;

  follow (tour, &bad, arc);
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

  for (guint32 i = 0; i < tour->n_arcs; i++)
    {
      const SwSearchEdge *arc = &tour->arcs[i];

      if (arc->fails && tour->verdicts[arc->to] == SW_VERDICT_REJECTED
          && tour->stops[arc->from].can_accept
          && sw_interner_add (&sets, &arc->set, 1) == failures.length)
        sw_vector_push (&failures, i);
    }
  n = MIN (max, failures.length);
  for (guint i = 0; i < n; i++)
    {
      guint32 arc = failures.items[(guint64) i * failures.length / n];

      g_ptr_array_add (witnesses, dup_near_miss (tour, &tour->arcs[arc]));
    }
  return witnesses;
}

#include "ui/chart/states/choose.h"

/* The states that lead to the centre of a neighbourhood get this many of its edges. */
#define PREDECESSOR_EDGES (SW_NEIGHBOURHOOD_EDGES / 4 + 1)
/* One busy state never counts for more edges than this, so it always has neighbours. */
#define MAX_STATE_COST (SW_NEIGHBOURHOOD_EDGES / 8 + 1)

/* A breadth-first search over edges and jumps, which ends when its budget is spent. */
typedef struct
{
  const SwMachine *machine;
  const GArray *jumps;
  GArray *order;
  guint8 *is_chosen;
  guint head;    /* the next state of order to expand */
  gint64 budget; /* in edges */
} Search;

static Search
search_new (const SwMachine *machine, const GArray *jumps)
{
  return (Search){ .machine = machine,
                   .jumps = jumps,
                   .order = g_array_new (FALSE, FALSE, sizeof (guint32)),
                   .is_chosen = g_malloc0 (machine->n_states),
                   .budget = G_MAXINT64 };
}

static void
choose (Search *search, guint32 state)
{
  if (state == SW_NONE || state == search->machine->error || search->is_chosen[state]
      || search->budget <= 0)
    return;
  search->is_chosen[state] = TRUE;
  search->budget -= MIN (MAX (search->machine->states[state].n_edges, 1), MAX_STATE_COST);
  g_array_append_val (search->order, state);
}

static void
choose_successors (Search *search)
{
  const SwMachine *machine = search->machine;

  for (; search->head < search->order->len && search->budget > 0; search->head++)
    {
      guint32 state = g_array_index (search->order, guint32, search->head);
      guint end = sw_jumps_search (search->jumps, state + 1);

      for (guint32 i = 0; i < machine->states[state].n_edges; i++)
        choose (search, machine->edges[machine->states[state].first_edge + i].target);
      for (guint i = sw_jumps_search (search->jumps, state); i < end; i++)
        choose (search, g_array_index (search->jumps, SwJump, i).to);
    }
}

/* Walks back one layer at a time. A pass over all edges for each is cheaper than an index of them,
 * since the budget ends it after a few. */
static void
choose_predecessors (Search *search)
{
  const SwMachine *machine = search->machine;
  guint before = 0;

  while (search->budget > 0 && search->order->len > before)
    {
      g_autofree guint8 *is_target = g_memdup2 (search->is_chosen, machine->n_states);

      before = search->order->len;
      for (guint32 i = 0; i < machine->n_edges && search->budget > 0; i++)
        if (is_target[machine->edges[i].target])
          choose (search, machine->edges[i].source);
      for (guint i = 0; i < search->jumps->len; i++)
        {
          SwJump jump = g_array_index (search->jumps, SwJump, i);

          if (jump.to != SW_NONE && is_target[jump.to])
            choose (search, jump.from);
        }
    }
}

/* Returns a flag for each state. */
static guint8 *
find_neighbourhood (const SwMachine *machine, const GArray *jumps, guint32 center)
{
  Search search = search_new (machine, jumps);

  search.budget = PREDECESSOR_EDGES;
  choose (&search, center);
  search.budget = PREDECESSOR_EDGES;
  choose_predecessors (&search);

  /* What lies ahead of the centre comes before the other successors of its predecessors. */
  if (search.order->len > 0)
    g_array_set_size (search.order, 1);
  search.budget += SW_NEIGHBOURHOOD_EDGES - PREDECESSOR_EDGES;
  choose_successors (&search);
  for (guint32 i = 0; i < machine->n_states; i++)
    if (search.is_chosen[i])
      g_array_append_val (search.order, i);
  choose_successors (&search);
  choose_predecessors (&search);

  g_array_unref (search.order);
  return search.is_chosen;
}

static GArray *
order_all_states (const SwMachine *machine, const GArray *jumps, guint32 start)
{
  Search search = search_new (machine, jumps);

  choose (&search, start);
  choose_successors (&search);
  for (guint32 i = 0; i < machine->n_entries + machine->n_states; i++)
    {
      choose (&search, i < machine->n_entries ? machine->entries[i].state : i - machine->n_entries);
      choose_successors (&search);
    }
  g_free (search.is_chosen);
  return search.order;
}

GArray *
sw_choose_states (const SwMachine *machine, const GArray *jumps, const SwChartOptions *options)
{
  GArray *order = order_all_states (machine, jumps, options->start);

  g_autofree guint8 *is_chosen = NULL;
  guint kept = 0;

  if (options->around == SW_NONE
      || (machine->n_edges <= SW_NEIGHBOURHOOD_EDGES && order->len <= SW_NEIGHBOURHOOD_EDGES))
    return order;

  is_chosen = find_neighbourhood (
      machine, jumps, options->around == machine->error ? options->start : options->around);
  for (guint i = 0; i < order->len; i++)
    if (is_chosen[g_array_index (order, guint32, i)])
      g_array_index (order, guint32, kept++) = g_array_index (order, guint32, i);
  return g_array_set_size (order, kept);
}

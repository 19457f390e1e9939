/* Decides which column each state stands in, and which arrows are better drawn as stubs. */
#include "ui/chart/model.h"

/* A chart of up to this many arrows, and labels, draws every arrow in full. */
#define MAX_SPARSE_ARROWS 30
#define MAX_SPARSE_ROWS 50
/* A state that this many others lead to is a hub. */
#define HUB_ARROWS 7
/* In a dense chart, the eye loses an arrow that passes more ranks than this. */
#define MAX_SPAN 5
/* Arrows off the backbone are what crosses, and what costs Graphviz its time. They may pass this
 * many ranks in all, and one more for each state. */
#define SPARE_SPANS 40

/* The arrows, by the node that they leave. Nodes are known by their states. */
typedef struct
{
  SwScene *scene;
  GPtrArray *arrows;
  guint *first; /* for each state, an index in arrows */
  guint *end;
} Graph;

typedef enum
{
  UNSEEN,
  OPEN,
  DONE,
} Visit;

static gboolean
is_cut (const SwLink *link)
{
  return link->rows == NULL || link->kind != SW_LINK_ARROW;
}

static void
cut (SwScene *scene, SwLink *link)
{
  SwLink *stubs;

  if (link->rows->kind == SW_ROW_CHAIN)
    {
      link->kind = SW_LINK_STUBS;
      link->to = NULL;
      link->is_backward = FALSE;
      return;
    }
  stubs = sw_scene_get_stubs (scene, link->from);
  for (SwRow *row = link->rows, *next; row != NULL; row = next)
    {
      next = row->next;
      sw_link_add_row (stubs, row);
    }
  link->rows = NULL;
}

static guint
get_span (const SwLink *link)
{
  return link->is_backward ? link->from->rank - link->to->rank : link->to->rank - link->from->rank;
}

/* Nodes come nearest first, so the first arrow into a later node ends a shortest way to it. */
static void
find_backbone (Graph *graph)
{
  g_autofree guint8 *is_reached = g_malloc0 (graph->scene->machine->n_states);

  for (guint i = 0; i < graph->arrows->len; i++)
    {
      SwLink *link = graph->arrows->pdata[i];

      is_reached[link->from->state] = TRUE;
      link->is_backbone = !is_reached[link->to->state];
      is_reached[link->to->state] = TRUE;
    }
}

static void
cut_arrows_into_hubs (Graph *graph)
{
  g_autofree guint *n_arrows = g_new0 (guint, graph->scene->machine->n_states);

  for (guint i = 0; i < graph->arrows->len; i++)
    n_arrows[((SwLink *) graph->arrows->pdata[i])->to->state]++;
  for (guint i = 0; i < graph->arrows->len; i++)
    {
      SwLink *link = graph->arrows->pdata[i];

      if (n_arrows[link->to->state] >= HUB_ARROWS && !link->is_backbone)
        cut (graph->scene, link);
    }
}

/* Followed forwards, such an arrow would drag the start's own neighbours to the end of the chart.
 */
static void
cut_far_returns (Graph *graph)
{
  g_autofree guint *steps = g_new0 (guint, graph->scene->machine->n_states);

  for (guint i = 0; i < graph->arrows->len; i++)
    {
      SwLink *link = graph->arrows->pdata[i];

      if (is_cut (link))
        continue;
      if (link->is_backbone)
        steps[link->to->state] = steps[link->from->state] + 1;
      else if (steps[link->from->state] > steps[link->to->state] + MAX_SPAN)
        cut (graph->scene, link);
    }
}

/* A depth-first search: arrows that close a cycle point backward. Appends each node to finished
 * after all that it leads to. */
static void
orient_from (Graph *graph, SwNode *root, guint8 *visits, guint *next, GPtrArray *finished)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();

  visits[root->state] = OPEN;
  g_ptr_array_add (stack, root);
  while (stack->len > 0)
    {
      SwNode *node = stack->pdata[stack->len - 1];
      SwLink *link;

      if (next[node->state] == graph->end[node->state])
        {
          visits[node->state] = DONE;
          g_ptr_array_add (finished, g_ptr_array_steal_index (stack, stack->len - 1));
          continue;
        }
      link = graph->arrows->pdata[next[node->state]++];
      if (is_cut (link))
        continue;
      link->is_backward = visits[link->to->state] == OPEN;
      if (visits[link->to->state] == UNSEEN)
        {
          visits[link->to->state] = OPEN;
          g_ptr_array_add (stack, link->to);
        }
    }
}

/* A node that nothing leads to moves up to its nearest successor. */
static void
pull_source (Graph *graph, SwNode *node)
{
  guint rank = G_MAXUINT;

  for (guint i = graph->first[node->state]; i < graph->end[node->state]; i++)
    {
      SwLink *link = graph->arrows->pdata[i];

      if (!is_cut (link))
        rank = MIN (rank, link->to->rank - 1);
    }
  if (rank != G_MAXUINT)
    node->rank = rank;
}

/* Each node stands one rank after the last that leads to it. */
static void
assign_ranks (Graph *graph)
{
  const GPtrArray *nodes = graph->scene->nodes;
  guint32 n_states = graph->scene->machine->n_states;
  g_autofree guint8 *visits = g_malloc0 (n_states);
  g_autofree guint *next = g_memdup2 (graph->first, n_states * sizeof (guint));
  g_autoptr (GPtrArray) finished = g_ptr_array_new ();

  for (guint i = 0; i < nodes->len; i++)
    {
      SwNode *node = nodes->pdata[i];

      node->rank = 0;
      if (visits[node->state] == UNSEEN)
        orient_from (graph, node, visits, next, finished);
    }
  for (guint i = finished->len; i-- > 0;)
    {
      SwNode *node = finished->pdata[i];

      for (guint j = graph->first[node->state]; j < graph->end[node->state]; j++)
        {
          SwLink *link = graph->arrows->pdata[j];

          if (!is_cut (link) && !link->is_backward)
            link->to->rank = MAX (link->to->rank, node->rank + 1);
        }
    }
  for (guint i = 0; i < nodes->len; i++)
    if (((SwNode *) nodes->pdata[i])->rank == 0)
      pull_source (graph, nodes->pdata[i]);
}

/* The longest span that the chart can afford, off its backbone. */
static guint
find_affordable_span (Graph *graph)
{
  guint cost[MAX_SPAN + 1] = { 0 };
  guint budget = SPARE_SPANS + graph->scene->nodes->len;
  guint span;

  for (guint i = 0; i < graph->arrows->len; i++)
    {
      SwLink *link = graph->arrows->pdata[i];

      if (!is_cut (link) && get_span (link) <= MAX_SPAN)
        cost[get_span (link)] += get_span (link) - (link->is_backbone ? 1 : 0);
    }
  for (span = 1; span <= MAX_SPAN && cost[span] <= budget; span++)
    budget -= cost[span];
  return span - 1;
}

/* Each node keeps an arrow from the rank before it, so the chart holds together. */
static void
cut_long_arrows (Graph *graph)
{
  g_autofree guint8 *is_held = g_malloc0 (graph->scene->machine->n_states);
  guint max_span = find_affordable_span (graph);

  for (guint i = 0; i < graph->arrows->len; i++)
    {
      SwLink *link = graph->arrows->pdata[i];

      if (is_cut (link))
        continue;
      if (!link->is_backward && get_span (link) == 1 && !is_held[link->to->state])
        is_held[link->to->state] = TRUE;
      else if (get_span (link) > max_span)
        cut (graph->scene, link);
    }
}

/* The backbone is a tree. At each of its forks, the branches with most states are the trunk. */
static void
find_trunk (Graph *graph)
{
  guint32 n_states = graph->scene->machine->n_states;
  g_autofree guint *sizes = g_new0 (guint, n_states);
  g_autofree guint *largest = g_new0 (guint, n_states);

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = graph->arrows->len; i-- > 0;)
      {
        SwLink *link = graph->arrows->pdata[i];

        if (is_cut (link) || !link->is_backbone)
          continue;
        if (pass == 0)
          sizes[link->from->state] += sizes[link->to->state] + 1;
        largest[link->from->state] = MAX (largest[link->from->state], sizes[link->to->state]);
        link->is_trunk = sizes[link->to->state] == largest[link->from->state];
      }
}

static Graph
graph_new (SwScene *scene)
{
  guint32 n_states = scene->machine->n_states;
  Graph graph = { scene, g_ptr_array_new (), g_new0 (guint, n_states), g_new0 (guint, n_states) };

  for (guint i = 0; i < scene->links->len; i++)
    {
      SwLink *link = scene->links->pdata[i];

      if (link->kind != SW_LINK_ARROW)
        continue;
      if (graph.end[link->from->state] == 0)
        graph.first[link->from->state] = graph.arrows->len;
      g_ptr_array_add (graph.arrows, link);
      graph.end[link->from->state] = graph.arrows->len;
    }
  return graph;
}

/* Ranks the states by the arrows that are left, and frees the graph. */
static void
graph_finish (Graph *graph)
{
  GPtrArray *links = graph->scene->links;
  guint kept = 0;

  assign_ranks (graph);
  find_trunk (graph);
  for (guint i = 0; i < links->len; i++)
    if (((SwLink *) links->pdata[i])->rows != NULL)
      links->pdata[kept++] = links->pdata[i];
  g_ptr_array_set_size (links, (int) kept);
  g_ptr_array_unref (graph->arrows);
  g_free (graph->first);
  g_free (graph->end);
}

void
sw_scene_rank (SwScene *scene)
{
  Graph graph = graph_new (scene);
  guint n_rows = 0;

  for (guint i = 0; i < scene->links->len; i++)
    n_rows += ((SwLink *) scene->links->pdata[i])->n_rows;
  find_backbone (&graph);
  if (graph.arrows->len > MAX_SPARSE_ARROWS
      || (n_rows > MAX_SPARSE_ROWS && graph.arrows->len > HUB_ARROWS))
    {
      cut_arrows_into_hubs (&graph);
      cut_far_returns (&graph);
      assign_ranks (&graph);
      cut_long_arrows (&graph);
    }
  graph_finish (&graph);
}

void
sw_scene_break (SwScene *scene, const guint *groups)
{
  Graph graph = graph_new (scene);
  g_autofree guint8 *is_held = g_malloc0 (scene->machine->n_states);

  for (guint i = 0; i < graph.arrows->len; i++)
    {
      const SwLink *link = graph.arrows->pdata[i];

      if (!link->is_backward && groups[link->from->state] == groups[link->to->state])
        is_held[link->to->state] = TRUE;
    }
  for (guint i = 0; i < graph.arrows->len; i++)
    {
      SwLink *link = graph.arrows->pdata[i];

      if (groups[link->from->state] == groups[link->to->state])
        continue;
      if (!link->is_backward && !is_held[link->to->state])
        sw_scene_add_entry (scene, link->to, SW_ROW_SEQUEL, link->from->state);
      cut (scene, link);
    }
  graph_finish (&graph);
}

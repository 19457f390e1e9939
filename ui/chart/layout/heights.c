/* Finds the heights of boxes whose order is known: the least sum of weight × climb over all ties,
 * with no two boxes of a column overlapping. Graphviz has a pass for this, but its time grows with
 * the square of the chart.
 *
 * The problem is the dual of a least-cost circulation, which the network simplex method solves. An
 * arc that has room left says: y[head] <= y[tail] + cost. */
#include "engine/base/compare.h"
#include "ui/chart/layout/layout.h"

#include <math.h>

#define UNLIMITED (G_MAXINT32 / 2)

/* Arcs come in pairs: i ^ 1 is the reverse of i. */
typedef struct
{
  guint32 head;
  guint32 next; /* with the same tail, plus one */
  gint32 room;
  gint32 cost;
} Arc;

/* The vertices are the boxes, and after them the root of a tree of arcs that hold with equality. */
typedef struct
{
  guint32 parent;
  guint32 up;    /* the arc to the parent */
  guint32 first; /* arc from here, plus one */
  guint32 depth;
  guint32 stamp; /* y and depth are right if this is the network's */
  gint64 y;
} Vertex;

typedef struct
{
  Arc *arcs;
  Vertex *vertices;
  guint32 *path;
  guint32 n_arcs;
  guint32 root;
  guint32 stamp;
} Network;

static void
add_arcs (Network *net, guint32 tail, guint32 head, gint32 room, gint32 room_back, gint32 cost)
{
  net->arcs[net->n_arcs++] = (Arc){ head, net->vertices[tail].first, room, cost };
  net->vertices[tail].first = net->n_arcs;
  net->arcs[net->n_arcs++] = (Arc){ tail, net->vertices[head].first, room_back, -cost };
  net->vertices[head].first = net->n_arcs;
}

/* A pivot moves a whole subtree, so heights are worked out again only where they are asked for. */
static inline gint64
get_y (Network *net, guint32 vertex)
{
  guint32 length = 0;

  for (guint32 at = vertex; net->vertices[at].stamp != net->stamp; at = net->vertices[at].parent)
    net->path[length++] = at;
  while (length > 0)
    {
      Vertex *own = &net->vertices[net->path[--length]];

      own->y = net->vertices[own->parent].y - net->arcs[own->up].cost;
      own->depth = net->vertices[own->parent].depth + 1;
      own->stamp = net->stamp;
    }
  return net->vertices[vertex].y;
}

static void
push (Network *net, guint32 arc, gint32 amount)
{
  net->arcs[arc].room -= amount;
  net->arcs[arc ^ 1].room += amount;
}

/* Hangs a vertex from the head of an arc, and cuts last, one of its ancestors, from its parent. */
static void
rehang (Network *net, guint32 vertex, guint32 arc, guint32 last)
{
  for (;;)
    {
      Vertex old = net->vertices[vertex];

      net->vertices[vertex].parent = net->arcs[arc].head;
      net->vertices[vertex].up = arc;
      if (vertex == last)
        break;
      vertex = old.parent;
      arc = old.up ^ 1;
    }
  net->vertices[net->root].stamp = ++net->stamp;
}

/* Sends all that fits around the cycle that an arc closes in the tree. Of the arcs that this fills,
 * the last from the top of the cycle leaves the tree; that rule keeps the method from looping. */
static void
pivot (Network *net, guint32 arc)
{
  Vertex *vertices = net->vertices;
  guint32 ends[] = { net->arcs[arc ^ 1].head, net->arcs[arc].head };
  guint32 tops[] = { ends[0], ends[1] };
  gint32 amount = net->arcs[arc].room;
  guint32 leaving = net->root;
  guint leaving_side = 0;

  while (tops[0] != tops[1])
    {
      guint side = vertices[tops[0]].depth < vertices[tops[1]].depth;

      tops[side] = vertices[tops[side]].parent;
    }
  for (guint side = 0; side < 2; side++)
    for (guint32 at = ends[side]; at != tops[0]; at = vertices[at].parent)
      if (net->arcs[vertices[at].up ^ (1 - side)].room < amount + (gint32) side)
        {
          amount = net->arcs[vertices[at].up ^ (1 - side)].room;
          leaving = at;
          leaving_side = side;
        }

  push (net, arc, amount);
  for (guint side = 0; side < 2 && amount > 0; side++)
    for (guint32 at = ends[side]; at != tops[0]; at = vertices[at].parent)
      push (net, vertices[at].up ^ (1 - side), amount);
  if (leaving != net->root)
    rehang (net, ends[leaving_side], arc ^ leaving_side, leaving);
}

static inline gint64
get_slack (Network *net, guint32 arc)
{
  return get_y (net, net->arcs[arc ^ 1].head) + net->arcs[arc].cost
         - get_y (net, net->arcs[arc].head);
}

static void
optimise (Network *net)
{
  for (guint32 i = 0; i < net->root; i++)
    {
      net->arcs[net->n_arcs + 2 * i] = (Arc){ .head = net->root, .room = UNLIMITED };
      net->arcs[net->n_arcs + 2 * i + 1] = (Arc){ .head = i };
      net->vertices[i].parent = net->root;
      net->vertices[i].up = net->n_arcs + 2 * i;
    }
  net->vertices[net->root].stamp = net->stamp = 1;

  for (guint32 arc = 0, quiet = 0; quiet < net->n_arcs; arc = (arc + 1) % net->n_arcs, quiet++)
    if (net->arcs[arc].room > 0 && get_slack (net, arc) < 0)
      {
        pivot (net, arc);
        quiet = 0;
      }
}

/* Shortest paths from one box, by the slack of the arcs or of their reverses. */
static void
find_play (Network *net, guint is_up, guint32 anchor, gint64 *play, guint8 *is_queued)
{
  g_autoptr (GQueue) queue = g_queue_new ();

  play[anchor] = 0;
  g_queue_push_tail (queue, play + anchor);
  for (const gint64 *own; (own = g_queue_pop_head (queue)) != NULL;)
    {
      is_queued[own - play] = FALSE;
      for (guint32 i = net->vertices[own - play].first; i != 0; i = net->arcs[i - 1].next)
        {
          guint32 arc = (i - 1) ^ is_up;
          guint32 other = net->arcs[i - 1].head;
          gint64 slack = get_slack (net, arc);

          if (net->arcs[arc].room == 0 || *own + slack >= play[other])
            continue;
          play[other] = *own + slack;
          if (!is_queued[other])
            (slack == 0 ? g_queue_push_head : g_queue_push_tail) (queue, play + other);
          is_queued[other] = TRUE;
        }
    }
}

/* Many answers are equally good. With the first box of each piece held still, this finds how far
 * every other can go down, or up, in one of them, and adds half of that. So a state stands midway
 * in its fork. */
static void
add_half_of_play (Network *net, guint is_up, double *y)
{
  g_autofree gint64 *play = g_new (gint64, net->root);
  g_autofree guint8 *is_queued = g_malloc0 (net->root);

  for (guint32 i = 0; i < net->root; i++)
    play[i] = G_MAXINT64;
  for (guint32 i = 0; i < net->root; i++)
    {
      if (play[i] == G_MAXINT64)
        find_play (net, is_up, i, play, is_queued);
      y[i] += (double) play[i] / (is_up ? -2 : 2);
    }
}

static int
compare_boxes (gconstpointer first, gconstpointer second, gpointer data)
{
  const SwLayout *layout = data;
  const SwBox *boxes = (SwBox *) layout->boxes->data;
  guint32 a = *(const guint32 *) first;
  guint32 b = *(const guint32 *) second;

  if (boxes[a].column != boxes[b].column)
    return boxes[a].column < boxes[b].column ? -1 : 1;
  return SW_COMPARE (layout->order[a], layout->order[b]);
}

/* A box that leads nowhere crosses nothing wherever it stands among its siblings, so Graphviz puts
 * it anywhere. This makes it the last. */
static void
sink_dead_ends (const SwLayout *layout, guint32 *sorted)
{
  guint32 n = layout->boxes->len;
  g_autofree guint32 *parents =
      g_new0 (guint32, n); /* plus one; a number of its own if it has several */
  g_autofree guint32 *n_ties = g_new0 (guint32, n);

  for (guint i = 0; i < layout->ties->len; i++)
    {
      SwTie tie = g_array_index (layout->ties, SwTie, i);

      parents[tie.right] = parents[tie.right] == 0 ? tie.left + 1 : G_MAXUINT32 - tie.right;
      n_ties[tie.left]++;
    }
  for (guint32 i = 1; i < n; i++)
    {
      guint32 box = sorted[i - 1];

      if (n_ties[box] == 0 && n_ties[sorted[i]] > 0 && parents[box] == parents[sorted[i]]
          && parents[box] != 0)
        {
          sorted[i - 1] = sorted[i];
          sorted[i] = box;
        }
    }
}

static void
add_constraints (Network *net, SwLayout *layout)
{
  const SwBox *boxes = (SwBox *) layout->boxes->data;
  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < layout->boxes->len; i++)
    g_array_append_val (sorted, i);
  g_array_sort_with_data (sorted, compare_boxes, layout);
  sink_dead_ends (layout, (guint32 *) sorted->data);
  for (guint i = 1; i < sorted->len; i++)
    {
      guint32 upper = g_array_index (sorted, guint32, i - 1);
      guint32 lower = g_array_index (sorted, guint32, i);

      if (boxes[upper].column == boxes[lower].column)
        add_arcs (net, lower, upper, UNLIMITED, 0,
                  -(gint32) (boxes[upper].below + boxes[lower].above));
    }
  for (guint i = 0; i < layout->ties->len; i++)
    {
      SwTie tie = g_array_index (layout->ties, SwTie, i);

      add_arcs (net, tie.left, tie.right, (gint32) tie.weight, (gint32) tie.weight, 0);
    }
}

void
sw_layout_find_heights (SwLayout *layout)
{
  guint32 n = layout->boxes->len;
  g_autofree Arc *arcs = g_new (Arc, 4 * (gsize) n + 2 * (gsize) layout->ties->len);
  g_autofree Vertex *vertices = g_new0 (Vertex, n + 1);
  g_autofree guint32 *path = g_new (guint32, n);
  Network net = { .arcs = arcs, .vertices = vertices, .path = path, .root = n };

  if (n == 0)
    return;
  add_constraints (&net, layout);
  optimise (&net);

  layout->y = g_new (double, n);
  for (guint32 i = 0; i < n; i++)
    layout->y[i] = (double) get_y (&net, i);
  add_half_of_play (&net, 0, layout->y);
  add_half_of_play (&net, 1, layout->y);
  for (guint32 i = 0; i < n; i++)
    layout->y[i] = floor (layout->y[i]);
}

/* The one file that calls Graphviz. Programs that only use the child never link it. */
#include "engine/base/digraph.h"
#include "engine/base/union-find.h"
#include "ui/chart/layout/layout.h"

#include <glib/gi18n-lib.h>
#include <gvc.h>
#include <math.h>

#define MAX_BOXES_FOR_ALL_ROUNDS 2000

/* Graphviz keeps some lengths in 16 bits, so with a larger box than this a point is several pixels.
 */
#define MAX_POINTS 30000
#define PORT_WIDTH 2

extern gvplugin_library_t gvplugin_dot_layout_LTX_library;

/* Older releases take no const strings. */
static void
declare (Agraph_t *graph, int kind, const char *name, const char *value)
{
  agattr (graph, kind, (char *) name, (char *) value);
}

static void
set (void *object, const char *name, const char *value)
{
  agset (object, (char *) name, (char *) value);
}

static void
set_number (void *object, const char *name, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  set (object, name, g_ascii_formatd (text, sizeof text, "%.6g", value));
}

/* The graph runs downwards: its ranks are our columns, and its x is our y. */
static Agraph_t *
open_graph (void)
{
  Agraph_t *graph = agopen ((char *) "chart", Agdirected, NULL);

  /* It stops once the nodes have positions, and routes no edges. */
  declare (graph, AGRAPH, "phase", "3");
  /* In 2.42, the older way of ranking takes time in the square of the number of edges. */
  declare (graph, AGRAPH, "newrank", "true");
  declare (graph, AGRAPH, "nodesep", "0.02");
  declare (graph, AGNODE, "shape", "box");
  declare (graph, AGNODE, "fixedsize", "true");
  declare (graph, AGNODE, "margin", "0");
  declare (graph, AGNODE, "label", "");
  declare (graph, AGNODE, "width", "");
  declare (graph, AGEDGE, "weight", "");
  declare (graph, AGEDGE, "minlen", "");
  declare (graph, AGEDGE, "tailport", "");
  declare (graph, AGEDGE, "headport", "");
  return graph;
}

/* How far below the middle of a box an edge meets it, in points. */
static int
get_offset (SwLayoutBox box, gint32 own, guint unit)
{
  return (int) ((((gint64) box.above - box.below) / 2 + own) / unit);
}

/* The offsets at which edges meet one node. */
typedef SW_VECTOR (int) Ports;

static int
compare_ports (const void *a, const void *b)
{
  return *(const int *) a - *(const int *) b;
}

/* Returns the offset of the port that serves. */
static int
find_port (Ports *ports, int offset)
{
  for (guint32 i = 0; i < ports->length; i++)
    if (ABS (ports->items[i] - offset) <= PORT_WIDTH)
      return ports->items[i];
  sw_vector_push (ports, offset);
  return offset;
}

/* Edges meet a node off its middle only at a port, and only a table can put a port anywhere. This
 * one is centred in the node, and each port is named for its offset. */
static void
add_ports (Agnode_t *node, Ports ports)
{
  g_autoptr (GString) table =
      g_string_new ("<TABLE BORDER=\"0\" CELLPADDING=\"0\" CELLSPACING=\"0\"><TR>");
  int reach;
  int at;

  qsort (ports.items, ports.length, sizeof (int), compare_ports);
  reach = MAX (-ports.items[0], sw_vector_last (&ports));
  at = -reach;
  for (guint32 i = 0; i <= ports.length; i++)
    {
      int next = i < ports.length ? ports.items[i] : reach + PORT_WIDTH;

      if (next > at)
        g_string_append_printf (table, "<TD WIDTH=\"%d\"></TD>", next - at);
      if (i < ports.length)
        g_string_append_printf (table, "<TD PORT=\"p%d\" WIDTH=\"%d\"></TD>", next, PORT_WIDTH);
      at = next + PORT_WIDTH;
    }
  set (node, "label",
       agstrdup_html (agraphof (node), g_string_append (table, "</TR></TABLE>")->str));
}

typedef struct
{
  Agnode_t *node;
  Ports ports;
} Node;

static Node
add_node (Agraph_t *graph, SwLayoutBox box, guint unit)
{
  Agnode_t *node = agnode (graph, NULL, 1);

  /* The least nodesep is one point, which is taken from the box. */
  set_number (node, "width", (((double) box.above + box.below) / unit - 1) / POINTS_PER_INCH);
  return (Node){ .node = node };
}

static void
set_port (Agedge_t *edge, const char *end, Node *node, int offset)
{
  char name[32];

  if (offset == 0)
    return;
  g_snprintf (name, sizeof name, "p%d:c", find_port (&node->ports, offset));
  set (edge, end, name);
}

static GVC_t *
get_context (void)
{
  static const lt_symlist_t plugins[] = {
    { "gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library }, { NULL, NULL }
  };
  static GVC_t *context;

  if (context == NULL)
    context = gvContextPlugins (plugins, 0);
  return context;
}

static void
add_edge (SwLayoutEdge edge, const SwLayoutBox *boxes, Node *nodes, guint unit)
{
  Agedge_t *added = agedge (agraphof (nodes[edge.left].node), nodes[edge.left].node,
                            nodes[edge.right].node, NULL, 1);

  /* dot points an edge within a rank from left to right. */
  if (edge.weight == SW_LAYOUT_ABOVE)
    {
      set (added, "minlen", "0");
      return;
    }
  set_number (added, "weight", edge.weight);
  set_port (added, "tailport", &nodes[edge.left],
            get_offset (boxes[edge.left], edge.left_offset, unit));
  set_port (added, "headport", &nodes[edge.right],
            get_offset (boxes[edge.right], edge.right_offset, unit));
}

/* Lays out some boxes and the edges between them. nodes has room for one for each box. */
static gboolean
run_dot (const SwLayout *layout, SwList members, SwList edges, Node *nodes, double *y)
{
  const SwLayoutBox *boxes = layout->boxes.items;
  GVC_t *context = get_context ();
  Agraph_t *graph = open_graph ();
  guint unit = 1; /* pixels in a point */
  gboolean is_solved;

  /* Each round of ordering takes time in the square of a column's length, and after the first it
   * gains little. */
  if (members.length > MAX_BOXES_FOR_ALL_ROUNDS)
    declare (graph, AGRAPH, "mclimit", "0.01");
  for (const guint32 *box = members.items; box < members.items + members.length; box++)
    unit = MAX (unit, (boxes[*box].above + boxes[*box].below) / MAX_POINTS + 1);
  for (const guint32 *box = members.items; box < members.items + members.length; box++)
    nodes[*box] = add_node (graph, boxes[*box], unit);
  for (guint32 i = 0; i < edges.length; i++)
    add_edge (layout->edges.items[edges.items[i]], boxes, nodes, unit);
  for (const guint32 *box = members.items; box < members.items + members.length; box++)
    {
      if (nodes[*box].ports.length > 0)
        add_ports (nodes[*box].node, nodes[*box].ports);
      sw_vector_clear (&nodes[*box].ports);
    }

  is_solved = gvLayout (context, graph, "dot") == 0;
  for (const guint32 *box = members.items; is_solved && box < members.items + members.length; box++)
    y[*box] = (round (ND_coord (nodes[*box].node).x) + get_offset (boxes[*box], 0, unit)) * unit;
  gvFreeLayout (context, graph);
  agclose (graph);
  return is_solved;
}

/* In one graph, dot would put all components in the same ranks, and its time grows with the square
 * of a graph's size. */
gboolean
sw_layout_solve (const SwLayout *layout, double *y, G_GNUC_UNUSED gpointer unused, GError **error)
{
  const SwLayoutEdge *edges = layout->edges.items;
  guint32 n_boxes = layout->boxes.length;
  g_autofree guint32 *components = sw_union_find_new (n_boxes);
  g_autofree Node *nodes = g_new (Node, n_boxes);
  /* These list the boxes and the edges of a component, as what leaves its root. */
  g_auto (SwDigraph) boxes_of = { .n_nodes = n_boxes };
  g_auto (SwDigraph) edges_of = { .n_nodes = n_boxes };

  for (guint i = 0; i < layout->edges.length; i++)
    sw_union_find_merge (components, edges[i].right, edges[i].left);
  for (guint32 i = 0; i < n_boxes; i++)
    sw_digraph_add_edge (&boxes_of, sw_union_find_get_root (components, i), i);
  for (guint i = 0; i < layout->edges.length; i++)
    sw_digraph_add_edge (&edges_of, sw_union_find_get_root (components, edges[i].left),
                         edges[i].left);
  for (guint32 i = 0; i < n_boxes; i++)
    if (components[i] == i
        && !run_dot (layout, sw_digraph_get_out_edges (&boxes_of, i),
                     sw_digraph_get_out_edges (&edges_of, i), nodes, y))
      {
        g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                             _ ("Graphviz could not lay out the chart"));
        return FALSE;
      }
  return TRUE;
}

/* The items of one of a request's arrays, which stay in the request. */
static gpointer
get_items (GVariant *tuple, gsize index, gsize item_size, guint32 *length)
{
  g_autoptr (GVariant) array = g_variant_get_child_value (tuple, index);
  gsize n_items;
  gconstpointer items = g_variant_get_fixed_array (array, &n_items, item_size);

  *length = (guint32) n_items;
  return (gpointer) items;
}

GBytes *
sw_layout_answer (GBytes *request, GError **error)
{
  g_autoptr (GVariant) tuple = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (SW_LAYOUT_REQUEST_TYPE), request, FALSE));
  g_autofree double *y = NULL;
  SwLayout layout = { 0 };

  layout.boxes.items = get_items (tuple, 0, sizeof (SwLayoutBox), &layout.boxes.length);
  layout.edges.items = get_items (tuple, 1, sizeof (SwLayoutEdge), &layout.edges.length);
  for (guint32 i = 0; i < layout.edges.length; i++)
    if (MAX (layout.edges.items[i].left, layout.edges.items[i].right) >= layout.boxes.length)
      {
        g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                             _ ("the layout process was sent something that is not a chart"));
        return NULL;
      }
  y = g_new (double, layout.boxes.length);
  return sw_layout_solve (&layout, y, NULL, error)
             ? g_bytes_new (y, layout.boxes.length * sizeof *y)
             : NULL;
}

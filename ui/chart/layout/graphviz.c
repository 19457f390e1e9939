/* The one file that calls Graphviz. Programs that only use the child never link it. */
#include "ui/chart/layout/layout.h"

#include <glib/gi18n-lib.h>
#include <gvc.h>

#define MAX_BOXES_FOR_ALL_ROUNDS 2000

extern gvplugin_library_t gvplugin_dot_layout_LTX_library;

/* Older releases take no const strings. */
static void
declare (Agraph_t *graph, int kind, const char *name, const char *value)
{
  agattr (graph, kind, (char *) name, (char *) value);
}

/* Graphviz's ranks are our columns. */
static Agraph_t *
build_graph (const SwLayout *layout, Agnode_t **nodes)
{
  Agraph_t *graph = agopen ((char *) "chart", Agdirected, NULL);

  /* It stops once it has the order. */
  declare (graph, AGRAPH, "phase", "2");
  /* In 2.42, the older way of ranking takes time in the square of the number of edges. */
  declare (graph, AGRAPH, "newrank", "true");
  /* Each round of ordering takes time in the square of a column's length, and after the first it
   * gains little. */
  if (layout->boxes->len > MAX_BOXES_FOR_ALL_ROUNDS)
    declare (graph, AGRAPH, "mclimit", "0.01");
  declare (graph, AGNODE, "shape", "point");
  declare (graph, AGNODE, "label", "");

  for (guint i = 0; i < layout->boxes->len; i++)
    nodes[i] = agnode (graph, NULL, 1);
  for (guint i = 0; i < layout->ties->len; i++)
    {
      SwTie tie = g_array_index (layout->ties, SwTie, i);

      agedge (graph, nodes[tie.left], nodes[tie.right], NULL, 1);
    }
  return graph;
}

gboolean
sw_layout_solve (SwLayout *layout, GError **error)
{
  static const lt_symlist_t plugins[] = {
    { "gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library }, { NULL, NULL }
  };
  static GVC_t *context;
  g_autofree Agnode_t **nodes = g_new (Agnode_t *, layout->boxes->len);
  Agraph_t *graph;
  gboolean is_solved;

  if (layout->boxes->len == 0)
    return TRUE;
  if (context == NULL)
    context = gvContextPlugins (plugins, 0);
  graph = build_graph (layout, nodes);
  is_solved = gvLayout (context, graph, "dot") == 0;
  if (is_solved)
    {
      layout->order = g_new (guint32, layout->boxes->len);
      for (guint i = 0; i < layout->boxes->len; i++)
        layout->order[i] = (guint32) ND_order (nodes[i]);
      gvFreeLayout (context, graph);
    }
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("Graphviz could not lay out the chart"));
  agclose (graph);
  return is_solved;
}

GBytes *
sw_layout_answer (GBytes *question, GError **error)
{
  g_autoptr (SwLayout) layout = sw_layout_read_question (question, error);

  if (layout == NULL || !sw_layout_solve (layout, error))
    return NULL;
  return g_bytes_new (layout->order, layout->boxes->len * sizeof (guint32));
}

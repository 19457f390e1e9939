/* The one file that calls Graphviz. Programs that only use the child never link it. */
#include "ui/chart/model.h"

#include <glib/gi18n-lib.h>
#include <gvc.h>

extern gvplugin_library_t gvplugin_dot_layout_LTX_library;

static void
set_number (void *object, Agsym_t *attribute, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  agxset (object, attribute, g_ascii_formatd (text, sizeof text, "%.6g", value));
}

/* Older releases take no const strings. */
static Agsym_t *
declare (Agraph_t *graph, int kind, const char *name, const char *value)
{
  return agattr (graph, kind, (char *) name, (char *) value);
}

/* Finding the best heights takes Graphviz far longer than finding a good order, and the time grows
 * with the square of the size. In a large chart it stops early, and settling does the rest. */
static void
limit_effort (Agraph_t *graph, guint n_boxes)
{
  if (n_boxes > 400)
    {
      declare (graph, AGRAPH, "nslimit", "0");
      declare (graph, AGRAPH, "mclimit", "0.25");
    }
}

/* Graphviz's ranks are our columns, and its x is our y. */
static Agraph_t *
build_graph (const SwLayout *layout, Agnode_t **nodes)
{
  Agraph_t *graph = agopen ((char *) "chart", Agdirected, NULL);
  Agsym_t *width = declare (graph, AGNODE, "width", "0.1");
  Agsym_t *weight = declare (graph, AGEDGE, "weight", "1");

  declare (graph, AGRAPH, "splines", "none");
  declare (graph, AGRAPH, "nodesep", "0.02");
  declare (graph, AGNODE, "shape", "box");
  declare (graph, AGNODE, "label", "");
  declare (graph, AGNODE, "fixedsize", "true");
  limit_effort (graph, layout->boxes->len);

  for (guint i = 0; i < layout->boxes->len; i++)
    {
      nodes[i] = agnode (graph, NULL, 1);
      set_number (nodes[i], width, g_array_index (layout->boxes, SwBox, i).height / 72.0);
    }
  for (guint i = 0; i < layout->ties->len; i++)
    {
      SwTie tie = g_array_index (layout->ties, SwTie, i);
      Agedge_t *edge = agedge (graph, nodes[tie.left], nodes[tie.right], NULL, 1);

      if (tie.weight != 1)
        set_number (edge, weight, tie.weight);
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
      layout->y = g_new (double, layout->boxes->len);
      for (guint i = 0; i < layout->boxes->len; i++)
        layout->y[i] = ND_coord (nodes[i]).x;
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
  return g_bytes_new (layout->y, layout->boxes->len * sizeof (double));
}

SwScene *
sw_scene_new (SwMachine *machine, const SwChartOptions *options, GError **error)
{
  g_autoptr (SwScene) scene = sw_scene_new_model (machine, options, error);
  g_autoptr (SwLayout) layout = scene != NULL ? sw_scene_plan_layout (scene) : NULL;

  if (layout == NULL || !sw_layout_solve (layout, error))
    return NULL;
  sw_scene_place (scene, layout);
  return g_steal_pointer (&scene);
}

#include "ui/chart/statechart/statechart-view.h"

#include "engine/machine/flattening.h"
#include "ui/chart/statechart/lights.h"
#include "ui/chart/statechart/wording.h"

#include <glib/gi18n-lib.h>

/* The most pairs of states that transitions may join inside one state, and in a flat chart. */
#define MAX_ARROWS 300
#define MAX_FLAT_ARROWS 60
/* The first picture has about this many states and transitions. */
#define FIRST_PICTURE_PARTS 240

typedef struct
{
  SwView view;
  SwCompilation *compilation;
  SwNestedChart *chart; /* the shapes point into it */
  SwFlow flow;
} StatechartView;

static gboolean
is_flat (const SwStatechart *chart)
{
  for (guint32 i = 1; i < chart->n_vertices; i++)
    if (chart->vertices[i]->n_children > 0 || chart->vertices[i]->kind > SW_VERTEX_INITIAL)
      return FALSE;
  return chart->vertices[0]->kind != SW_VERTEX_PARALLEL;
}

gboolean
sw_statechart_view_suits (const SwCompilation *compilation)
{
  const SwStatechart *statechart = compilation->statechart;
  g_autofree guint8 *folded = NULL;
  SwNestedChart *chart;
  guint32 most = 0;

  if (statechart == NULL || statechart->reads_characters)
    return FALSE;
  for (guint32 i = 0; i < statechart->n_vertices; i++)
    if (statechart->vertices[i]->n_children > MAX_ARROWS)
      return FALSE;
  folded = g_new0 (guint8, statechart->n_vertices);
  chart = sw_nested_chart_new (statechart, folded);
  for (guint32 i = 0; i < chart->nodes.length; i++)
    most = MAX (most, chart->nodes.items[i]->arrows.length);
  sw_nested_chart_free (chart);
  return most <= (is_flat (statechart) ? MAX_FLAT_ARROWS : MAX_ARROWS);
}

static guint32
count_parts (const SwVertex *vertex)
{
  guint32 n = vertex->n_children;

  for (guint32 i = 0; i < vertex->n_children; i++)
    n += vertex->children[i]->transitions.length;
  return n;
}

/* Unfolds the shallowest first, for as long as there is room. */
guint8 *
sw_statechart_choose_folded (const SwStatechart *chart)
{
  guint8 *folded = g_new0 (guint8, chart->n_vertices);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  guint32 n_parts = 0;

  for (guint32 i = 1; i < chart->n_vertices; i++)
    folded[i] = chart->vertices[i]->n_children > 0;
  g_ptr_array_add (queue, (gpointer) chart->vertices[0]);
  for (guint i = 0; i < queue->len; i++)
    {
      const SwVertex *vertex = queue->pdata[i];

      if (i > 0 && n_parts + count_parts (vertex) > FIRST_PICTURE_PARTS)
        continue;
      n_parts += count_parts (vertex);
      folded[vertex->index] = FALSE;
      for (guint32 j = 0; j < vertex->n_children; j++)
        g_ptr_array_add (queue, (gpointer) vertex->children[j]);
    }
  return folded;
}

gboolean
sw_statechart_reveal (const SwVertex *vertex, guint8 *folded)
{
  gboolean was_folded = FALSE;

  while ((vertex = vertex->parent) != NULL)
    {
      was_folded |= folded[vertex->index];
      folded[vertex->index] = FALSE;
    }
  return was_folded;
}

gboolean
sw_statechart_reveal_state (const SwCompilation *compilation, guint32 state, guint8 *folded)
{
  SwList active =
      state != SW_NONE ? compilation->machine->flattening->active[state] : (SwList){ 0 };
  gboolean was_folded = FALSE;

  for (guint32 i = 0; i < active.length; i++)
    was_folded |= sw_statechart_reveal (compilation->statechart->vertices[active.items[i]], folded);
  return was_folded;
}

static void
highlight_all (const SwView *view, const SwOverlay *overlay, const SwShape *shapes, guint n_shapes,
               SwHighlight *highlights)
{
  sw_nested_chart_highlight (((const StatechartView *) view)->chart, view->machine, overlay, shapes,
                             n_shapes, highlights);
}

static void
describe_transition (const SwNestedChart *chart, guint32 index, GString *out)
{
  g_string_append (out, out->len > 0 ? "\n" : "");
  sw_wording_describe_transition (out, chart->statechart, &chart->statechart->transitions[index]);
  for (guint32 i = index + 1; i < chart->statechart->n_transitions; i++)
    if (chart->by_transition[i] == index)
      {
        g_string_append_printf (out, "\n%s", _ ("Every other state has the same transition"));
        break;
      }
}

static void
describe (const SwView *view, const SwShape *shape, GString *out)
{
  const SwNestedChart *chart = ((const StatechartView *) view)->chart;
  const SwNestedLabels *labels = shape->data;
  const SwNestedNode *node = shape->data;

  if (shape->kind == SW_SHAPE_LABEL)
    describe_transition (chart, shape->part.index, out);
  else if (shape->kind == SW_SHAPE_LINE)
    for (const SwNestedLabel *label = labels->first; label != NULL; label = label->next)
      describe_transition (chart, label->transition, out);
  else if (node->vertex != NULL)
    sw_wording_describe_vertex (out, chart->statechart, node->vertex);
  if (out->len == 0)
    g_string_append (out, _ ("Start"));
}

/* The innermost active states in a folded box. */
static void
get_status (const SwView *view, const SwOverlay *overlay, const SwShape *shape, GString *out)
{
  const SwStatechart *chart = ((const StatechartView *) view)->chart->statechart;
  const SwVertex *box = ((const SwNestedNode *) shape->data)->vertex;
  guint32 state = overlay->state != SW_NONE ? overlay->state : overlay->failed_in;
  SwList active = state != SW_NONE ? view->machine->flattening->active[state] : (SwList){ 0 };

  for (guint32 i = 0; i < active.length; i++)
    {
      const SwVertex *vertex = chart->vertices[active.items[i]];

      if (vertex->n_children == 0 && sw_vertex_contains (box, vertex))
        sw_wording_append_vertex (g_string_append (out, out->len > 0 ? ", " : ""), vertex);
    }
}

static void
statechart_view_free (SwView *view)
{
  StatechartView *self = (StatechartView *) view;

  sw_nested_chart_free (self->chart);
  sw_compilation_unref (self->compilation);
  g_free (self);
}

static const SwViewFuncs funcs = { .describe = describe,
                                   .free = statechart_view_free,
                                   .get_status = get_status,
                                   .highlight_all = highlight_all };

SwScene *
sw_statechart_scene_new (SwCompilation *compilation, const guint8 *folded, SwPoint room,
                         SwLayoutSolver solve, gpointer data, GError **error)
{
  g_autofree guint8 *none = g_new0 (guint8, compilation->statechart->n_vertices);
  StatechartView *self = g_new (StatechartView, 1);
  g_autoptr (SwScene) scene = NULL;

  *self = (StatechartView){ { &funcs, compilation->machine, TRUE },
                            sw_compilation_ref (compilation),
                            sw_nested_chart_new (compilation->statechart,
                                                 folded != NULL ? folded : none),
                            SW_FLOW_DOWN };
  scene = sw_scene_new (&self->view);
  sw_nested_chart_write_faces (self->chart);
  sw_nested_chart_rank (self->chart);
  if (!sw_nested_chart_lay_out (self->chart, solve, data, error))
    return NULL;
  self->flow = sw_nested_chart_choose_flow (self->chart, room);
  sw_nested_chart_add_shapes (self->chart, self->flow, scene);
  return g_steal_pointer (&scene);
}

gboolean
sw_statechart_scene_suits_room (const SwScene *scene, SwPoint room)
{
  const StatechartView *self = (const StatechartView *) sw_scene_get_view (scene);

  return sw_nested_chart_choose_flow (self->chart, room) == self->flow;
}

const SwStatechart *
sw_statechart_scene_get_chart (const SwScene *scene)
{
  const SwView *view = sw_scene_get_view (scene);

  return view->funcs == &funcs ? ((const StatechartView *) view)->chart->statechart : NULL;
}

SwPart
sw_statechart_scene_find_shown (const SwScene *scene, SwPart part)
{
  const SwNestedChart *chart = ((const StatechartView *) sw_scene_get_view (scene))->chart;
  guint32 vertex = part.index;

  if (part.kind == SW_PART_TRANSITION)
    {
      part.index = chart->by_transition[part.index];
      if (sw_scene_locate (scene, part, NULL))
        return part;
      vertex = chart->statechart->transitions[part.index].source->index;
    }
  return (SwPart){ SW_PART_VERTEX, chart->by_vertex[vertex]->vertex->index };
}

gboolean
sw_statechart_scene_is_on_handle (const SwScene *scene, guint32 vertex, SwPoint point)
{
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n_shapes);

  for (const SwShape *shape = shapes; shape < shapes + n_shapes; shape++)
    if (shape->part.kind == SW_PART_VERTEX && shape->part.index == vertex)
      {
        SwRect title = { shape->anchor.x - SW_TRIANGLE_WIDTH, shape->anchor.y - SW_LINE_HEIGHT / 2,
                         SW_TRIANGLE_WIDTH + ((const SwNestedNode *) shape->data)->title.width,
                         SW_LINE_HEIGHT };

        return shape->is_closed
               || (shape->is_open
                   && sw_rect_contains (sw_rect_grow (title, SW_NODE_PADDING_Y), point));
      }
  return FALSE;
}

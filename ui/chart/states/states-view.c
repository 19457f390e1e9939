#include "ui/chart/states/states-view.h"

#include "ui/chart/states/placement.h"
#include "ui/chart/words.h"

typedef struct
{
  SwView view;
  SwChartContents *contents;
  SwLayeredChart *chart; /* the shapes point into it */
} StatesView;

/* A line has been travelled if any of its rows has. A chain's side exits do not take it. */
static SwHighlight
highlight_line (const SwChartContents *contents, const SwOverlay *overlay,
                const SwConnector *connector)
{
  SwHighlight all = 0;

  for (const SwChartLabel *label = connector->labels; label != NULL; label = label->next)
    if (!label->row->is_side_exit)
      all |= sw_chart_contents_highlight_row (contents, overlay, label->row);
  return all & SW_MARK_COVERED ? all & ~SW_MARK_UNCOVERED : all;
}

/* The bars and dots of a chain that come before the edge just taken have been passed. */
static SwHighlight
highlight_progress (const SwMachine *machine, const SwOverlay *overlay, const SwShape *shape)
{
  const SwChartRow *chain = shape->data;
  gboolean is_dot = shape->kind == SW_SHAPE_DOT;
  SwHighlight own = is_dot ? sw_overlay_highlight_state (overlay, shape->part.index)
                           : sw_overlay_highlight_edge (overlay, shape->part.index);
  gboolean is_met = FALSE;

  for (guint i = 0; i < chain->n_edges; i++)
    {
      guint32 edge = chain->edges[i];

      is_met |= shape->part.index == (is_dot ? machine->edges[edge].source : edge);
      if (is_met && edge == overlay->edge)
        return own | SW_HIGHLIGHT_PASSED;
    }
  return own;
}

static SwHighlight
get_highlight (const SwView *view, const SwOverlay *overlay, const SwShape *shape)
{
  const SwChartContents *contents = ((const StatesView *) view)->contents;

  switch (shape->kind)
    {
    case SW_SHAPE_NODE:
      return sw_overlay_highlight_state (overlay, shape->part.index);
    case SW_SHAPE_LINE:
      return highlight_line (contents, overlay, shape->data);
    case SW_SHAPE_LABEL:
    case SW_SHAPE_TAG:
      return sw_chart_contents_highlight_row (contents, overlay, shape->data);
    case SW_SHAPE_BAR:
    case SW_SHAPE_DOT:
      return highlight_progress (view->machine, overlay, shape);
    default:
      return 0;
    }
}

static void
describe (const SwView *view, const SwShape *shape, GString *out)
{
  if (shape->part.kind == SW_PART_EDGE)
    sw_words_append_edge (out, view->machine, shape->part.index);
  else if (shape->part.kind == SW_PART_STATE || shape->kind == SW_SHAPE_TAG)
    sw_words_append_state (out, view->machine, shape->part.index);
  else if (shape->kind == SW_SHAPE_LINE)
    sw_chart_row_describe (out, view->machine, ((const SwConnector *) shape->data)->labels->row);
  else
    sw_chart_row_describe (out, view->machine, shape->data);
}

static gboolean
find_undrawn_move (const SwView *view, const SwOverlay *overlay, SwPart *from, SwPart *to)
{
  *from = sw_part_of_state (overlay->jump_from);
  *to = sw_part_of_state (overlay->state);
  return from->index != SW_NONE && from->index != to->index
         && !sw_chart_contents_has_jump (((const StatesView *) view)->contents, from->index,
                                         to->index);
}

static void
states_view_free (SwView *view)
{
  StatesView *self = (StatesView *) view;

  g_clear_pointer (&self->chart, sw_layered_chart_free);
  sw_chart_contents_free (self->contents);
  g_free (self);
}

static const SwViewFuncs funcs = { get_highlight, describe, find_undrawn_move,
                                   .free = states_view_free };

static gboolean
lay_out (const SwLayeredChart *chart, SwScene *scene, SwLayoutSolver solve, gpointer data,
         GError **error)
{
  g_auto (SwChartBoxes) boxes = sw_chart_boxes_plan (chart);
  g_autoptr (SwArena) arena = sw_arena_new ();
  g_autofree double *y = g_new (double, boxes.columns.length);
  SwChartPlacement placement;

  if (!solve (&boxes.layout, y, data, error))
    return FALSE;
  placement = sw_chart_arrange (chart, &boxes, y, arena);
  sw_chart_add_shapes (chart, &placement, sw_chart_route (chart, &boxes, &placement, arena), scene);
  return TRUE;
}

SwScene *
sw_states_scene_new (SwCompilation *compilation, const SwChartOptions *options,
                     SwLayoutSolver solve, gpointer data, GError **error)
{
  SwChartContents *contents = sw_chart_contents_new (compilation, options, error);
  g_autoptr (SwScene) scene = NULL;
  StatesView *self;

  if (contents == NULL)
    return NULL;
  self = g_new (StatesView, 1);
  *self = (StatesView){ { &funcs, contents->machine, contents->is_whole },
                        contents,
                        solve != NULL ? sw_layered_chart_new (contents) : NULL };
  scene = sw_scene_new (&self->view);
  if (solve != NULL && !lay_out (self->chart, scene, solve, data, error))
    return NULL;
  return g_steal_pointer (&scene);
}

const SwChartContents *
sw_states_scene_get_contents (const SwScene *scene)
{
  const SwView *view = sw_scene_get_view (scene);

  return view->funcs == &funcs ? ((const StatesView *) view)->contents : NULL;
}

#include "ui/chart/states/states-view.h"

#include "ui/chart/class-names.h"
#include "ui/chart/states/placement.h"
#include "ui/chart/words.h"

#include <glib/gi18n-lib.h>

#define MAX_PATTERNS_IN_TITLE 12
#define MAX_PATTERN_CHARS 60

typedef struct
{
  SwView view;
  SwChartContents *contents;
  SwChartSummary *summary; /* both NULL if there are no shapes */
  SwLayeredChart *chart;   /* the shapes point into it */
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

/* A footnote with marks shows only the step, and leaves all else to them. */
static SwHighlight
highlight_label (const SwChartContents *contents, const SwOverlay *overlay, const SwShape *shape)
{
  const SwChartRow *row = shape->data;
  SwHighlight all = row != NULL ? sw_chart_contents_highlight_row (contents, overlay, row) : 0;

  return row != NULL && row->n_edges > 0 && shape->part.kind == SW_PART_NOTE
             ? all & SW_HIGHLIGHT_CURRENT
             : all;
}

/* The index in its chain of a bar's edge, or of the edge that leaves a dot. */
static guint32
get_place (const SwChartSummary *summary, const SwShape *shape)
{
  const SwChartRow *chain = shape->data;
  guint32 edge = shape->part.index;

  if (shape->kind == SW_SHAPE_DOT)
    for (edge = summary->machine->states[edge].first_edge; summary->chains[edge] != *chain->edges;)
      edge++;
  return summary->places[edge];
}

/* The bars and dots of a chain that come before the edge just taken have been passed. */
static SwHighlight
highlight_progress (const SwChartSummary *summary, const SwOverlay *overlay, const SwShape *shape)
{
  const SwChartRow *chain = shape->data;
  SwHighlight own = shape->kind == SW_SHAPE_DOT
                        ? sw_overlay_highlight_state (overlay, shape->part.index)
                        : sw_overlay_highlight_edge (overlay, shape->part.index);

  if (overlay->edge != SW_NONE && summary->chains[overlay->edge] == *chain->edges
      && get_place (summary, shape) <= summary->places[overlay->edge])
    own |= SW_HIGHLIGHT_PASSED;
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
      return highlight_label (contents, overlay, shape);
    case SW_SHAPE_BAR:
    case SW_SHAPE_DOT:
      return highlight_progress (((const StatesView *) view)->summary, overlay, shape);
    default:
      return 0;
    }
}

/* What one of a scanner's own actions does with the token. */
static void
describe_token (GString *out, const SwMachine *machine, guint32 list)
{
  guint32 action = sw_actions_find_token_end (machine, list);
  g_autoptr (GString) names = g_string_new (NULL);
  SwList patterns;

  if (action == SW_NONE)
    return;
  patterns = sw_machine_iterate_patterns (machine, action).patterns;
  for (guint32 i = 0; i < MIN (patterns.length, MAX_PATTERNS_IN_TITLE); i++)
    if (patterns.items[i] > 0)
      sw_words_append_pattern (g_string_append (names, names->len > 0 ? ", " : ""), machine,
                               patterns.items[i], MAX_PATTERN_CHARS);
  g_string_append (names, patterns.length > MAX_PATTERNS_IN_TITLE ? ", …" : "");
  g_string_append_c (out, '\n');
  if (machine->actions[action].kind == SW_ACTION_LAST)
    g_string_append_printf (out, _ ("This key is the last of the token %s"), names->str);
  else if (machine->actions[action].kind == SW_ACTION_NEXT)
    g_string_append_printf (out, _ ("The token %s ends before this key"), names->str);
  else
    g_string_append_printf (out, _ ("The scanner goes back to its last match: %s"), names->str);
}

static void
describe_edge (GString *out, const SwChartSummary *summary, guint32 edge)
{
  sw_class_names_append_edge (out, sw_compilation_get_classes (summary->compilation),
                              summary->origins, edge);
  describe_token (out, summary->machine, summary->machine->edges[edge].actions);
}

static void
describe_footnote (GString *out, const SwChartSummary *summary, const SwChartRow *row)
{
  if (!row->is_fallback)
    sw_words_append_key_list (out, summary->machine, row->edges, row->n_edges);
  else
    g_string_append (out, row->keys);
  sw_words_append_actions (out, summary->machine, sw_chart_row_get_actions (summary->machine, row),
                           SW_MAX_CODE_IN_TITLE);
  g_string_append_c (out, '\n');
  g_string_append (out,
                   _ ("In each state with this letter, for the keys that its own edges leave"));
}

static void
describe (const SwView *view, const SwShape *shape, GString *out)
{
  const SwChartSummary *summary = ((const StatesView *) view)->summary;
  const SwChartRow *row =
      shape->kind == SW_SHAPE_LINE ? ((const SwConnector *) shape->data)->labels->row : shape->data;

  if (shape->part.kind == SW_PART_EDGE)
    describe_edge (out, summary, shape->part.index);
  else if (shape->part.kind == SW_PART_STATE || shape->kind == SW_SHAPE_TAG)
    sw_words_append_state (out, view->machine, shape->part.index);
  else if (row == NULL)
    g_string_append (out, shape->text != NULL ? shape->text->text : "");
  else if (row->n_edges > 0)
    describe_footnote (out, summary, row);
  else
    sw_chart_row_describe (out, view->machine, row);
  if ((shape->kind == SW_SHAPE_DOT || shape->kind == SW_SHAPE_BAR) && row != NULL
      && row->period > 0)
    g_string_append_printf (
        g_string_append_c (out, '\n'), _ ("Round %u of %u"),
        (get_place (summary, shape) - (shape->kind == SW_SHAPE_DOT)) / row->period + 1,
        sw_chart_row_count_rounds (row));
}

static gboolean
find_undrawn_move (const SwView *view, const SwOverlay *overlay, SwPart *from, SwPart *to)
{
  const SwChartContents *contents = ((const StatesView *) view)->contents;

  *from = sw_part_of_state (overlay->jump_from);
  *to = sw_part_of_state (overlay->state);
  return from->index != SW_NONE && from->index != to->index
         && !sw_chart_contents_has_jump (contents, from->index, to->index)
         && !sw_chart_contents_has_jump (contents, from->index, SW_NONE);
}

static void
states_view_free (SwView *view)
{
  StatesView *self = (StatesView *) view;

  g_clear_pointer (&self->chart, sw_layered_chart_free);
  g_clear_pointer (&self->summary, sw_chart_summary_free);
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
  *self = (StatesView){ { &funcs, contents->machine, contents->is_whole }, contents, NULL, NULL };
  scene = sw_scene_new (&self->view);
  if (solve == NULL)
    return g_steal_pointer (&scene);
  self->summary = sw_chart_summary_new (contents, compilation, options);
  self->chart = sw_layered_chart_new (self->summary);
  if (!lay_out (self->chart, scene, solve, data, error))
    return NULL;
  return g_steal_pointer (&scene);
}

const SwChartContents *
sw_states_scene_get_contents (const SwScene *scene)
{
  const SwView *view = sw_scene_get_view (scene);

  return view->funcs == &funcs ? ((const StatesView *) view)->contents : NULL;
}

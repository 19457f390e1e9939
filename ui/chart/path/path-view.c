/* A path is the state chart of a part of the machine, with callouts beside its states. */
#include "ui/chart/path/path-view.h"

#include "ui/chart/path/path-words.h"
#include "ui/chart/path/room.h"
#include "ui/chart/states/states-view.h"

#define DEFAULT_WIDTH 1200.0
#define MIN_WIDTH 420.0
#define CALLOUT_COLUMNS 40
#define CALLOUT_PADDING 6.0
#define MAX_NEXT_LINES 2
#define MAX_FAILURE_LINES 9

/* What could come next in a state. */
typedef struct
{
  guint32 state;
  const char *text;
} Callout;

typedef struct
{
  SwView view;
  SwScene *chart; /* the path has copies of its shapes */
  SwArena *arena;
  guint64 first;
  guint64 last;
  gboolean has_end;
} PathView;

static const char next_role[] = "next";
static const char failure_role[] = "failure";
static const char extent_role[] = "extent";

static gboolean
is_callout (const SwShape *shape)
{
  return shape->role == next_role || shape->role == failure_role || shape->role == extent_role;
}

static SwHighlight
get_highlight (const SwView *view, const SwOverlay *overlay, const SwShape *shape)
{
  const SwView *chart = sw_scene_get_view (((const PathView *) view)->chart);
  const Callout *callout = shape->data;

  if (!is_callout (shape))
    return chart->funcs->get_highlight (chart, overlay, shape);
  if (shape->is_fleeting
      && (overlay->state == callout->state
          || (overlay->state == SW_NONE && overlay->failed_in == callout->state)))
    return SW_HIGHLIGHT_PASSED;
  return 0;
}

static void
describe (const SwView *view, const SwShape *shape, GString *out)
{
  const SwView *chart = sw_scene_get_view (((const PathView *) view)->chart);

  if (is_callout (shape))
    g_string_append (out, ((const Callout *) shape->data)->text);
  else
    chart->funcs->describe (chart, shape, out);
}

static void
path_view_free (SwView *view)
{
  PathView *self = (PathView *) view;

  sw_scene_unref (self->chart);
  sw_arena_free (self->arena);
  g_free (self);
}

/* Every jump of the run has its line. */
static const SwViewFuncs funcs = { .get_highlight = get_highlight,
                                   .describe = describe,
                                   .free = path_view_free };

static void
add_chart (SwScene *scene, const SwScene *chart, double down)
{
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (chart, &n_shapes);

  for (guint i = 0; i < n_shapes; i++)
    {
      SwShape shape = shapes[i];
      g_autofree SwPoint *points = g_memdup2 (shape.points, shape.n_points * sizeof (SwPoint));

      for (guint j = 0; j < shape.n_points; j++)
        points[j].y += down;
      shape.points = points;
      shape.rect.y += down;
      shape.anchor.y += down;
      shape.tip.y += down;
      sw_scene_add (scene, &shape);
    }
}

/* Breaks text at its line ends and at spaces, and cuts what the last line cannot hold. */
static guint
break_lines (SwArena *arena, const char *text, guint columns, SwLine *lines, guint max_lines)
{
  g_autoptr (GString) line = g_string_new (NULL);
  guint n_lines = 0;

  while (*text != '\0' && n_lines < max_lines)
    {
      gsize length = strcspn (text, n_lines + 1 < max_lines ? " \n" : "\n");

      for (gsize next; text[length] == ' '; length = next)
        {
          next = length + 1 + strcspn (text + length + 1, " \n");
          if (sw_text_count_columns (text, (gssize) next) > columns)
            break;
        }
      sw_text_shorten (g_string_append_len (g_string_truncate (line, 0), text, (gssize) length),
                       columns);
      lines[n_lines++] = sw_line_from_text (sw_arena_strdup (arena, line->str));
      text += length + (text[length] != '\0');
    }
  return n_lines;
}

/* With its size, and no place yet. */
static SwShape
make_callout (SwArena *arena, guint32 state, const char *text, guint columns, guint max_lines)
{
  SwLine *lines = sw_arena_new0 (arena, SwLine, max_lines);
  Callout callout = { state, sw_arena_strdup (arena, text) };
  SwShape shape = { .kind = SW_SHAPE_LABEL,
                    .data = sw_arena_copy (arena, &callout, sizeof callout),
                    .radius = 4,
                    .text = lines,
                    .n_lines = break_lines (arena, text, columns, lines, max_lines),
                    .text_style = { SW_INK_TEXT, SW_SMALL_PITCH, FALSE } };

  for (guint i = 0; i < shape.n_lines; i++)
    shape.rect.width =
        MAX (shape.rect.width, lines[i].columns * SW_SMALL_PITCH + 2 * CALLOUT_PADDING);
  shape.rect.height = shape.n_lines * SW_LINE_HEIGHT + 3;
  return shape;
}

static void
add_callout (SwScene *scene, SwShape *shape, SwRect rect)
{
  shape->rect = rect;
  shape->anchor = (SwPoint){ rect.x + CALLOUT_PADDING, sw_rect_get_center (rect).y };
  sw_scene_add (scene, shape);
}

/* One that says why the run failed is always seen, and any other while the run stands there. */
static void
add_beside (PathView *self, SwScene *scene, SwRoom *room, guint32 state, const char *text,
            gboolean is_failure)
{
  SwShape shape = make_callout (self->arena, state, text, CALLOUT_COLUMNS,
                                is_failure ? MAX_FAILURE_LINES : MAX_NEXT_LINES);
  SwRect node;

  if (!sw_scene_locate (scene, sw_part_of_state (state), &node))
    return;
  shape.role = is_failure ? failure_role : next_role;
  shape.is_fleeting = !is_failure;
  shape.paint = is_failure ? (SwPaint){ SW_INK_BAD_FILL, SW_INK_BAD, 1.2, SW_DASH_DASHED }
                           : (SwPaint){ SW_INK_PAPER, SW_INK_CURRENT, 1.2, SW_DASH_DASHED };
  if (is_failure)
    shape.part = (SwPart){ SW_PART_NOTE, state };
  add_callout (scene, &shape, sw_room_find (room, node, shape.rect.width, shape.rect.height));
  if (is_failure)
    sw_room_take (room, shape.rect);
}

static void
add_callouts (PathView *self, SwScene *scene, const SwPassage *passage, const SwRunSetup *setup,
              const SwPathOptions *options)
{
  const SwResult *result = passage->result;
  g_autoptr (SwRoom) room =
      sw_room_new (scene, MAX (passage->path.width, sw_scene_get_bounds (scene).width));
  g_autoptr (SwRejection) rejection = NULL;
  g_autofree char *failure = NULL;

  if (result != NULL)
    {
      rejection = sw_parser_explain (options->parser, setup, result, options->cancellable);
      failure = sw_path_words_dup_failure (setup, result, rejection);
    }
  if (failure != NULL)
    add_beside (self, scene, room, result->last_state, failure, TRUE);
  for (guint32 i = 0; i < passage->path.states.length; i++)
    {
      guint32 state = passage->path.states.items[i];
      g_autofree char *text = NULL;

      if (failure != NULL && state == result->last_state)
        continue;
      text = sw_path_words_dup_next (self->view.machine, state);
      add_beside (self, scene, room, state, text, FALSE);
    }
}

/* Returns the height that it takes. */
static double
add_heading (PathView *self, SwScene *scene, const SwPassage *passage)
{
  g_autofree char *text = sw_path_words_dup_extent (passage);
  guint columns = (guint) ((passage->path.width - 2 * SW_SCENE_MARGIN) / SW_SMALL_PITCH) - 2;
  SwShape shape;

  if (text == NULL)
    return 0;
  shape = make_callout (self->arena, SW_NONE, text, columns, 3);
  shape.role = extent_role;
  shape.paint = (SwPaint){ .fill = SW_INK_WARNING_FILL };
  add_callout (scene, &shape,
               (SwRect){ SW_SCENE_MARGIN, SW_SCENE_MARGIN, shape.rect.width, shape.rect.height });
  return shape.rect.height + SW_SCENE_MARGIN;
}

SwScene *
sw_path_scene_new (SwCompilation *compilation, SwTimeline *timeline, const SwPathOptions *options,
                   SwLayoutSolver solve, gpointer data, GError **error)
{
  const SwRunSetup *setup = sw_timeline_get_setup (timeline);
  g_autoptr (SwPassage) passage =
      sw_passage_new (timeline, options->position, options->cancellable);
  g_autoptr (SwCursor) start = sw_cursor_new (timeline);
  SwChartOptions chart_options = { .start = sw_cursor_get_config (start)->cs,
                                   .around = SW_NONE,
                                   .never_fold = options->never_fold,
                                   .shows_bookkeeping = options->shows_bookkeeping };
  SwScene *chart;
  SwScene *scene;
  PathView *self;

  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  if (!options->never_fold)
    sw_passage_fold (passage, compilation->machine);
  passage->path.width = options->width > 0 ? MAX (options->width, MIN_WIDTH) : DEFAULT_WIDTH;
  chart_options.path = &passage->path;
  chart = sw_states_scene_new (compilation, &chart_options, solve, data, error);
  if (chart == NULL || solve == NULL)
    return chart;

  self = g_new (PathView, 1);
  *self = (PathView){ .view = { .funcs = &funcs, .machine = compilation->machine },
                      .chart = chart,
                      .arena = sw_arena_new (),
                      .first = passage->first,
                      .last = passage->last,
                      .has_end = passage->result != NULL };
  scene = sw_scene_new (&self->view);
  add_chart (scene, chart, add_heading (self, scene, passage));
  add_callouts (self, scene, passage, setup, options);
  return scene;
}

static const PathView *
get_view (const SwScene *scene)
{
  const SwView *view = sw_scene_get_view (scene);

  return view->funcs == &funcs ? (const PathView *) view : NULL;
}

gboolean
sw_path_scene_has_position (const SwScene *scene, guint64 position)
{
  const PathView *self = get_view (scene);

  return self != NULL && position >= self->first && (position <= self->last || self->has_end);
}

const SwScene *
sw_path_scene_get_chart (const SwScene *scene)
{
  const PathView *self = get_view (scene);

  return self != NULL ? self->chart : NULL;
}

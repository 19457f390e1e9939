/* Whatever the machine, nothing in its chart touches anything else, and nothing is left out. */
#include "tests/chart/test-chart.h"
#include "ui/chart/states/layered.h"

#include <math.h>

#define SAMPLES 24

/* A node, or all the labels on one line. */
typedef struct
{
  SwRect rect;
  const SwShape *shape; /* the node, the line, or the first label of a note; or a mark */
  const SwShape *owner; /* the same, but for a mark what it hangs on */
} Block;

static void
assert_inside (SwRect inner, SwRect outer)
{
  outer = sw_rect_grow (outer, 1e-6);
  g_assert_true (sw_rect_contains (outer, (SwPoint){ inner.x, inner.y }));
  g_assert_true (
      sw_rect_contains (outer, (SwPoint){ inner.x + inner.width, inner.y + inner.height }));
}

/* Returns where the text ends. */
static double
assert_text_fits (const SwShape *shape)
{
  double right = 0;

  for (guint i = 0; i < shape->n_lines; i++)
    {
      double width = sw_text_count_columns (shape->text[i].text, -1) * shape->text_style.pitch;
      SwRect rect = sw_rect_around (shape->anchor, width, shape->n_lines * SW_LINE_HEIGHT);

      rect.x = shape->anchor.x - shape->alignment * width;
      assert_inside (rect, shape->rect);
      right = MAX (right, rect.x + width);
    }
  return right;
}

/* A footnote's letter. */
static gboolean
is_mark (const SwShape *shape)
{
  const SwChartRow *row = shape->data;

  return shape->kind == SW_SHAPE_LABEL
         && (row != NULL ? row->kind == SW_ROW_MARK : shape->is_attached);
}

/* Checks each block on its own as well. */
static GArray *
list_blocks (const SwScene *scene)
{
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);
  const SwShape *head = NULL;
  SwRect label = { 0 };
  double text_end = 0;

  for (const SwShape *shape = shapes; shape < shapes + n; shape++)
    {
      Block *last = blocks->len > 0 ? &g_array_index (blocks, Block, blocks->len - 1) : NULL;

      assert_inside (shape->rect, sw_scene_get_bounds (scene));
      head = shape->is_attached ? head : shape;
      if (shape->kind == SW_SHAPE_TAG)
        {
          assert_text_fits (shape);
          assert_inside (shape->rect, label);
          g_assert_cmpfloat (text_end, <, shape->rect.x);
        }
      if (shape->kind != SW_SHAPE_LABEL && shape->kind != SW_SHAPE_NODE)
        continue;
      if (is_mark (shape))
        {
          assert_text_fits (shape);
          if (head->kind != SW_SHAPE_LINE)
            g_array_append_val (blocks, ((Block){ shape->rect, shape, head }));
          else
            {
              assert_inside (shape->rect, label);
              g_assert_cmpfloat (text_end, <, shape->rect.x);
              text_end = shape->rect.x + shape->rect.width;
            }
          continue;
        }
      text_end = assert_text_fits (shape);
      if (last != NULL && last->shape == head)
        {
          g_assert_cmpfloat (shape->rect.y, >=, label.y + label.height);
          last->rect = sw_rect_union (last->rect, shape->rect);
        }
      else
        g_array_append_val (blocks, ((Block){ shape->rect, head, head }));
      label = shape->rect;
    }
  return blocks;
}

static gboolean
is_node_of (const SwShape *shape, const SwChartNode *node)
{
  return shape->kind == SW_SHAPE_NODE && node != NULL && shape->part.index == node->state;
}

/* From the outline of a node, which is a circle drawn out sideways. */
static double
measure_from_outline (SwRect rect, SwPoint point)
{
  SwPoint center = sw_rect_get_center (rect);
  double straight = (rect.width - rect.height) / 2;

  return hypot (MAX (fabs (point.x - center.x) - straight, 0), point.y - center.y)
         - rect.height / 2;
}

/* A line meets its own nodes and labels, and nothing else. */
static void
assert_line_is_clear (const SwShape *line, Block block)
{
  const SwConnector *connector = line->data;
  SwPoint start = line->points[connector->is_backward ? line->n_points - 1 : 0];

  if (is_node_of (block.shape, connector->to))
    g_assert_cmpfloat_with_epsilon (measure_from_outline (block.rect, line->tip), 1, 1);
  else if (is_node_of (block.shape, connector->from))
    g_assert_cmpfloat_with_epsilon (measure_from_outline (block.rect, start), 0, 1);
  else if (block.shape != line && sw_rect_touches (line->rect, block.rect))
    for (guint i = 0; i + 3 < line->n_points; i += 3)
      for (guint j = 0; j <= SAMPLES; j++)
        {
          SwPoint point = sw_curve_get_point (line->points + i, (double) j / SAMPLES);

          if (sw_rect_contains (block.rect, point))
            g_error ("the line from %u to %u touches something at %.0f, %.0f",
                     connector->labels->row->source, connector->labels->row->target, point.x,
                     point.y);
        }
}

/* Each row on the line leaves the line's source, and reaches or names its own target. */
static void
assert_rows_lead_right (const SwConnector *connector)
{
  for (const SwChartLabel *label = connector->labels; label != NULL; label = label->next)
    {
      g_assert_true (label->tag.text != NULL || label->row->ends_token
                     || sw_chart_row_is_note (label->row)
                     || connector->to->state == label->row->target);
      g_assert_true (label->row->is_side_exit || connector->from == NULL
                     || connector->from->state == label->row->source);
    }
}

static void
assert_is_clean (const SwScene *scene)
{
  const SwMachine *machine = get_machine (scene);
  g_autoptr (GArray) array = list_blocks (scene);
  const Block *blocks = (Block *) array->data;

  for (guint i = 0; i < array->len; i++)
    {
      gboolean has_line = blocks[i].shape->kind == SW_SHAPE_LINE;

      for (guint j = 0; j < i; j++)
        if (blocks[i].owner != blocks[j].owner
            && sw_rect_touches (sw_rect_grow (blocks[i].rect, 2), blocks[j].rect))
          g_error ("two things touch at %.0f, %.0f", blocks[i].rect.x, blocks[i].rect.y);
      for (guint j = 0; has_line && j < array->len; j++)
        assert_line_is_clear (blocks[i].shape, blocks[j]);
      if (has_line)
        assert_rows_lead_right (blocks[i].shape->data);
    }
  for (guint32 state = 0; state < machine->n_states; state++)
    {
      gboolean is_drawn = sw_scene_locate (scene, sw_part_of_state (state), NULL);

      g_assert_true (is_drawn == (state != machine->error) || !sw_scene_get_view (scene)->is_whole);
      for (guint32 i = 0; i < machine->states[state].n_edges; i++)
        g_assert_cmpint (
            sw_scene_locate (scene, sw_part_of_edge (machine->states[state].first_edge + i), NULL),
            ==, is_drawn);
    }
}

static guint
count_nodes (const SwScene *scene)
{
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);
  guint n_nodes = 0;

  for (guint i = 0; i < n; i++)
    n_nodes += shapes[i].kind == SW_SHAPE_NODE;
  return n_nodes;
}

static void
check_chart (SwCompilation *compilation)
{
  guint32 n_states = compilation->machine->n_states;

  if (n_states <= sw_limits_get (NULL, SW_LIMIT_CHART_STATES))
    {
      g_autoptr (SwScene) scene = make_chart (compilation, (SwChartOptions){ .around = SW_NONE });

      assert_is_clean (scene);
      g_assert_true (sw_scene_get_view (scene)->is_whole);
    }
  for (guint32 state = 1; state < n_states; state += n_states / 3 + 1)
    {
      g_autoptr (SwScene) scene = make_chart (compilation, (SwChartOptions){ .around = state });

      assert_is_clean (scene);
      g_assert_nonnull (find_shape (scene, SW_SHAPE_NODE, sw_part_of_state (state)));
      g_assert_cmpuint (count_nodes (scene), <=, 2 * (guint64) SW_NEIGHBOURHOOD_EDGES);
    }
}

static void
check_machine (SwMachine *machine)
{
  g_autoptr (SwCompilation) compilation = wrap_machine (machine);

  check_chart (compilation);
}

static void
test_random_grammars (void)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 600 : 24); seed++)
    {
      g_autofree char *grammar = make_random_grammar (seed);
      g_autoptr (SwCompilation) compilation = sw_test_compile (grammar, NULL);

      g_test_message ("%s", grammar);
      check_chart (compilation);
    }
}

static void
test_random_tables (void)
{
  for (guint32 seed = 0; seed < 60; seed++)
    {
      g_autoptr (SwMachine) machine = make_random_machine (seed, 1 + seed % 20 * (1 + seed / 20));

      check_machine (machine);
    }
}

static void
test_a_thousand_states (void)
{
  g_autoptr (SwMachine) machine = make_random_machine (3, 999);

  check_machine (machine);
}

static void
test_grammars (void)
{
  static const char *const grammars[] = {
    "main := empty;",
    "main := '';",
    "main := any*;",
    "main := any* 'a' any{6};",
    "main := ('a' digit){80};",
    "action e { fhold; fgoto line; } line := [^\\n]* '\\n' @{ fgoto main; };"
    "main := (('GET' | 'POST' | 'OPTIONS' | 'connect'i) ' ' [a-z]+ ' HTTP/1.1\\r\\n')* $!e;",
    "text := |* '\"' => { fret; }; '\\\\' any; [^\"\\\\]+; *|;"
    "main := |* 'continue'; 'constant'; 'return' => { fbreak; }; '\"' => { fcall text; };"
    "  alpha alnum*; digit+ ('.' digit+)?; space; '/*' any* :>> '*/'; *|;",
    "action a {} action b {} action c {}"
    "main := ((alpha when a | digit when b) >~a >*b $/c ('x' when c)?)* '一二三四五六七八九';",
  };

  for (guint i = 0; i < G_N_ELEMENTS (grammars); i++)
    {
      g_autoptr (SwCompilation) compilation = sw_test_compile (grammars[i], NULL);
      g_autoptr (SwScene) plain = make_chart (
          compilation,
          (SwChartOptions){ .around = SW_NONE, .never_fold = TRUE, .shows_bookkeeping = TRUE });

      check_chart (compilation);
      assert_is_clean (plain);
    }
}

static void
test_file (gconstpointer path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  g_autoptr (SwCompilation) compilation = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  compilation = sw_test_compile_file (path, text, NULL);
  if (compilation->machine != NULL)
    {
      check_chart (compilation);
      return;
    }
  g_assert_nonnull (compilation->file);
  for (guint i = 0; i < compilation->file->n_specs; i++)
    {
      SwCompileOptions options = { .spec = compilation->file->specs[i]->name };
      g_autoptr (SwCompilation) one = sw_test_compile_file (path, text, &options);

      if (one->machine != NULL)
        check_chart (one);
      else
        g_test_skip ("a specification needs options to compile");
    }
}

static void
test_examples (void)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "data", "examples", NULL);
  g_autoptr (GDir) names = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (names)) != NULL;)
    if (g_str_has_suffix (name, ".rl") || g_str_has_suffix (name, ".csv"))
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);

        test_file (path);
      }
}

void
add_geometry_tests (void)
{
  g_test_add_func ("/geometry/random-tables", test_random_tables);
  g_test_add_func ("/geometry/random-grammars", test_random_grammars);
  g_test_add_func ("/geometry/a-thousand-states", test_a_thousand_states);
  g_test_add_func ("/geometry/grammars", test_grammars);
  g_test_add_func ("/geometry/examples", test_examples);
}

void
add_file_tests (char **files)
{
  for (guint i = 0; files[i] != NULL; i++)
    {
      g_autofree char *base = g_path_get_basename (files[i]);
      g_autofree char *name = g_strdup_printf ("/files/%u-%s", i, base);

      g_test_add_data_func (name, files[i], test_file);
    }
}

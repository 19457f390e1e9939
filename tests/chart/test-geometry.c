/* Whatever the machine, nothing in its chart touches anything else, and nothing is left out. */
#include "tests/chart/test-chart.h"

#include <math.h>

#define SAMPLES 24

typedef struct
{
  SwRect rect;
  const SwNode *node; /* one of the two */
  const SwLink *link;
} Shape;

static GArray *
list_shapes (const SwScene *scene)
{
  GArray *shapes = g_array_new (FALSE, FALSE, sizeof (Shape));

  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const SwNode *node = scene->nodes->pdata[i];

      g_array_append_val (shapes, ((Shape){ node->rect, node, NULL }));
    }
  for (guint i = 0; i < scene->links->len; i++)
    {
      const SwLink *link = scene->links->pdata[i];

      g_array_append_val (shapes, ((Shape){ link->card, NULL, link }));
    }
  return shapes;
}

static void
assert_inside (SwRect inner, SwRect outer)
{
  g_assert_true (sw_rect_contains (outer, (SwPoint){ inner.x, inner.y }));
  g_assert_true (
      sw_rect_contains (outer, (SwPoint){ inner.x + inner.width, inner.y + inner.height }));
}

static void
assert_text_fits (const SwLink *link)
{
  double top = link->card.y;

  for (const SwRow *row = link->rows; row != NULL; row = row->next)
    {
      double right = row->tag.text != NULL ? row->tag_rect.x : row->rect.x + row->rect.width;

      assert_inside (row->rect, link->card);
      g_assert_cmpfloat (row->rect.y, >=, top);
      g_assert_cmpfloat (row->n_lines * SW_LINE_HEIGHT, <=, row->rect.height);
      for (guint i = 0; i < row->n_lines; i++)
        g_assert_cmpfloat (row->rect.x + SW_CARD_PADDING
                               + sw_text_count_columns (row->lines[i].text, -1)
                                     * sw_link_get_pitch (link),
                           <, right);
      if (row->tag.text != NULL)
        assert_inside (row->tag_rect, row->rect);
      top = row->rect.y + row->rect.height;
    }
}

static void
assert_line_avoids (const SwLink *link, const Shape *shape)
{
  if (shape->link == link || !sw_rect_touches (link->bounds, shape->rect)
      || (shape->node != NULL && (shape->node == link->from || shape->node == link->to)))
    return;
  for (guint i = 0; i + 3 < link->n_points; i += 3)
    for (guint j = 0; j <= SAMPLES; j++)
      {
        SwPoint point = sw_curve_get_point (link->points + i, (double) j / SAMPLES);

        if (sw_rect_contains (shape->rect, point))
          g_error ("the line from %u to %u touches something at %.0f, %.0f", link->rows->source,
                   link->rows->target, point.x, point.y);
      }
}

/* From the outline of a state, which is a circle drawn out sideways. */
static double
measure_from_outline (const SwNode *node, SwPoint point)
{
  SwPoint center = sw_rect_get_center (node->rect);
  double straight = (node->rect.width - node->rect.height) / 2;

  return hypot (MAX (fabs (point.x - center.x) - straight, 0), point.y - center.y)
         - node->rect.height / 2;
}

static void
assert_edges_are_drawn (const SwScene *scene)
{
  const SwMachine *machine = scene->machine;

  for (guint32 i = 0; i < machine->n_edges; i++)
    {
      const SwEdge *edge = &machine->edges[i];
      const SwRow *row = scene->edge_spots[i].row;
      SwRect rect;

      g_assert_cmpint (sw_scene_locate_edge (scene, i, &rect), ==,
                       sw_scene_locate_state (scene, edge->source, NULL));
      if (row == NULL || edge->is_skip)
        continue;
      g_assert_true (row->kind == SW_ROW_CHAIN || row->target == edge->target);
      g_assert_true (row->tag.text != NULL || row->link->to->state == row->target);
      g_assert_true (row->n_edges > 1 || row->link->from->state == edge->source);
    }
}

static void
assert_is_clean (const SwScene *scene)
{
  g_autoptr (GArray) array = list_shapes (scene);
  const Shape *shapes = (Shape *) array->data;

  for (guint i = 0; i < array->len; i++)
    {
      const SwLink *link = shapes[i].link;

      assert_inside (shapes[i].rect, scene->bounds);
      for (guint j = 0; j < array->len; j++)
        {
          if (j < i)
            g_assert_false (sw_rect_touches (sw_rect_grow (shapes[i].rect, 3), shapes[j].rect));
          if (link != NULL)
            assert_line_avoids (link, &shapes[j]);
        }
      if (link == NULL)
        continue;
      assert_text_fits (link);
      assert_inside (link->bounds, scene->bounds);
      if (link->to != NULL)
        g_assert_cmpfloat_with_epsilon (measure_from_outline (link->to, link->tip), 1, 1);
    }
  assert_edges_are_drawn (scene);
}

static void
check_machine (SwMachine *machine)
{
  guint32 n_states = machine->n_states;

  if (n_states <= sw_limits_get (NULL, SW_LIMIT_CHART_STATES))
    {
      g_autoptr (SwScene) scene = make_scene (machine, SW_NONE);

      assert_is_clean (scene);
      for (guint32 i = 0; i < n_states; i++)
        g_assert_cmpint (sw_scene_locate_state (scene, i, NULL), ==, i != machine->error);
    }
  for (guint32 state = 1; state < n_states; state += n_states / 3 + 1)
    {
      g_autoptr (SwScene) scene = make_scene (machine, state);

      assert_is_clean (scene);
      g_assert_nonnull (scene->state_spots[state].node);
      g_assert_cmpuint (scene->nodes->len, <=, 2 * (guint64) SW_NEIGHBOURHOOD_EDGES);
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
      g_autoptr (SwMachine) machine = sw_test_build (grammars[i]);

      check_machine (machine);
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
      check_machine (compilation->machine);
      return;
    }
  g_assert_nonnull (compilation->file);
  for (guint i = 0; i < compilation->file->n_specs; i++)
    {
      SwCompileOptions options = { .spec = compilation->file->specs[i]->name };
      g_autoptr (SwCompilation) one = sw_test_compile_file (path, text, &options);

      if (one->machine != NULL)
        check_machine (one->machine);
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

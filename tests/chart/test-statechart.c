/* The geometry of random statecharts. With SEEDS=N it tries that many, and given files it checks
 * those. */
#include "tests/chart/test-statechart.h"

#include "engine/syntax/statechart-builder.h"
#include "tests/support/support.h"

#define DEFAULT_SEEDS 40

static const char *const words[] = {
  "go",
  "a",
  "TURN_ON",
  "done.state.Loading",
  "when the user has pressed the big red button twice",
  "开始播放",
  "x > 3 && y.isReady() || aVeryLongNameThatHasNoPlaceToBreakAnywhereInIt",
};

static const char *
pick_word (GRand *random)
{
  return words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))];
}

static gboolean
one_in (GRand *random, int n)
{
  return g_rand_int_range (random, 0, n) == 0;
}

static SwVertex *
pick_vertex (SwStatechartBuilder *builder, GRand *random, int first)
{
  return builder->vertices.items[g_rand_int_range (random, first, (int) builder->vertices.length)];
}

static void
add_action (SwStatechartBuilder *builder, GRand *random, const SwStatement **list)
{
  guint32 name = sw_chart_names_add (&builder->actions, pick_word (random), (SwSpan){ 0 });

  sw_statechart_builder_append (builder, list, (SwStatement){ SW_STATEMENT_ACTION, .name = name });
}

static void
add_vertex (SwStatechartBuilder *builder, GRand *random)
{
  const SwVertex *parent = pick_vertex (builder, random, 0);
  SwVertexKind kind = one_in (random, 4)   ? g_rand_int_range (random, 0, SW_VERTEX_JOIN + 1)
                      : one_in (random, 5) ? SW_VERTEX_PARALLEL
                                           : SW_VERTEX_STATE;
  g_autofree char *name = g_strdup_printf ("s%u", builder->vertices.length);
  SwVertex *vertex;

  while (parent->parent != NULL && (parent->kind > SW_VERTEX_PARALLEL || one_in (random, 2)))
    parent = parent->parent;
  vertex = sw_statechart_builder_add_vertex (builder, kind, parent,
                                             one_in (random, 8) ? NULL : name, (SwSpan){ 0 });
  vertex->title = one_in (random, 3) ? pick_word (random) : NULL;
  vertex->description = one_in (random, 8) ? "one line\nand another" : NULL;
  vertex->note = one_in (random, 12) ? pick_word (random) : NULL;
  if (one_in (random, 5))
    add_action (builder, random, &vertex->on_entry);
}

/* Most stay among the children of one state, as in real charts. */
static void
add_transition (SwStatechartBuilder *builder, GRand *random)
{
  const SwVertex *source = pick_vertex (builder, random, !one_in (random, 10));
  const SwVertex *target = pick_vertex (builder, random, 1);
  SwChartTransition *transition;

  for (int tries = one_in (random, 3) ? 0 : 20; tries > 0 && target->parent != source->parent;
       tries--)
    target = pick_vertex (builder, random, 1);
  transition = sw_statechart_builder_add_transition (
      builder, source, one_in (random, 10) ? NULL : target, (SwSpan){ 0 });
  if (!one_in (random, 5))
    sw_statechart_builder_add_trigger (builder, transition, pick_word (random), (SwSpan){ 0 });
  transition->condition_text = one_in (random, 5) ? pick_word (random) : NULL;
  if (one_in (random, 5))
    add_action (builder, random, &transition->effect);
}

static SwStatechart *
make_random_chart (GRand *random)
{
  g_autoptr (SwSource) source = sw_source_new ("random", "", 0);
  g_autoptr (SwStatechartBuilder) builder = sw_statechart_builder_new (source);
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  int n_vertices = g_rand_int_range (random, 1, 24);

  builder->chart->name = "random";
  for (int i = 0; i < n_vertices; i++)
    add_vertex (builder, random);
  for (int i = g_rand_int_range (random, 0, n_vertices + 6); i > 0; i--)
    add_transition (builder, random);
  return sw_statechart_builder_finish (builder, NULL, diagnostics);
}

static void
keep_view (G_GNUC_UNUSED SwView *view)
{
}

/* Whichever flow it would take, both must be sound. */
static void
check_chart (const SwStatechart *statechart, const guint8 *folded)
{
  static const SwViewFuncs funcs = { .free = keep_view };
  SwNestedChart *chart = sw_nested_chart_new (statechart, folded);
  SwView view = { .funcs = &funcs };

  sw_nested_chart_write_faces (chart);
  sw_nested_chart_rank (chart);
  g_assert_true (sw_nested_chart_lay_out (chart, sw_layout_solve, NULL, NULL));
  for (SwFlow flow = 0; flow < SW_N_FLOWS; flow++)
    {
      g_autoptr (SwScene) scene = sw_scene_new (&view);

      sw_nested_chart_add_shapes (chart, flow, scene);
      check_geometry (chart, scene);
    }
  sw_nested_chart_free (chart);
}

static void
test_nothing_touches (gconstpointer seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autoptr (SwStatechart) statechart = make_random_chart (random);
  g_autofree guint8 *folded = g_new0 (guint8, statechart->n_vertices);

  for (guint32 i = 1; i < statechart->n_vertices; i++)
    folded[i] = one_in (random, 8);
  check_chart (statechart, folded);
}

static void
test_file (gconstpointer path)
{
  g_autofree char *text = NULL;
  g_autoptr (SwCompilation) compilation = NULL;
  g_autofree guint8 *folded = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  compilation = sw_test_compile_file (path, text, NULL);
  if (compilation->statechart == NULL)
    {
      g_test_skip ("it is not one statechart");
      return;
    }
  folded = g_new0 (guint8, compilation->statechart->n_vertices);
  check_chart (compilation->statechart, folded);
}

int
main (int argc, char **argv)
{
  const char *seeds = g_getenv ("SEEDS");
  guint n_seeds = seeds != NULL ? (guint) g_ascii_strtoull (seeds, NULL, 10) : DEFAULT_SEEDS;

  g_test_init (&argc, &argv, NULL);
  for (int i = 1; i < argc; i++)
    {
      g_autofree char *name = g_strdup_printf ("/statechart/file/%d", i);

      g_test_add_data_func (name, argv[i], test_file);
    }
  for (guint seed = 0; argc == 1 && seed < n_seeds; seed++)
    {
      g_autofree char *name = g_strdup_printf ("/statechart/nothing-touches/%u", seed);

      g_test_add_data_func (name, GUINT_TO_POINTER (seed), test_nothing_touches);
    }
  if (argc == 1)
    add_view_tests ();
  return g_test_run ();
}

/* `test-chart FILE...` also checks the geometry of those machines' charts. */
#include "tests/chart/test-chart.h"

#include "engine/compile/compilation.h"

SwCompilation *
wrap_machine (SwMachine *machine)
{
  SwCompilation *compilation = sw_compilation_new (machine->sources->pdata[0], machine->host);

  compilation->machine = sw_machine_ref (machine);
  return compilation;
}

SwScene *
make_chart (SwCompilation *compilation, SwChartOptions options)
{
  g_autoptr (GError) error = NULL;
  SwScene *scene;

  options.start = compilation->machine->start;
  scene = sw_states_scene_new (compilation, &options, sw_layout_solve, NULL, &error);
  g_assert_no_error (error);
  return scene;
}

SwScene *
make_scene (SwMachine *machine, guint32 around)
{
  g_autoptr (SwCompilation) compilation = wrap_machine (machine);

  return make_chart (compilation, (SwChartOptions){ .around = around });
}

SwScene *
make_scene_of (const char *statements)
{
  g_autoptr (SwCompilation) compilation = sw_test_compile (statements, NULL);

  return make_chart (compilation, (SwChartOptions){ .around = SW_NONE });
}

SwMachine *
make_random_machine (guint32 seed, guint n_states)
{
  static const char padding[] = "_with_a_name_that_goes_on_for_much_too_long";
  g_autoptr (GRand) chance = g_rand_new_with_seed (seed);
  g_autoptr (GString) table = g_string_new ("src,dst,event,callback\n");
  g_autoptr (SwCompilation) compilation = NULL;
  int n = (int) n_states;
  int most_rows = g_rand_int_range (chance, 2, 9);

  for (int state = 0; state < n; state++)
    for (int row = g_rand_int_range (chance, 1, most_rows); row-- > 0;)
      {
        int targets[] = { (state + 1) % n, state, 0, g_rand_int_range (chance, 0, n),
                          MIN (state + 2, n - 1) };
        int target = targets[row == 0 ? 0 : g_rand_int_range (chance, 0, 5)];

        g_string_append_printf (table, "%d%.*s,%d%.*s,%c%.*s,%.*s\n", state, state % 7 ? 0 : state,
                                padding, target, target % 7 ? 0 : target, padding, 'a' + row,
                                row * row, padding, MAX (g_rand_int_range (chance, -40, 40), 0),
                                padding);
      }
  compilation = sw_test_compile_file ("random.csv", table->str, NULL);
  g_assert_nonnull (compilation->machine);
  return sw_machine_ref (compilation->machine);
}

guint32
walk (const SwMachine *machine, const char *input)
{
  guint32 state = machine->start;

  for (; *input != '\0'; input++)
    {
      guint32 edge = sw_machine_find_edge (machine, state, *input, SW_NONE, 0);

      g_assert_cmpuint (edge, !=, SW_NONE);
      state = machine->edges[edge].target;
    }
  return state;
}

const SwShape *
find_shape (const SwScene *scene, SwShapeKind kind, SwPart part)
{
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);

  while (n-- > 0)
    if (shapes[n].kind == kind && shapes[n].part.kind == part.kind
        && shapes[n].part.index == part.index)
      return &shapes[n];
  return NULL;
}

const SwMachine *
get_machine (const SwScene *scene)
{
  return sw_scene_get_view (scene)->machine;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  add_file_tests (argv + 1);
  if (argc > 1)
    return g_test_run ();
  add_canvas_tests ();
  add_geometry_tests ();
  add_layout_tests ();
  add_legend_tests ();
  add_mode_tests ();
  add_palette_tests ();
  add_path_tests ();
  add_reading_tests ();
  add_scene_tests ();
  add_tape_tests ();
  add_view_tests ();
  return g_test_run ();
}

/* `test-rules FILE...` checks the diagrams of those files instead, and prints their sizes and
 * times. A file's includes are also sought in the folders of $RULES_INCLUDE_PATH. */
#include "tests/chart/test-rules.h"

#include "ui/chart/rules/opening.h"

/* Opening goes on until a diagram has this many boxes. */
#define MAX_BOXES 150

SwRules *
make_rules (SwCompilation *compilation)
{
  g_autoptr (GError) error = NULL;
  SwRules *rules = sw_rules_new (compilation, compilation->start, sw_layout_solve, NULL, &error);

  g_assert_no_error (error);
  return rules;
}

/* Returns whether it has opened the closed boxes, which it does if they are not too many. */
static gboolean
open_level (const SwDiagram *diagram, SwIndices *open)
{
  guint n_open = open->length;
  guint n_boxes = 0;

  for (const SwRailItem *item = diagram->root; item != NULL;
       item = sw_rail_item_get_following (item))
    {
      n_boxes += sw_rail_item_is_closed (item);
      if (item->can_open && !item->is_open && n_boxes <= MAX_BOXES)
        sw_vector_push (open, item->part.number);
    }
  sw_indices_make_set (open);
  return open->length > n_open && n_boxes <= MAX_BOXES;
}

static void
check_instance (const SwGrammarFacts *facts, SwUse instance, double width)
{
  g_auto (SwIndices) open = { 0 };
  gboolean has_more = TRUE;

  sw_opening_add_first (facts, &open, instance, width, SW_SCREEN_HEIGHT);
  while (has_more)
    {
      g_autoptr (SwDiagram) diagram = sw_diagram_new (facts, instance, &open, width);

      check_diagram (diagram);
      has_more = open_level (diagram, &open);
    }
}

/* Of the processor, so that a busy machine does not count. */
static double
get_milliseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

/* The longest that it takes to open or close one box of a scene. */
static double
time_toggles (SwRules *rules, const SwScene *scene, SwIndices *open)
{
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);
  double longest = 0;

  for (guint i = 0; i < n; i++)
    {
      double start = get_milliseconds ();

      if (shapes[i].part.kind != SW_PART_USE
          || !sw_rules_toggle (rules, open, shapes[i].part.index))
        continue;
      sw_scene_unref (sw_rules_scene_new (rules, open, SW_SCREEN_WIDTH));
      longest = MAX (longest, get_milliseconds () - start);
      sw_rules_toggle (rules, open, shapes[i].part.index);
    }
  return longest;
}

static void
measure (const char *path, SwCompilation *compilation)
{
  double start = get_milliseconds ();
  g_autoptr (SwRules) rules = make_rules (compilation);
  g_auto (SwIndices) open = sw_rules_choose_open (rules, SW_SCREEN_WIDTH, SW_SCREEN_HEIGHT);
  g_autoptr (SwScene) scene = sw_rules_scene_new (rules, &open, SW_SCREEN_WIDTH);
  double first = get_milliseconds () - start;
  SwRect bounds = sw_scene_get_bounds (scene);

  g_test_message ("%s %s: %.0f x %.0f, first picture %.1f ms, slowest box %.1f ms", path,
                  compilation->spec->name, bounds.width, bounds.height, first,
                  time_toggles (rules, scene, &open));
}

static void
check_compilation (const char *path, SwCompilation *compilation)
{
  g_autoptr (SwGrammarFacts) facts = NULL;

  if (compilation->machine == NULL || compilation->uses == NULL)
    {
      g_test_message ("%s: no rules to draw", path);
      return;
    }
  measure (path, compilation);
  facts = sw_grammar_facts_new (compilation);
  for (guint i = 0; i < facts->uses->n_instances; i++)
    {
      check_instance (facts, facts->uses->instances[i], SW_SCREEN_WIDTH);
      check_instance (facts, facts->uses->instances[i], 400);
    }
}

static void
test_file (gconstpointer path)
{
  const char *search = g_getenv ("RULES_INCLUDE_PATH");
  g_auto (GStrv) folders = g_strsplit (search != NULL ? search : "", ":", -1);
  SwCompileOptions options = { .include_folders = (const char *const *) folders };
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  g_autoptr (SwCompilation) compilation = NULL;

  g_file_get_contents (path, &text, NULL, &error);
  g_assert_no_error (error);
  compilation = sw_test_compile_file (path, text, &options);
  if (compilation->file == NULL || compilation->file->n_specs < 2)
    {
      check_compilation (path, compilation);
      return;
    }
  for (guint i = 0; i < compilation->file->n_specs; i++)
    {
      g_autoptr (SwCompilation) one = NULL;

      options.spec = compilation->file->specs[i]->name;
      one = sw_test_compile_file (path, text, &options);
      check_compilation (path, one);
    }
}

static void
test_examples (void)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "data", "examples", NULL);
  g_autoptr (GDir) names = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (names)) != NULL;)
    if (g_str_has_suffix (name, ".rl"))
      {
        g_autofree char *path = g_build_filename (folder, name, NULL);

        test_file (path);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (int i = 1; i < argc; i++)
    {
      g_autofree char *name = g_strdup_printf ("/files/%d", i);

      g_test_add_data_func (name, argv[i], test_file);
    }
  if (argc > 1)
    return g_test_run ();
  g_test_add_func ("/geometry/examples", test_examples);
  add_rules_drawing_tests ();
  return g_test_run ();
}

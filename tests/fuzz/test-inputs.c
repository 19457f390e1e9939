/* Feeds each target its saved inputs: the seeds, and every input that has shown a fault. */
#include "tests/fuzz/targets.h"

static void
test_saved_inputs (gconstpointer data)
{
  const SwFuzzTarget *target = data;
  g_autofree char *folder = g_build_filename (SW_FUZZ_FOLDER, "inputs", target->name, NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  g_assert_nonnull (listing);
  while ((name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (SwSource) source = sw_source_load (path, NULL, NULL);

      g_test_message ("%s", path);
      target->feed (source->text, source->length);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const SwFuzzTarget *target = sw_fuzz_targets; target->name != NULL; target++)
    {
      g_autofree char *path = g_strconcat ("/inputs/", target->name, NULL);

      g_test_add_data_func (path, target, test_saved_inputs);
    }
  return g_test_run ();
}

/* The real window, driven with keys and clicks. Run it under Xvfb. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#include <locale.h>

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  g_test_init (&argc, &argv, NULL);
  sw_driver_init ();
  sw_add_stepping_tests ();
  sw_add_editing_tests ();
  sw_add_source_tests ();
  sw_add_assist_tests ();
  sw_add_debugging_tests ();
  sw_add_project_tests ();
  sw_add_host_code_tests ();
  sw_add_tree_tests ();
  return g_test_run ();
}

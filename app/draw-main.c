/* `statewalk-draw`, the private program that links cairo and Graphviz. `statewalk export` becomes
 * it, and the window starts it to lay out each chart. */
#include "app/commands.h"
#include "app/program.h"
#include "app/report.h"
#include "ui/chart/layout.h"

#include <glib/gi18n-lib.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

static int
lay_out (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) question = NULL;
  g_autoptr (GBytes) answer = NULL;
  g_autoptr (GString) bytes = g_string_new (NULL);
  char piece[BUFSIZ];

  /* A window that is killed cannot end its child. */
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  for (gsize length; (length = fread (piece, 1, sizeof piece, stdin)) > 0;)
    g_string_append_len (bytes, piece, (gssize) length);
  question = g_string_free_to_bytes (g_steal_pointer (&bytes));
  answer = sw_layout_answer (question, &error);
  if (answer == NULL)
    return sw_fail_with_error (error);
  if (g_bytes_get_size (answer) > 0)
    fwrite (g_bytes_get_data (answer, NULL), 1, g_bytes_get_size (answer), stdout);
  return SW_EXIT_OK;
}

int
main (int argc, char **argv)
{
  sw_program_init ();
  if (argc == 2 && g_str_equal (argv[1], "layout"))
    return sw_program_finish (lay_out ());
  return sw_fail (_ ("this program is a part of Statewalk; run “statewalk export”"));
}

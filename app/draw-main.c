/* `statewalk-draw`, the private program that links Graphviz. `statewalk export` executes it, and
 * the window starts it to lay out each chart. */
#include "app/cli/program.h"
#include "app/cli/report.h"
#include "app/commands/commands.h"
#include "ui/chart/layout/layout.h"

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
  g_autoptr (GMappedFile) file = g_mapped_file_new_from_fd (STDIN_FILENO, FALSE, &error);

  /* A window that is killed cannot end its child. */
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  if (file == NULL)
    return sw_fail_with_error (error);
  question = g_mapped_file_get_bytes (file);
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
  sw_program_init_command ();
  if (argc >= 2 && g_str_equal (argv[1], "export"))
    return sw_program_finish (sw_cmd_export (argc - 1, argv + 1));
  if (argc == 2 && g_str_equal (argv[1], "layout"))
    return sw_program_finish (lay_out ());
  return sw_fail (_ ("this program is a part of Statewalk; run “statewalk export”"));
}

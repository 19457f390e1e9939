/* Compiles and checks the machines of a plan, and finds or makes their edits. It uses several
 * threads, unless files are to be changed. */
#pragma once

#include "app/commands/check/fix-file.h"
#include "engine/check/project/plan.h"

typedef struct
{
  SwCheckOptions check;
  SwFixFlags fix;
  gboolean wants_edits;
  FILE *fix_stream; /* where --fix tells what it did */

  /* Called on the first thread, in the order of the tasks. The report is NULL if the compilation
   * has no machine. Both are freed after the call. */
  void (*on_done) (SwCompilation *compilation, SwReport *report, gpointer user_data);
  gpointer user_data;
} SwTaskRunner;

/* Returns FALSE if a file could not be fixed, which it has said. */
gboolean sw_run_check_tasks (const SwTaskRunner *runner, const GPtrArray *tasks);

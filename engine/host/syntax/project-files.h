/* Finds and loads the files of a project, within a budget. It only ever reads. */
#pragma once

#include "engine/host/syntax/program.h"

/* Whether a file is there. If not, the program notes that it was sought. */
gboolean sw_project_files_has (SwProgram *program, const char *path);
/* The path of a file that another names, or NULL. The caller frees it. With nearby, the folders
 * above the naming file are tried too, as a build's own -I flags would be. */
char *sw_project_files_find (SwProgram *program, const SwSource *from, const char *name,
                             gboolean nearby);
/* The program owns the result. It is NULL for a file that has been loaded before, and, with
 * *is_lost set, for one that cannot be read or is past the budget. */
SwSource *sw_project_files_load (SwProgram *program, const char *path, gboolean *is_lost);
/* The sorted paths of the files with a suffix, beside the machine's and in its include folders. */
GPtrArray *sw_project_files_list (SwProgram *program, const char *suffix);
/* Whether this is the code that was generated from the machine's own file, or from a copy of it. */
gboolean sw_source_is_output_of (const SwSource *source, const SwMachine *machine);

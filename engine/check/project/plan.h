/* Works out which machines to check, so that some files and folders are checked whole: each
 * specification that has an instance, and for a fragment those of the files that include it. */
#pragma once

#include "engine/compile/compile.h"

/* One machine. Tasks share nothing that changes, so each may run on its own thread. */
typedef struct
{
  SwSource *source;
  SwCompileOptions compile;
  GHashTable *used_names; /* for SwCheckOptions */
  gboolean is_asked; /* the paths stand for its file, which is not just a fragment's includer */

  /*< private >*/
  char *spec;
  GStrv include_folders;
} SwCheckTask;

typedef struct
{
  GPtrArray *tasks;       /* of SwCheckTask */
  GPtrArray *diagnostics; /* errors for what cannot be read, and notes on how the rest was */
  /* The real paths of the files of which the tasks give every finding, as a set. */
  GHashTable *whole_files;
  GHashTable *read_files; /* the same, of all that it has looked into */

  /*< private >*/
  SwFolderCache *neighbours;
} SwCheckPlan;

/* Paths and excludes end with NULL, and the second may be NULL. An exclude is a pattern with * and
 * ?, for a name or several in a path. If the options name a specification or an entry, each file is
 * taken as it is. The tasks borrow from the options. Files that will be edited have their includers
 * looked for in the whole project, even if they are no fragments. */
SwCheckPlan *sw_check_plan_new (const char *const *paths, const char *const *excludes,
                                const SwCompileOptions *given, gboolean will_edit);
void sw_check_plan_free (SwCheckPlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwCheckPlan, sw_check_plan_free)

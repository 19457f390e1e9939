/* The steps of `statewalk diff` for one pair of files: load, compile, compare and print. */
#pragma once

#include "app/cli/notation-options.h"
#include "engine/diff/diff.h"
#include "engine/git/versions.h"

/* Each list has one value for both files, or one for each. */
typedef struct
{
  GStrv notations;
  GStrv hosts;
  GStrv specs;
  GStrv entries;
  GStrv include_folders;
  GStrv own_folders[2];
  char *range;
  SwNotationArguments notation;
  char *encoding;
  gboolean is_json;
  SwDiffOptions diff;
  SwCompileOptions compile[2]; /* which borrow from the above, and have no include folders */
} SwDiffCommand;

/* A machine that is compared in the place of a file that does not compile alone. */
typedef struct
{
  char *location;
  char *spec;            /* NULL if it needs no choosing */
  GStrv include_folders; /* of the project, in which `check` finds its includes; may be NULL */
} SwIncluder;

/* Start from all zeroes. */
typedef struct
{
  SwVersions versions;
  const SwIncluder *includer; /* whose versions they are, or NULL for the user's files */
  SwCompilation *compilations[2];
  SwDiff *diff;
} SwDiffTask;

/* Fills in what follows from the arguments. FALSE after printing an error. */
gboolean sw_diff_command_resolve (SwDiffCommand *options);
/* A side's include folders, its own first. The includer may be NULL. The caller frees them. */
GStrv sw_diff_command_dup_folders (const SwDiffCommand *options, const SwIncluder *includer,
                                   guint side);

gboolean sw_diff_task_load (const SwDiffCommand *options, GStrv paths, SwVersions *versions,
                            GError **error);
/* Prints nothing. Returns the compilation that failed, or NULL. */
const SwCompilation *sw_diff_task_compile (const SwDiffCommand *options, SwDiffTask *pair);
/* Prints how the compiles went. Returns whether both sides have a machine. */
gboolean sw_diff_task_report (const SwDiffCommand *options, const SwDiffTask *pair);
/* FALSE after printing an error. */
gboolean sw_diff_task_run (const SwDiffCommand *options, SwDiffTask *pair);
/* `through` is as for sw_diff_print_json(). Returns an exit status. */
int sw_diff_task_print (const SwDiffCommand *options, const SwDiffTask *pair, const char *through);
void sw_diff_task_clear (SwDiffTask *pair);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwDiffTask, sw_diff_task_clear)

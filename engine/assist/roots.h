/* The files through which one file is read: those of its project that include it, or that share an
 * included file with it. Finding them lists the project's files, so a caller keeps the result until
 * a file is saved or an include changes. It is immutable and reference-counted. */
#pragma once

#include "engine/compile/compile.h"

typedef struct
{
  char *path;
  GStrv
      include_folders; /* those of the options, then those in which the project has its includes */
  gboolean includes_source;
} SwRoot;

typedef struct
{
  SwRoot own;        /* the file itself */
  GArray *others;    /* of SwRoot */
  gboolean is_whole; /* FALSE if the project is too large to be sure that there are no more */
} SwRoots;

SwRoots *sw_roots_new (SwSource *source, const SwCompileOptions *options);
SwRoots *sw_roots_ref (SwRoots *roots);
void sw_roots_unref (SwRoots *roots);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwRoots, sw_roots_unref)

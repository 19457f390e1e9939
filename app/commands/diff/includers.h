/* The machines through which two versions of a file are compared, if it does not compile alone. */
#pragma once

#include "engine/compile/compile.h"
#include "engine/git/versions.h"

typedef struct
{
  char *location;
  char *spec;            /* NULL if it needs no choosing */
  GStrv include_folders; /* of the project, in which `check` finds its includes; may be NULL */
} SwIncluder;

/* Of SwIncluder: those that `check` takes for the working file, then those beside it in either
 * revision. The file itself is one if all that it lacks is an include folder. */
GPtrArray *sw_includers_list (const SwVersions *versions, const SwCompileOptions *options);
/* Adds those that lie beside a source, unless they are listed. */
void sw_includers_add_beside (GPtrArray *includers, const SwSource *source);

/* Whether a source is either version. It may be NULL. */
gboolean sw_versions_have (const SwVersions *versions, const SwSource *source);

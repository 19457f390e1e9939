/* Reads a Ragel file, with what it includes and imports, into a syntax tree. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/syntax/tree.h"

typedef struct
{
  SwHost host;                        /* never SW_HOST_UNKNOWN */
  const char *const *include_folders; /* ends with NULL; may be NULL */
  GPtrArray *overlays; /* of SwSource, read in place of the files at their paths; may be NULL */
  /* For a file that is only ever included, and uses names that its includer defines. An unknown
   * action is then a warning and does nothing; an unknown machine is an error only if it is built.
   */
  gboolean allows_undefined;
  const SwLimits *limits;
  GCancellable *cancellable;
} SwParseOptions;

/* Returns NULL after adding at least one error to diagnostics. */
SwFile *sw_parse (SwSource *source, const SwParseOptions *options, GPtrArray *diagnostics);

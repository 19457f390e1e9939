/* The diagnostics of one build, and whether it can go on. */
#pragma once

#include "engine/base/diagnostic.h"

typedef struct
{
  GPtrArray *diagnostics;
  GHashTable *seen; /* the messages so far, each with its place */
  SwSpan span;      /* the expression being built */
  /* Once set, operations return early and leave FSMs that are only fit to be freed. */
  gboolean has_failed;
} SwBuildLog;

/* Adds a diagnostic, unless the same has been said of the same place: then it returns NULL. An
 * error does not stop the build, which may find more. */
SwDiagnostic *sw_build_log_add (SwBuildLog *log, SwSeverity severity, SwCause cause, SwSpan span,
                                const char *format, ...) G_GNUC_PRINTF (5, 6);
/* Warns that Ragel builds something other than what the current expression says. */
void sw_build_log_add_quirk (SwBuildLog *log, const char *message);

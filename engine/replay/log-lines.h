/* Reads the lines of p and cs that a program has printed. */
#pragma once

#include "engine/base/vector.h"
#include "engine/run/run.h"

typedef struct
{
  gint64 p;
  guint32 cs;
  guint number; /* in the file, from 1 */
} SwLogLine;

typedef SW_VECTOR (SwLogLine) SwLogLines;

/* Appends at least one line, or fails. Each must fit the setup's machine and input. */
gboolean sw_log_read_lines (SwLogLines *lines, SwSource *log, const SwRunSetup *setup,
                            GError **error);
/* Sets an error that names a line of the log, and returns FALSE. */
gboolean sw_log_fail (SwSource *log, guint line, GError **error, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

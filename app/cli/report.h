/* How a program reports: exit statuses, and messages on a terminal. Whatever a message quotes from
 * the user is printed as inert text. */
#pragma once

#include "engine/base/diagnostic.h"

#include <stdio.h>

typedef enum
{
  SW_EXIT_OK = 0,        /* accepted; no warning; equal; every case passed; written */
  SW_EXIT_FAILED = 1,    /* rejected, incomplete or stuck; warnings; different; out of date */
  SW_EXIT_ERROR = 2,     /* wrong usage, unreadable file, compile error, past a limit */
  SW_EXIT_UNDECIDED = 3, /* stopped at a choice with no answer */
} SwExit;

typedef enum
{
  SW_STYLE_PLAIN,
  SW_STYLE_BOLD,
  SW_STYLE_DIM,
  SW_STYLE_GOOD,
  SW_STYLE_NOTE,
  SW_STYLE_WARNING,
  SW_STYLE_ERROR,
} SwStyle;

/* The escape sequence that starts a style, which SW_STYLE_PLAIN ends. It is empty unless the stream
 * is a terminal and the user allows colour. It asks the system, so keep it out of hot loops. */
const char *sw_style (FILE *stream, SwStyle style);

/* Prints one line's worth of text in a style, with control characters as escapes. No line end. */
void sw_print_styled (FILE *stream, SwStyle style, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* The same, and then a line end. */
void sw_print_line (FILE *stream, SwStyle style, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Prints "file:line:column: ", if the span has a source. */
void sw_print_place (FILE *stream, SwSpan span);

/* Prints "file:line:column: severity: message", then the excerpt. The span may have no source. */
void sw_report (FILE *stream, SwSeverity severity, SwSpan span, const char *message);
/* The span's first line, cut down if it is long, and a caret below it. */
void sw_report_excerpt (FILE *stream, SwSeverity severity, SwSpan span);
/* Reports each on standard error. */
void sw_report_diagnostics (const GPtrArray *diagnostics);

/* Each prints "statewalk: error: message" on standard error, and returns SW_EXIT_ERROR. */
int sw_fail (const char *format, ...) G_GNUC_PRINTF (1, 2);
int sw_fail_with_error (const GError *error);

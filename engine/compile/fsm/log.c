#include "engine/compile/fsm/log.h"

SwDiagnostic *
sw_build_log_add (SwBuildLog *log, SwSeverity severity, SwCause cause, SwSpan span,
                  const char *format, ...)
{
  g_autofree char *message = NULL;
  SwDiagnostic *diagnostic;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!g_hash_table_add (log->seen,
                         g_strdup_printf ("%p %u %s", (void *) span.source, span.start, message)))
    return NULL;
  diagnostic = sw_diagnostics_add (log->diagnostics, severity, span, "%s", message);
  diagnostic->cause = cause;
  return diagnostic;
}

void
sw_build_log_add_quirk (SwBuildLog *log, const char *message)
{
  sw_build_log_add (log, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, log->span, "%s", message);
}

#include "engine/base/diagnostic.h"

#include <glib/gi18n-lib.h>

static void
diagnostic_free (gpointer data)
{
  SwDiagnostic *diagnostic = data;

  g_clear_pointer (&diagnostic->span.source, sw_source_unref);
  g_free (diagnostic->message);
  g_free (diagnostic->replacement);
  g_free (diagnostic);
}

GPtrArray *
sw_diagnostics_new (void)
{
  return g_ptr_array_new_with_free_func (diagnostic_free);
}

SwDiagnostic *
sw_diagnostics_add (GPtrArray *diagnostics, SwSeverity severity, SwSpan span, const char *format,
                    ...)
{
  SwDiagnostic *diagnostic = g_new0 (SwDiagnostic, 1);
  va_list arguments;

  va_start (arguments, format);
  diagnostic->message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  diagnostic->severity = severity;
  diagnostic->span = span;
  if (span.source != NULL)
    sw_source_ref (span.source);
  g_ptr_array_add (diagnostics, diagnostic);
  return diagnostic;
}

void
sw_diagnostics_add_limit (GPtrArray *diagnostics, SwSpan span, const SwLimits *limits,
                          SwLimit limit)
{
  g_autofree char *reason = sw_limits_describe (limits, limit);

  sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, span, "%s", reason)->cause = SW_CAUSE_LIMIT;
}

void
sw_diagnostics_add_cancelled (GPtrArray *diagnostics, SwSpan span)
{
  sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, span, _ ("the work was cancelled"))->cause =
      SW_CAUSE_CANCELLED;
}

const SwDiagnostic *
sw_diagnostics_find_error (const GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const SwDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->severity == SW_SEVERITY_ERROR)
        return diagnostic;
    }
  return NULL;
}

const char *
sw_severity_get_name (SwSeverity severity)
{
  static const char *const names[] = { "note", "warning", "error" };

  return names[severity];
}

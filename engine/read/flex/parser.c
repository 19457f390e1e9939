/* Messages, start conditions and symbols. */
#include "engine/read/flex/parser.h"

/* A file with more is hardly meant for flex. */
#define MAX_MESSAGES 100

SwDiagnostic *
sw_flex_report (SwFlexParser *parser, SwSeverity severity, SwSpan span, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (parser->is_quiet || parser->builder->has_failed
      || (parser->diagnostics->len >= MAX_MESSAGES
          && (severity != SW_SEVERITY_ERROR || sw_diagnostics_find_error (parser->diagnostics)))
      || !g_hash_table_add (parser->reported,
                            GUINT_TO_POINTER (2 * span.start + (severity == SW_SEVERITY_ERROR))))
    return NULL;
  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return sw_diagnostics_add (parser->diagnostics, severity, span, "%s", message);
}

void
sw_flex_report_unknown (SwFlexParser *parser, SwSpan name, char *message, const char *nearest)
{
  SwDiagnostic *error =
      nearest != NULL
          /* Translators: the first is an error such as "there is no option named..." */
          ? sw_flex_error (parser, name, _ ("%s; did you mean “%s”?"), message, nearest)
          : sw_flex_error (parser, name, "%s", message);

  if (error != NULL)
    error->replacement = g_strdup (nearest);
  g_free (message);
}

guint32
sw_flex_find_condition (const SwFlexParser *parser, SwSpan name)
{
  g_autofree char *text = sw_span_dup_text (name);

  return GPOINTER_TO_UINT (g_hash_table_lookup (parser->conditions_by_name, text)) - 1;
}

void
sw_flex_add_condition (SwFlexParser *parser, SwFlexCondition condition)
{
  condition.eof_rule = SW_NONE;
  sw_vector_push (&parser->conditions, condition);
  g_hash_table_insert (parser->conditions_by_name, (gpointer) condition.name,
                       GUINT_TO_POINTER (parser->conditions.length));
}

guint32
sw_flex_declare (SwFlexParser *parser, SwSymbolKind kind, const char *name, SwSpan name_span,
                 SwSpan span)
{
  sw_vector_push (&parser->symbols, (SwSymbol){ kind, name, name_span, span, .parent = SW_NONE });
  return parser->symbols.length - 1;
}

void
sw_flex_note_use (SwFlexParser *parser, SwSpan span, guint32 symbol)
{
  sw_vector_push (&parser->references, (SwReference){ span, symbol, FALSE });
}

void
sw_flex_note_statement (SwFlexParser *parser, gboolean is_rule)
{
  sw_vector_push (&parser->statements, (SwStatementStart){ sw_flex_span (parser, 0, 0), parser->at,
                                                           .is_in_scanner = is_rule });
}

#include "app/commands/check/annotations.h"

#include "app/commands/check/print-finding.h"
#include "app/commands/check/web-places.h"
#include "engine/base/escape.h"

#include <stdio.h>
#include <string.h>

#define SPECIAL_IN_MESSAGE "%\r\n"
#define SPECIAL_IN_PROPERTY SPECIAL_IN_MESSAGE ":,"

/* What is special becomes %HH, and the rest is printed as inert text. */
static void
print_escaped (const char *text, const char *special)
{
  while (*text != '\0')
    {
      gsize length = strcspn (text, special);
      g_autofree char *plain = sw_printable (text, (gssize) length);

      fputs (plain, stdout);
      text += length;
      if (*text != '\0')
        printf ("%%%02X", (guchar) *text++);
    }
}

/* GitHub takes columns only within one line, and its last column is the last one marked. */
static void
print_place (const char *checkout, SwSpan span)
{
  g_autofree char *path = sw_dup_checkout_path (checkout, span.source);
  SwPosition start = sw_get_text_position (span.source, span.start, SW_COLUMNS_CODE_POINTS);
  SwPosition end = sw_get_text_position (span.source, span.end, SW_COLUMNS_CODE_POINTS);

  fputs ("file=", stdout);
  print_escaped (path, SPECIAL_IN_PROPERTY);
  printf (",line=%u,endLine=%u,", start.line, end.line);
  if (start.line == end.line)
    printf ("col=%u,endColumn=%u,", start.column, MAX (end.column - 1, start.column));
}

static void
annotate (const char *checkout, SwSeverity severity, SwSpan span, const char *title,
          const char *message)
{
  printf ("::%s ", severity == SW_SEVERITY_NOTE ? "notice" : sw_severity_get_name (severity));
  if (span.source != NULL)
    print_place (checkout, span);
  fputs ("title=", stdout);
  print_escaped (title, SPECIAL_IN_PROPERTY);
  fputs ("::", stdout);
  print_escaped (message, SPECIAL_IN_MESSAGE);
  putchar ('\n');
}

void
sw_annotate_finding (const char *checkout, const SwFinding *finding,
                     const SwCompilation *compilation)
{
  g_autofree char *paragraph = sw_finding_dup_paragraph (finding, compilation);
  g_autoptr (GString) message = g_string_new (paragraph);
  g_autofree char *title =
      g_strdup_printf ("Statewalk: %s", sw_finding_kind_get_name (finding->kind));

  for (guint i = 0; i < finding->places->len; i++)
    {
      const SwRelatedPlace *place = &g_array_index (finding->places, SwRelatedPlace, i);
      g_autofree char *path =
          place->span.source != NULL ? sw_dup_checkout_path (checkout, place->span.source) : NULL;

      if (path != NULL)
        g_string_append_printf (message, "\n%s:%u: %s", path,
                                sw_span_get_position (place->span).line, place->label);
    }
  annotate (checkout, finding->severity, finding->span, title, message->str);
}

void
sw_annotate_diagnostic (const char *checkout, const SwDiagnostic *diagnostic)
{
  annotate (checkout, diagnostic->severity, diagnostic->span, "Statewalk", diagnostic->message);
}

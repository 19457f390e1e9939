#include "engine/read/encoding.h"

#include <glib/gi18n-lib.h>

static const char *
explain (const SwSource *source, char byte)
{
  if (byte == '\0')
    return _ ("this is a NUL byte; if the file is UTF-16, save it as UTF-8");
  if (g_regex_match_simple ("\\.[ct]sv$", source->path, G_REGEX_RAW | G_REGEX_CASELESS, 0))
    return _ ("this is not UTF-8 text; save the table as UTF-8 (“CSV UTF-8” in a spreadsheet)");
  return _ ("this is not UTF-8 text; save the file as UTF-8");
}

gboolean
sw_check_encoding (SwSpan span, GPtrArray *diagnostics)
{
  const char *end;

  if (g_utf8_validate_len (span.source->text + span.start, span.end - span.start, &end))
    return TRUE;
  span.start = (guint32) (end - span.source->text);
  span.end = span.start + 1;
  sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, span, "%s", explain (span.source, *end))
      ->cause = SW_CAUSE_ENCODING;
  return FALSE;
}

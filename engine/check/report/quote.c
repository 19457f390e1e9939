#include "engine/check/report/quote.h"

#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "engine/search/witness.h"

#include <glib/gi18n-lib.h>

#define MAX_SOURCE_CHARS 40
#define MAX_KEYS 40
#define MAX_ACTION_CHARS 32

static const char *
keep (SwQuoter quoter, GString *text)
{
  const char *kept = g_string_chunk_insert_const (quoter.strings, text->str);

  g_string_free (text, TRUE);
  return kept;
}

/* Line ends and the white space around them become one space. */
static void
append_source (GString *out, SwSpan span)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *shown = NULL;
  guint32 at = span.start;

  while (at < span.end && line->len < 8 * MAX_SOURCE_CHARS)
    {
      const char *text = span.source->text;
      guint32 end = at;
      gboolean is_layout = FALSE;

      for (; end < span.end && g_ascii_isspace (text[end]); end++)
        is_layout |= text[end] != ' ' || end > at + 1;
      end = MAX (end, at + 1);
      g_string_append_len (line, is_layout ? " " : text + at, is_layout ? 1 : end - at);
      at = end;
    }
  shown = sw_printable (line->str, line->len);
  if (g_utf8_strlen (shown, -1) > MAX_SOURCE_CHARS)
    g_string_append_printf (out, "`%.*s…`",
                            (int) (g_utf8_offset_to_pointer (shown, MAX_SOURCE_CHARS - 1) - shown),
                            shown);
  else
    g_string_append_printf (out, "`%s`", shown);
}

const char *
sw_quote_span (SwQuoter quoter, SwSpan span)
{
  GString *text = g_string_new (NULL);

  append_source (text, span);
  return keep (quoter, text);
}

const char *
sw_quote_place (SwQuoter quoter, SwSpan span)
{
  GString *text = g_string_new (NULL);

  append_source (text, span);
  g_string_append (text, " (");
  sw_describe_place (text, quoter.machine, span);
  return keep (quoter, g_string_append_c (text, ')'));
}

const char *
sw_quote_keys (SwQuoter quoter, const SwKey *keys, guint length)
{
  GString *text = g_string_new (NULL);
  SwSpelling spelling = sw_spell_keys (quoter.machine, keys, MIN (length, MAX_KEYS));
  g_autofree char *bare = NULL;

  sw_append_printable (text, spelling.text, -1);
  if (length > MAX_KEYS)
    g_string_append (text, "…");
  bare = g_strdup (text->str);
  g_string_printf (text, _ ("“%s”"), bare);
  g_free (spelling.text);
  return keep (quoter, text);
}

const char *
sw_quote_action (SwQuoter quoter, guint32 action)
{
  GString *text = g_string_new ("`");

  sw_describe_action (text, quoter.machine, action, MAX_ACTION_CHARS);
  return keep (quoter, g_string_append_c (text, '`'));
}

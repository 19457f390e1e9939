#include "engine/check/report/quote.h"

#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "engine/search/witness.h"

#include <glib/gi18n-lib.h>

#define MAX_SOURCE_CHARS 40
#define MAX_KEYS 40
#define N_FIRST_KEYS 10
#define MAX_ACTION_CHARS 32

/* Takes the text. */
static const char *
keep (SwQuoter quoter, char *text)
{
  const char *kept = g_string_chunk_insert_const (quoter.strings, text);

  g_free (text);
  return kept;
}

/* White space becomes one space, unless it is just two spaces. */
const char *
sw_quote_span (SwQuoter quoter, SwSpan span)
{
  g_autoptr (GString) line = g_string_new (NULL);
  g_autofree char *shown = NULL;
  gboolean is_cut;

  for (guint32 at = span.start, end; at < span.end && line->len < 8 * MAX_SOURCE_CHARS; at = end)
    {
      const char *text = span.source->text;
      gboolean is_layout = FALSE;

      for (end = at; end < span.end && g_ascii_isspace (text[end]); end++)
        is_layout |= text[end] != ' ' || end > at + 1;
      end = MAX (end, at + 1);
      g_string_append_len (line, is_layout ? " " : text + at, is_layout ? 1 : end - at);
    }
  shown = sw_printable (line->str, line->len);
  is_cut = g_utf8_strlen (shown, -1) > MAX_SOURCE_CHARS;
  if (is_cut)
    *g_utf8_offset_to_pointer (shown, MAX_SOURCE_CHARS - 1) = '\0';
  return keep (quoter, g_strdup_printf ("`%s%s`", shown, is_cut ? "…" : ""));
}

const char *
sw_quote_place (SwQuoter quoter, SwSpan span)
{
  g_autoptr (GString) place = g_string_new (NULL);

  sw_describe_place (place, quoter.machine, span);
  return keep (quoter, g_strdup_printf ("%s (%s)", sw_quote_span (quoter, span), place->str));
}

const char *
sw_quote_name (SwQuoter quoter, const char *name)
{
  g_autofree char *shown = sw_printable (name, -1);

  return keep (quoter, g_strdup_printf (_ ("“%s”"), shown));
}

static void
append_keys (GString *text, const SwMachine *machine, const SwKey *keys, guint length)
{
  g_autofree char *spelled = sw_spell_keys (machine, keys, length).text;

  sw_append_printable (text, spelled, -1);
}

/* A long input loses its middle, since what goes wrong is at its end. */
const char *
sw_quote_keys (SwQuoter quoter, const SwKey *keys, guint length)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_last = length > MAX_KEYS ? MAX_KEYS - N_FIRST_KEYS : length;

  if (n_last < length)
    {
      append_keys (text, quoter.machine, keys, N_FIRST_KEYS);
      g_string_append (text, "…");
    }
  append_keys (text, quoter.machine, keys + length - n_last, n_last);
  return keep (quoter, g_strdup_printf (_ ("“%s”"), text->str));
}

const char *
sw_quote_action (SwQuoter quoter, guint32 action)
{
  g_autoptr (GString) text = g_string_new (NULL);

  sw_describe_action (text, quoter.machine, action, MAX_ACTION_CHARS);
  return keep (quoter, g_strdup_printf ("`%s`", text->str));
}

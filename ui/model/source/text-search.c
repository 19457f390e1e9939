#include "ui/model/source/text-search.h"

#include "engine/base/bisect.h"
#include "ui/model/source/text-form.h"

#define NOT_INSIDE_A_WORD "(?!(?<=\\w)\\w)"

static SwSpan
get_span (const GArray *matches, guint index)
{
  return g_array_index (matches, SwSourceMark, index).span;
}

/* Finding */

static GRegex *
new_regex (const SwTextQuery *query)
{
  const char *edge = query->wants_whole_words ? NOT_INSIDE_A_WORD : "";
  g_autofree char *escaped = g_regex_escape_string (query->text, -1);
  g_autoptr (GString) pattern = g_string_new (NULL);

  g_string_printf (pattern, "%s%s%s", edge, escaped, edge);
  g_string_replace (pattern, "\r\n", "\n", 0);
  g_string_replace (pattern, "\n", "\\r?\\n", 0);
  return g_regex_new (pattern->str, query->matches_case ? 0 : G_REGEX_CASELESS, 0, NULL);
}

static void
add_matches (GArray *matches, SwSource *source, const GRegex *regex)
{
  SwTextForm form;
  g_autofree char *text = sw_text_decode (source->text, source->length, &form);
  g_autoptr (SwTextIndex) index = NULL;
  g_autoptr (GMatchInfo) info = NULL;
  guint character = 0;
  int counted = 0; /* the bytes of the text before that character */
  int start;
  int end;

  g_string_free (sw_text_encode (text, &form, &index), TRUE);
  for (g_regex_match (regex, text, 0, &info); g_match_info_matches (info);
       g_match_info_next (info, NULL))
    {
      g_match_info_fetch_pos (info, 0, &start, &end);

      guint first = character + g_utf8_strlen (text + counted, start - counted);
      character = first + g_utf8_strlen (text + start, end - start);
      counted = end;
      sw_source_mark_list_add (matches,
                               (SwSpan){ source, sw_text_index_find_byte (index, first),
                                         sw_text_index_find_byte (index, character) },
                               SW_MARK_STYLE_FOUND, NULL);
    }
}

GArray *
sw_text_search (SwProject *project, SwDocument *shown, const SwTextQuery *query)
{
  g_autoptr (GRegex) regex = *query->text != '\0' ? new_regex (query) : NULL;
  GArray *matches = sw_source_mark_list_new ();
  SwDocument *document;

  for (guint i = 0; regex != NULL && (document = sw_project_get_nth_document (project, i)) != NULL;
       i++)
    if (document == shown || (query->covers_includes && sw_project_reads (project, document)))
      add_matches (matches, sw_document_get_source (document), regex);
  return matches;
}

static guint
find_document_index (SwProject *project, const SwSource *source)
{
  SwDocument *document;
  guint i = 0;

  while ((document = sw_project_get_nth_document (project, i)) != NULL
         && !sw_document_is_file_of (document, source))
    i++;
  return i;
}

static gboolean
starts_before (SwProject *project, SwSpan span, SwSpan place)
{
  guint own = find_document_index (project, span.source);
  guint other = find_document_index (project, place.source);

  return own != other ? own < other : span.start < place.start;
}

guint
sw_text_matches_find (SwProject *project, const GArray *matches, SwSpan place)
{
  return SW_BISECT (i, matches->len, starts_before (project, get_span (matches, i), place));
}

/* Replacing */

static GString *
encode_for (const SwSource *source, const char *text)
{
  g_autoptr (GString) lines = g_string_new (text);
  g_autoptr (SwTextIndex) index = NULL;
  SwTextForm form;

  g_free (sw_text_decode (source->text, source->length, &form));
  form.has_bom = FALSE;
  g_string_replace (lines, "\r\n", "\n", 0);
  if (form.uses_crlf)
    g_string_replace (lines, "\n", "\r\n", 0);
  return sw_text_encode (lines->str, &form, &index);
}

/* The matches are all of the document's source. Returns the last new text. */
static SwSpan
replace_in (SwDocument *document, const GArray *matches, guint first, guint end, const char *text)
{
  const SwSource *source = sw_document_get_source (document);
  g_autoptr (GString) new = encode_for (source, text);
  g_autoptr (GString) bytes = g_string_sized_new (source->length);
  guint32 copied = 0;

  for (guint i = first; i < end; i++)
    {
      g_string_append_len (bytes, source->text + copied, get_span (matches, i).start - copied);
      g_string_append_len (bytes, new->str, (gssize) new->len);
      copied = get_span (matches, i).end;
    }

  guint32 last_end = bytes->len;
  g_string_append_len (bytes, source->text + copied, source->length - copied);
  sw_document_set_bytes (document, bytes->str, bytes->len);
  return (SwSpan){ sw_document_get_source (document), last_end - new->len, last_end };
}

SwReplaced
sw_text_replace (SwProject *project, GArray *matches, guint first, guint n, const char *text)
{
  g_autoptr (GArray) held = g_array_ref (matches); /* a change may have its owner search again */
  SwReplaced replaced = { 0 };

  for (guint start = first, end = first; start < first + n; start = end)
    {
      const SwSource *source = get_span (held, start).source;
      SwDocument *document = sw_project_find_document (project, source);

      while (end < first + n && get_span (held, end).source == source)
        end++;
      if (document == NULL || sw_document_is_read_only (document)
          || !sw_sources_have_same_bytes (source, sw_document_get_source (document)))
        continue;
      replaced.last = replace_in (document, held, start, end, text);
      replaced.n_matches += end - start;
      replaced.n_files++;
    }
  return replaced;
}

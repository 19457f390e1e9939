#include "engine/check/report/edit.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void
clear_replacement (gpointer replacement)
{
  g_free (((SwReplacement *) replacement)->text);
}

SwEdit *
sw_edit_new (char *title)
{
  SwEdit *edit = g_new0 (SwEdit, 1);

  edit->title = title;
  edit->replacements = g_array_new (FALSE, FALSE, sizeof (SwReplacement));
  g_array_set_clear_func (edit->replacements, clear_replacement);
  return edit;
}

SwEdit *
sw_edit_copy (const SwEdit *edit)
{
  SwEdit *copy = sw_edit_new (g_strdup (edit->title));

  for (guint i = 0; i < edit->replacements->len; i++)
    sw_edit_replace (copy, sw_edit_get_replacement (edit, i)->span,
                     sw_edit_get_replacement (edit, i)->text);
  copy->aims = edit->aims;
  copy->caveat = edit->caveat;
  return copy;
}

SwEdit *
sw_edit_new_for_diagnostic (const SwDiagnostic *diagnostic)
{
  SwSpan span = diagnostic->span;
  SwEdit *edit;

  if (diagnostic->replacement == NULL)
    return NULL;
  edit = sw_edit_new (
      g_strdup_printf (span.start == span.end ? _ ("Insert “%s”") : _ ("Change it to “%s”"),
                       diagnostic->replacement));
  sw_edit_replace (edit, span, diagnostic->replacement);
  return edit;
}

void
sw_edit_free (SwEdit *edit)
{
  g_free (edit->title);
  g_array_unref (edit->replacements);
  g_free (edit->effect_text);
  g_free (edit);
}

static gboolean
has_crlf (const SwSource *source)
{
  const char *end = source != NULL ? memchr (source->text, '\n', source->length) : NULL;

  return end != NULL && end > source->text && end[-1] == '\r';
}

static gboolean
comes_after (SwSpan a, SwSpan b)
{
  return a.source == b.source && (a.start != b.start ? a.start > b.start : a.end > b.end);
}

void
sw_edit_replace (SwEdit *edit, SwSpan span, const char *text)
{
  GString *own = g_string_new (text);
  guint index = 0;

  if (has_crlf (span.source))
    {
      g_string_replace (own, "\r\n", "\n", 0);
      g_string_replace (own, "\n", "\r\n", 0);
    }
  while (index < edit->replacements->len
         && !comes_after (sw_edit_get_replacement (edit, index)->span, span))
    index++;
  g_array_insert_vals (edit->replacements, index,
                       &(SwReplacement){ span, g_string_free (own, FALSE) }, 1);
}

void
sw_edit_insert_before (SwEdit *edit, SwSpan span, const char *text)
{
  sw_edit_replace (edit, (SwSpan){ span.source, span.start, span.start }, text);
}

void
sw_edit_insert_after (SwEdit *edit, SwSpan span, const char *text)
{
  sw_edit_replace (edit, (SwSpan){ span.source, span.end, span.end }, text);
}

static gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

void
sw_edit_delete (SwEdit *edit, SwSpan span)
{
  const char *text = span.source->text;
  guint32 first = sw_source_get_start (span.source);
  SwSpan wide = span;

  while (wide.start > first && is_blank (text[wide.start - 1]))
    wide.start--;
  while (is_blank (text[wide.end]))
    wide.end++;

  gboolean starts_line = wide.start == first || text[wide.start - 1] == '\n';
  guint line_end = text[wide.end] == '\n' ? 1 : g_str_has_prefix (text + wide.end, "\r\n") ? 2 : 0;

  if (starts_line && line_end > 0)
    wide.end += line_end;
  else if (starts_line || text[span.start - 1] == '(')
    wide.start = span.start;
  else if (line_end == 0)
    wide.end = span.end;
  /* Blanks that part two words must stay. */
  if (!starts_line && (g_ascii_isalnum (text[span.end]) || text[span.end] == '_'))
    wide = span;
  sw_edit_replace (edit, wide, "");
}

gboolean
sw_edit_is_valid (const SwEdit *edit)
{
  for (guint i = 0; i < edit->replacements->len; i++)
    {
      SwSpan span = sw_edit_get_replacement (edit, i)->span;

      if (span.source == NULL || span.start > span.end || span.end > span.source->length)
        return FALSE;
      for (guint j = 0; j < i; j++)
        if (sw_edit_get_replacement (edit, j)->span.source == span.source
            && sw_edit_get_replacement (edit, j)->span.end > span.start)
          return FALSE;
    }
  return edit->replacements->len > 0;
}

GPtrArray *
sw_edit_list_sources (const SwEdit *edit)
{
  GPtrArray *sources = g_ptr_array_new ();

  for (guint i = 0; i < edit->replacements->len; i++)
    if (!g_ptr_array_find (sources, sw_edit_get_replacement (edit, i)->span.source, NULL))
      g_ptr_array_add (sources, sw_edit_get_replacement (edit, i)->span.source);
  return sources;
}

GString *
sw_edit_apply_to_span (const SwEdit *edit, SwSpan span)
{
  GString *text = g_string_sized_new (span.end - span.start);
  guint32 done = span.start;

  for (guint i = 0; i < edit->replacements->len; i++)
    {
      const SwReplacement *replacement = sw_edit_get_replacement (edit, i);

      if (!sw_span_contains (span, replacement->span))
        continue;
      g_string_append_len (text, span.source->text + done, replacement->span.start - done);
      g_string_append (text, replacement->text);
      done = replacement->span.end;
    }
  return g_string_append_len (text, span.source->text + done, span.end - done);
}

SwSource *
sw_edit_apply (const SwEdit *edit, SwSource *source)
{
  g_autoptr (GString) text = sw_edit_apply_to_span (edit, (SwSpan){ source, 0, source->length });

  return sw_source_new_in (source->files, source->location, source->path, text->str, text->len);
}

gboolean
sw_edit_maps_back (const SwEdit *edit, const SwSource *source, guint32 edited, guint32 original)
{
  gint64 low = original;
  gint64 high = original;

  for (guint i = 0; i < edit->replacements->len; i++)
    {
      const SwReplacement *replacement = sw_edit_get_replacement (edit, i);
      SwSpan span = replacement->span;
      gint64 length = (gint64) strlen (replacement->text);

      if (span.source != source || span.start > original)
        continue;
      low += (span.end < original ? length : 0) - (MIN (span.end, original) - span.start);
      high += length - (MIN (span.end, original) - span.start);
    }
  return edited >= low && edited <= high;
}

#include "engine/check/report/preview.h"

#include "engine/base/escape.h"

#include <string.h>

#define MAX_LINES 6    /* on each side of one change */
#define MAX_CONTEXT 60 /* bytes on each side of what differs in a line */
#define MAX_CHANGE 200
#define TAB "    "

static void
clear_line (gpointer line)
{
  g_free (((SwPreviewLine *) line)->text);
}

/* The lines that a span touches, with the last one's end. */
static SwSpan
widen_to_lines (SwSpan span)
{
  const char *text = span.source->text;
  SwSpan lines = span;

  lines.start = sw_source_get_line (span.source, sw_span_get_position (span).line).start;
  while (lines.end < span.source->length
         && (lines.end == span.start || text[lines.end - 1] != '\n'))
    lines.end++;
  return lines;
}

/* Takes the text. */
static GStrv
split_lines (GString *text)
{
  g_autoptr (GString) own = text;

  g_string_replace (own, "\r\n", "\n", 0);
  g_string_replace (own, "\t", TAB, 0);
  if (g_str_has_suffix (own->str, "\n"))
    g_string_truncate (own, own->len - 1);
  return g_strsplit (own->str, "\n", -1);
}

static gboolean
is_inside_character (char byte)
{
  return (byte & 0xC0) == 0x80;
}

/* Appends [from, to) of a line, or of a long stretch just the end that is wanted. */
static void
append_part (GString *out, const char *from, const char *to, gssize most, gboolean keeps_end)
{
  gboolean is_cut = to - from > most;

  if (is_cut && keeps_end)
    for (from = to - most; from < to && is_inside_character (*from);)
      from++;
  else if (is_cut)
    for (to = from + most; to > from && is_inside_character (*to);)
      to--;
  g_string_append (out, is_cut && keeps_end ? "…" : "");
  sw_append_printable (out, from, to - from);
  g_string_append (out, is_cut && !keeps_end ? "…" : "");
}

/* The other is the line's counterpart, or NULL. */
static void
add_line (GArray *lines, SwPreviewLine line, const char *text, const char *other)
{
  const char *start = text;
  const char *end = text + strlen (text);
  const char *other_end = other != NULL ? other + strlen (other) : NULL;
  GString *shown = g_string_new (NULL);

  for (; other != NULL && *start != '\0' && *start == *other; other++)
    start++;
  for (; other != NULL && end > start && other_end > other && end[-1] == other_end[-1]; other_end--)
    end--;
  while (start > text && is_inside_character (*start))
    start--;
  while (is_inside_character (*end))
    end++;
  append_part (shown, text, start, MAX_CONTEXT, TRUE);
  line.start = shown->len;
  append_part (shown, start, end, MAX_CHANGE, FALSE);
  line.end = shown->len;
  append_part (shown, end, end + strlen (end), MAX_CONTEXT, FALSE);
  line.text = g_string_free (shown, FALSE);
  g_array_append_val (lines, line);
}

static void
add_change (GArray *lines, const SwEdit *edit, SwSpan span)
{
  g_auto (GStrv) old =
      split_lines (g_string_new_len (span.source->text + span.start, span.end - span.start));
  g_auto (GStrv) new = split_lines (sw_edit_apply_to_span (edit, span));
  char **sides[] = { old, new };
  guint lengths[] = { g_strv_length (old), g_strv_length (new) };
  guint first = 0;
  gsize indent = G_MAXSIZE;

  while (first < MIN (lengths[0], lengths[1]) && g_str_equal (old[first], new[first]))
    first++;
  for (; first < MIN (lengths[0], lengths[1])
         && g_str_equal (old[lengths[0] - 1], new[lengths[1] - 1]);
       lengths[1]--)
    lengths[0]--;
  for (guint side = 0; side < 2; side++)
    for (guint i = first; i < lengths[side]; i++)
      indent = MIN (indent, strspn (sides[side][i], " "));
  for (guint side = 0; side < 2; side++)
    for (guint i = first; i < lengths[side] && i <= first + MAX_LINES; i++)
      {
        gboolean is_rest = i == first + MAX_LINES && i + 1 < lengths[side];
        SwPreviewLine line = { span.source, "-+"[side],
                               .number = side == 0 && !is_rest
                                             ? sw_span_get_position (span).line + i
                                             : 0 };

        add_line (lines, line, is_rest ? "…" : sides[side][i] + indent,
                  lengths[0] == lengths[1] && !is_rest ? sides[1 - side][i] + indent : NULL);
      }
}

GArray *
sw_edit_preview (const SwEdit *edit)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (SwPreviewLine));
  SwSpan open = widen_to_lines (sw_edit_get_replacement (edit, 0)->span);

  g_array_set_clear_func (lines, clear_line);
  for (guint i = 1; i < edit->replacements->len; i++)
    {
      SwSpan next = widen_to_lines (sw_edit_get_replacement (edit, i)->span);

      if (next.source == open.source && next.start < open.end)
        next.start = open.start;
      else
        add_change (lines, edit, open);
      open = next;
    }
  add_change (lines, edit, open);
  return lines;
}

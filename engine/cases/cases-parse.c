/* Reads a cases file. */
#include "engine/cases/cases-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A file of another kind would have an error on each line. */
#define MAX_ERRORS 20

typedef struct
{
  SwCases *cases;
  GPtrArray *diagnostics;
  SwCase *current;
  guint given;           /* a bit for each of its fields */
  gboolean has_bad_line; /* one of its lines is wrong, and may be the field that it lacks */
} Reader;

static SwSpan
trim (SwSource *source, guint32 start, guint32 end)
{
  while (start < end && g_ascii_isspace (source->text[start]))
    start++;
  while (end > start && g_ascii_isspace (source->text[end - 1]))
    end--;
  return (SwSpan){ source, start, end };
}

static SwCaseLineKind
split_line (SwCaseLine *line)
{
  SwSpan all = line->content;
  const char *text = all.source->text;
  const char *sign = memchr (text + all.start, '=', all.end - all.start);

  if (all.start == all.end)
    return SW_CASE_LINE_BLANK;
  if (text[all.start] == '#')
    return SW_CASE_LINE_COMMENT;
  if (text[all.start] == '[')
    {
      if (text[all.end - 1] != ']')
        return SW_CASE_LINE_BAD;
      line->name = trim (all.source, all.start + 1, all.end - 1);
      return line->name.start < line->name.end ? SW_CASE_LINE_NAME : SW_CASE_LINE_BAD;
    }
  if (!sign)
    return SW_CASE_LINE_BAD;
  line->name = trim (all.source, all.start, sign - text);
  line->value = trim (all.source, sign - text + 1, all.end);
  return SW_CASE_LINE_FIELD;
}

gboolean
sw_case_line_read (SwCaseLine *line, SwSource *source)
{
  const char *text = source->text;
  guint32 end = line->start = MAX (line->next, sw_source_get_start (source));

  if (line->start >= source->length)
    return FALSE;
  while (end < source->length && text[end] != '\n' && text[end] != '\r')
    end++;
  line->next = MIN (end + (text[end] == '\r' && text[end + 1] == '\n' ? 2 : 1), source->length);
  line->content = trim (source, line->start, end);
  line->kind = split_line (line);
  return TRUE;
}

static void
fail (Reader *reader, SwSpan span, const char *message)
{
  sw_diagnostics_add (reader->diagnostics, SW_SEVERITY_ERROR, span, "%s", message);
  reader->has_bad_line = TRUE;
}

static void
end_case (Reader *reader)
{
  if (!reader->current || reader->has_bad_line)
    return;
  if (!reader->current->input)
    fail (reader, reader->current->span,
          _ ("this case has no input; add “input=”, “keys=” or “input-file=”"));
  else if (!(reader->given & 1U << sw_case_find_field ("verdict", NULL)))
    fail (reader, reader->current->span,
          _ ("this case has no verdict; add one, such as “verdict=accepted”"));
}

static void
begin_case (Reader *reader, const SwCaseLine *line)
{
  SwCase *a_case = g_new0 (SwCase, 1);
  const SwCase *namesake;

  end_case (reader);
  a_case->name = sw_span_dup_text (line->name);
  a_case->span = line->content;
  namesake = sw_cases_find (reader->cases, a_case->name);
  if (namesake)
    sw_diagnostics_add (reader->diagnostics, SW_SEVERITY_ERROR, line->name,
                        _ ("there is already a case “%s”, on line %u"), a_case->name,
                        sw_span_get_position (namesake->span).line);
  sw_cases_add (reader->cases, a_case);
  reader->current = a_case;
  reader->given = 0;
  reader->has_bad_line = FALSE;
}

static void
read_field (Reader *reader, const SwCaseLine *line)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = sw_span_dup_text (line->name);
  g_autofree char *value = sw_span_dup_text (line->value);
  guint field = sw_case_find_field (name, &error);

  if (!reader->current)
    fail (reader, line->content, _ ("this line belongs to no case; put a “[name]” above it"));
  else if (field == SW_N_FIELDS)
    fail (reader, line->name, error->message);
  else if (reader->given & 1U << field)
    fail (reader, line->name, _ ("this case already has this key"));
  else if (!sw_case_set_field (reader->current, field, value, &error))
    fail (reader, line->value, error->message);
  reader->given |= 1U << field;
}

SwCases *
sw_cases_parse (SwSource *source, GPtrArray *diagnostics)
{
  g_autoptr (SwCases) cases = sw_cases_new (g_path_get_dirname (source->path));
  Reader reader = { .cases = cases, .diagnostics = diagnostics };
  guint n_before = diagnostics->len;
  guint32 n_chars = (guint32) strlen (source->text);
  SwCaseLine line = { 0 };

  cases->source = sw_source_ref (source);
  if (n_chars < source->length)
    {
      fail (&reader, (SwSpan){ source, n_chars, n_chars + 1 },
            _ ("a cases file is UTF-8 text, but this has a NUL byte, as UTF-16 does; save it as "
               "UTF-8, and write a NUL in an input as \\0"));
      return NULL;
    }

  while (diagnostics->len - n_before < MAX_ERRORS && sw_case_line_read (&line, source))
    if (line.kind == SW_CASE_LINE_NAME)
      begin_case (&reader, &line);
    else if (line.kind == SW_CASE_LINE_FIELD)
      read_field (&reader, &line);
    else if (line.kind == SW_CASE_LINE_BAD)
      fail (&reader, line.content,
            _ ("expected “[name]”, “key=value”, or a comment that starts with “#”"));
  if (diagnostics->len - n_before < MAX_ERRORS)
    end_case (&reader);
  return diagnostics->len == n_before ? g_steal_pointer (&cases) : NULL;
}

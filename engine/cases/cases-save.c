/* Changes a cases file. Every line that a change does not concern is copied as it is. */
#include "engine/base/write-file.h"
#include "engine/cases/cases-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static SwCases *
read_file (const char *path, GError **error)
{
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  g_autoptr (SwSource) source = g_file_test (path, G_FILE_TEST_EXISTS)
                                    ? sw_source_load (path, NULL, error)
                                    : sw_source_new (path, "", 0);
  SwCases *cases = source ? sw_cases_parse (source, diagnostics) : NULL;
  const SwDiagnostic *fault = sw_diagnostics_find_error (diagnostics);

  if (fault)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("%s was left as it is, since line %u has an error: %s"), path,
                 sw_span_get_position (fault->span).line, fault->message);
  return cases;
}

static const char *
find_line_end (const SwSource *source)
{
  const char *end = strpbrk (source->text, "\r\n");

  if (!end || *end == '\n')
    return "\n";
  return end[1] == '\n' ? "\r\n" : "\r";
}

static void
copy (GString *out, const SwSource *source, guint32 start, guint32 end)
{
  g_string_append_len (out, source->text + start, end - start);
}

static gboolean
append_cases (const SwCases *cases, const SwCase *const *items, guint n, GError **error)
{
  SwSource *source = cases->source;
  g_autoptr (GString) out = g_string_new_len (source->text, source->length);
  const char *line_end = find_line_end (source);
  SwCaseLine line = { .kind = SW_CASE_LINE_BLANK };

  while (sw_case_line_read (&line, source))
    ;
  if (source->length > sw_source_get_start (source) && !strchr ("\r\n", out->str[out->len - 1]))
    g_string_append (out, line_end);
  for (guint i = 0; i < n; i++)
    {
      if (i > 0 || line.kind != SW_CASE_LINE_BLANK)
        g_string_append (out, line_end);
      sw_case_write (out, items[i], line_end);
    }
  return sw_save_file (source->path, out->str, out->len, error);
}

/* The lines of a saved case: that of its name, and where the line after its last field starts. */
static SwCaseLine
find_extent (const SwCase *saved, guint32 *end)
{
  SwCaseLine first = { 0 };
  SwCaseLine line;

  while (sw_case_line_read (&first, saved->span.source) && first.next <= saved->span.start)
    ;
  *end = first.next;
  for (line = first;
       sw_case_line_read (&line, saved->span.source) && line.kind != SW_CASE_LINE_NAME;)
    if (line.kind == SW_CASE_LINE_FIELD)
      *end = line.next;
  return first;
}

/* Each field stays on its line, so a comment stays beside what it is about. */
static gboolean
replace_case (const SwCase *saved, const SwCase *a_case, GError **error)
{
  SwSource *source = saved->span.source;
  const char *line_end = find_line_end (source);
  guint32 end;
  SwCaseLine line = find_extent (saved, &end);
  g_autoptr (GString) out = g_string_new_len (source->text, line.next);
  guint written = 0;

  while (line.next < end && sw_case_line_read (&line, source))
    if (line.kind == SW_CASE_LINE_FIELD)
      {
        g_autofree char *name = sw_span_dup_text (line.name);
        guint field = sw_case_find_field (name, NULL);

        if (field == saved->input_kind)
          field = a_case->input_kind;
        sw_case_write_field (out, a_case, field, line_end);
        written |= 1U << field;
      }
    else
      copy (out, source, line.start, line.next);
  for (guint field = 0; field < SW_N_FIELDS; field++)
    if (!(written & 1U << field))
      sw_case_write_field (out, a_case, field, line_end);
  copy (out, source, end, source->length);
  return sw_save_file (source->path, out->str, out->len, error);
}

/* A name that would not be read back as it is would spoil the file. */
static gboolean
check_name (const char *name, GError **error)
{
  g_autofree char *stripped = g_strstrip (g_strdup (name));

  if (*name != '\0' && g_str_equal (stripped, name) && !strpbrk (name, "[]\r\n"))
    return TRUE;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
      _ ("a case’s name is one line, with no square brackets and no space at either end"));
  return FALSE;
}

gboolean
sw_cases_save_case (const char *path, const SwCase *a_case, gboolean replace, GError **error)
{
  g_autoptr (SwCases) cases = read_file (path, error);
  const SwCase *saved = cases ? sw_cases_find (cases, a_case->name) : NULL;

  if (!saved)
    return cases && check_name (a_case->name, error) && append_cases (cases, &a_case, 1, error);
  if (replace)
    return replace_case (saved, a_case, error);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("%s already has a case “%s”"), path,
               a_case->name);
  return FALSE;
}

gboolean
sw_cases_save_cases (const char *path, GPtrArray *items, GError **error)
{
  g_autoptr (SwCases) cases = read_file (path, error);

  if (!cases)
    return FALSE;
  sw_cases_avoid_names (cases, items);
  return append_cases (cases, (const SwCase *const *) items->pdata, items->len, error);
}

/* Its comments stay: nothing tells which case a comment is about. */
static gboolean
remove_case (const SwCase *saved, GError **error)
{
  SwSource *source = saved->span.source;
  guint32 end;
  SwCaseLine line = find_extent (saved, &end);
  g_autoptr (GString) out = g_string_new_len (source->text, line.start);

  while (line.next < end && sw_case_line_read (&line, source))
    if (line.kind == SW_CASE_LINE_COMMENT)
      copy (out, source, line.start, line.next);
  if (sw_case_line_read (&line, source) && line.kind == SW_CASE_LINE_BLANK)
    end = line.next;
  copy (out, source, end, source->length);
  return sw_save_file (source->path, out->str, out->len, error);
}

gboolean
sw_cases_remove_case (const char *path, const char *name, GError **error)
{
  g_autoptr (SwCases) cases = read_file (path, error);
  const SwCase *saved = cases ? sw_cases_find (cases, name) : NULL;

  if (saved)
    return remove_case (saved, error);
  if (cases)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s has no case “%s”"), path, name);
  return FALSE;
}

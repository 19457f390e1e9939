/* Errors, limits, and the words that say how a table was read. */
#include "engine/read/table/parser.h"

#include <glib/gi18n-lib.h>

#define MAX_ERRORS 20
#define MAX_LISTED_LINES 5

void
sw_table_error (SwTableParser *parser, SwSpan span, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (parser->has_stopped)
    return;
  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  sw_diagnostics_add (parser->diagnostics, SW_SEVERITY_ERROR, span, "%s", message);
  parser->has_stopped = ++parser->n_errors >= MAX_ERRORS;
}

void
sw_table_check_budget (SwTableParser *parser, SwSpan span)
{
  const SwLimits *limits = parser->options->limits;
  const SwStatechartBuilder *builder = parser->builder;
  gsize size = sw_arena_get_size (builder->chart->arena)
               + builder->transitions.length * sizeof (SwChartTransition);

  if (parser->has_stopped)
    return;
  if (g_cancellable_is_cancelled (parser->options->cancellable))
    sw_diagnostics_add_cancelled (parser->diagnostics, span);
  else if (size > sw_limits_get (limits, SW_LIMIT_MEMORY))
    sw_diagnostics_add_limit (parser->diagnostics, span, limits, SW_LIMIT_MEMORY);
  else if (builder->vertices.length - 1 > sw_limits_get (limits, SW_LIMIT_STATES))
    sw_diagnostics_add_limit (parser->diagnostics, span, limits, SW_LIMIT_STATES);
  else
    return;
  parser->n_errors++;
  parser->has_stopped = TRUE;
}

gboolean
sw_table_check_row (SwTableParser *parser, const SwGridRow *row, guint32 width)
{
  SwGridFormat format = parser->layout.grid.format;

  for (guint32 i = 0; i < row->n_cells; i++)
    {
      const SwCell *cell = &row->cells[i];

      /* In JSON, a value that cannot be used matters only in a column that is. */
      if (cell->problem != NULL
          && (format != SW_FORMAT_JSON || sw_span_equal (cell->span, row->span)))
        sw_table_error (parser, cell->span, "%s", cell->problem);
      else if (i < width || sw_cell_is_blank (cell))
        continue;
      else if (format == SW_FORMAT_CSV && *cell->text == '#')
        break;
      else if (parser->layout.header == SW_NONE || parser->layout.is_given)
        sw_table_error (parser, cell->span,
                        _ ("this row has more than %u cells; name every column with --columns, "
                           "and write - for one that is not to be used"),
                        width);
      else if (format == SW_FORMAT_CSV)
        sw_table_error (parser, cell->span,
                        _ ("this row has more cells than the header; a cell that holds the "
                           "separator needs double quotes around it"));
      else
        sw_table_error (parser, cell->span,
                        _ ("this row has more cells than the header; a bar in a cell is written "
                           "\\|"));
      return FALSE;
    }
  return TRUE;
}

static void
add_once (GPtrArray *texts, char *text)
{
  if (g_ptr_array_find_with_equal_func (texts, text, g_str_equal, NULL))
    g_free (text);
  else
    g_ptr_array_add (texts, text);
}

void
sw_table_note (SwTableParser *parser, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_once (parser->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

void
sw_table_leave_column (SwTableParser *parser, const char *heading, guint32 place)
{
  add_once (parser->unused, heading != NULL && *heading != '\0'
                                ? g_strdup_printf (_ ("“%s”"), heading)
                                : g_strdup_printf (_ ("column %u"), place + 1));
}

void
sw_table_leave_row (SwTableParser *parser, const SwGridRow *row)
{
  if (!sw_row_is_blank (row) && !sw_row_is_comment (&parser->layout.grid, row))
    sw_vector_push (&parser->unused_lines, sw_span_get_position (row->span).line);
}

static char *
dup_joined (GPtrArray *texts, const char *separator)
{
  GString *joined = g_string_new (NULL);

  for (guint i = 0; i < texts->len; i++)
    g_string_append_printf (joined, "%s%s", i > 0 ? separator : "", (char *) texts->pdata[i]);
  return g_string_free (joined, FALSE);
}

const char *
sw_table_describe (SwTableParser *parser, const SwStatechart *chart)
{
  const SwIndices *lines = &parser->unused_lines;
  g_autofree char *unused = NULL;
  g_autofree char *notes = NULL;
  g_autofree char *form = NULL;

  sw_indices_make_set (&parser->unused_lines);
  for (guint32 i = 0; i < MIN (lines->length, MAX_LISTED_LINES); i++)
    g_ptr_array_add (parser->unused, g_strdup_printf (_ ("line %u"), lines->items[i]));
  if (lines->length > MAX_LISTED_LINES)
    g_ptr_array_add (parser->unused,
                     g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u more line", "%u more lines",
                                                   lines->length - MAX_LISTED_LINES),
                                      lines->length - MAX_LISTED_LINES));
  unused = dup_joined (parser->unused, ", ");
  if (*unused != '\0')
    sw_table_note (parser, _ ("not used: %s"), unused);
  notes = dup_joined (parser->notes, "; ");
  form = *notes != '\0' ? g_strdup_printf ("%s (%s)", chart->form, notes) : g_strdup (chart->form);
  return sw_arena_strdup (chart->arena, g_strdelimit (form, "\r\n", ' '));
}

/* Gives meaning to the cells of one row, whichever format they came in. */
#include "engine/read/table/table-reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_ERRORS 20

static const char *const headings[SW_N_COLUMNS] = { "src",   "dst",      "condition",
                                                    "event", "callback", "final" };

/* A spreadsheet saves its truth values in the user's language. */
static const char *const words_for_yes[] = { "yes",  "y",         "true", "t",     "1",
                                             "1.0",  "x",         "✓",    "final", "wahr",
                                             "vrai", "verdadero", NULL };
static const char *const words_for_no[] = { "",    "no", "n",      "false", "f",     "0",
                                            "0.0", "-",  "falsch", "faux",  "falso", NULL };

void
sw_table_error (SwTableReader *reader, SwSpan span, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (reader->has_stopped)
    return;
  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  sw_diagnostics_add (reader->diagnostics, SW_SEVERITY_ERROR, span, "%s", message);
  reader->has_stopped = ++reader->n_errors >= MAX_ERRORS;
}

static const char *
skip_space (const char *text)
{
  while (g_unichar_isspace (g_utf8_get_char (text)))
    text = g_utf8_next_char (text);
  return text;
}

gboolean
sw_is_blank (const char *text)
{
  return text == NULL || *skip_space (text) == '\0';
}

static char *
dup_trimmed (const char *text)
{
  const char *start = skip_space (text);
  const char *end = start + strlen (start);

  while (end > start && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  return g_strndup (start, end - start);
}

static char *
dup_word (const char *text)
{
  g_autofree char *trimmed = dup_trimmed (text);

  return g_ascii_strdown (trimmed, -1);
}

SwColumn
sw_column_from_heading (const char *heading)
{
  g_autofree char *word = dup_word (heading);
  SwColumn column = 0;

  while (column < SW_N_COLUMNS && strcmp (word, headings[column]) != 0)
    column++;
  return column;
}

void
sw_table_check_heading (SwTableReader *reader, SwCell heading)
{
  g_autofree char *word = dup_word (heading.text);

  for (SwColumn column = SW_COLUMN_CALLBACK; column < SW_N_COLUMNS; column++)
    if (strstr (word, headings[column]) != NULL && strcmp (word, headings[column]) != 0)
      sw_diagnostics_add (reader->diagnostics, SW_SEVERITY_WARNING, heading.span,
                          _ ("the column “%s” is ignored; is it meant to be “%s”?"), heading.text,
                          headings[column]);
}

static guint32
number_name (SwTableReader *reader, SwTableNames *names, SwCell cell)
{
  g_autofree char *text = dup_trimmed (cell.text);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (names->numbers, text));

  if (number == 0)
    {
      SwTableName name = { sw_arena_strdup (reader->table->arena, text), cell.span };

      g_array_append_val (names->items, name);
      number = names->items->len;
      g_hash_table_insert (names->numbers, (gpointer) name.name, GUINT_TO_POINTER (number));
    }
  return number - 1;
}

static void
report_missing (SwTableReader *reader, SwSpan row, const SwCell *cells, SwColumn column)
{
  sw_table_error (reader, cells[column].span.source != NULL ? cells[column].span : row,
                  _ ("this row has no %s"), headings[column]);
}

static void
read_event (SwTableReader *reader, SwTableRow *row, SwCell cell)
{
  guint32 event = number_name (reader, &reader->events, cell);
  SwRange range = { event, event };

  row->condition = g_array_index (reader->events.items, SwTableName, event).name;
  row->condition_span = cell.span;
  row->ranges = sw_arena_copy (reader->table->arena, &range, sizeof range);
  row->n_ranges = 1;
  if (strpbrk (row->condition, ",\r\n") != NULL)
    sw_table_error (reader, cell.span,
                    _ ("an event's name cannot hold a comma or a line end, which separate events "
                       "in the input; give each event its own row"));
}

static void
read_condition (SwTableReader *reader, SwTableRow *row, SwCell cell)
{
  g_autoptr (GError) error = NULL;
  const SwCondition *condition = sw_conditions_read (reader->conditions, cell.text, &error);

  row->condition_span = cell.span;
  if (condition == NULL)
    {
      sw_table_error (reader, cell.span, _ ("this condition is not a regular expression: %s"),
                      error->message);
      return;
    }
  row->condition = condition->pattern;
  row->ranges = condition->ranges;
  row->n_ranges = condition->n_ranges;
}

static void
read_trigger (SwTableReader *reader, SwTableRow *row, const SwCell *cells)
{
  const char *condition = cells[SW_COLUMN_CONDITION].text;
  gboolean has_condition = condition != NULL && *condition != '\0';
  gboolean has_event = !sw_is_blank (cells[SW_COLUMN_EVENT].text);
  gboolean had_events = reader->events.items->len > 0;
  gboolean had_conditions = !had_events && reader->rows->len > 0;

  if ((has_event && (has_condition || had_conditions)) || (has_condition && had_events))
    sw_table_error (reader, cells[has_event ? SW_COLUMN_EVENT : SW_COLUMN_CONDITION].span,
                    _ ("a table has either conditions or events, not both"));
  else if (has_event)
    read_event (reader, row, cells[SW_COLUMN_EVENT]);
  else if (has_condition)
    read_condition (reader, row, cells[SW_COLUMN_CONDITION]);
  else
    report_missing (reader, row->span, cells,
                    had_events || cells[SW_COLUMN_EVENT].text != NULL ? SW_COLUMN_EVENT
                                                                      : SW_COLUMN_CONDITION);
}

static void
read_final (SwTableReader *reader, guint32 state, SwCell cell)
{
  g_autofree char *word = dup_word (cell.text);

  reader->table->has_final_column = TRUE;
  if (g_strv_contains (words_for_yes, word))
    g_array_append_val (reader->final_states, state);
  else if (!g_strv_contains (words_for_no, word))
    sw_table_error (reader, cell.span, _ ("final takes yes, no or nothing, not “%s”"), cell.text);
}

static void
check_budget (SwTableReader *reader, SwSpan span)
{
  gsize size =
      sw_arena_get_size (reader->table->arena) + 2 * sizeof (SwTableRow) * reader->rows->len;

  if (g_cancellable_is_cancelled (reader->cancellable))
    sw_diagnostics_add_cancelled (reader->diagnostics, span);
  else if (size > sw_limits_get (reader->limits, SW_LIMIT_MEMORY))
    sw_diagnostics_add_limit (reader->diagnostics, span, reader->limits, SW_LIMIT_MEMORY);
  else if (reader->states.items->len > sw_limits_get (reader->limits, SW_LIMIT_STATES))
    sw_diagnostics_add_limit (reader->diagnostics, span, reader->limits, SW_LIMIT_STATES);
  else
    return;
  reader->n_errors++;
  reader->has_stopped = TRUE;
}

void
sw_table_add_row (SwTableReader *reader, SwSpan span, const SwCell cells[SW_N_COLUMNS])
{
  SwTableRow row = {
    .span = span,
    .callback = SW_NONE,
  };

  for (SwColumn column = SW_COLUMN_SRC; column <= SW_COLUMN_DST; column++)
    if (sw_is_blank (cells[column].text))
      {
        report_missing (reader, span, cells, column);
        return;
      }
  row.src = number_name (reader, &reader->states, cells[SW_COLUMN_SRC]);
  row.dst = number_name (reader, &reader->states, cells[SW_COLUMN_DST]);
  read_trigger (reader, &row, cells);
  if (!sw_is_blank (cells[SW_COLUMN_CALLBACK].text))
    row.callback = number_name (reader, &reader->callbacks, cells[SW_COLUMN_CALLBACK]);
  if (cells[SW_COLUMN_FINAL].text != NULL)
    read_final (reader, row.dst, cells[SW_COLUMN_FINAL]);
  if (row.condition != NULL)
    g_array_append_val (reader->rows, row);
  check_budget (reader, span);
}

/* Gives meaning to the cells of one row, whichever format they came in. */
#include "engine/read/table/parser.h"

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

SwTableColumn
sw_column_from_heading (const char *heading)
{
  g_autofree char *word = dup_word (heading);
  SwTableColumn column = 0;

  while (column < SW_N_COLUMNS && strcmp (word, headings[column]) != 0)
    column++;
  return column;
}

gboolean
sw_is_table_header (guint found)
{
  return (found >> SW_COLUMN_SRC & 1) && (found >> SW_COLUMN_DST & 1)
         && (found & (1U << SW_COLUMN_CONDITION | 1U << SW_COLUMN_EVENT));
}

void
sw_table_check_heading (SwTableParser *parser, SwTableCell heading)
{
  g_autofree char *word = dup_word (heading.text);

  for (SwTableColumn column = SW_COLUMN_CALLBACK; column < SW_N_COLUMNS; column++)
    if (strstr (word, headings[column]) != NULL && strcmp (word, headings[column]) != 0)
      sw_diagnostics_add (parser->diagnostics, SW_SEVERITY_WARNING, heading.span,
                          _ ("the column “%s” is ignored; is it meant to be “%s”?"), heading.text,
                          headings[column]);
}

static guint32
number_name (SwTableParser *parser, SwTableNames *names, SwTableCell cell)
{
  g_autofree char *text = dup_trimmed (cell.text);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (names->numbers, text));

  if (number == 0)
    {
      SwTableName name = { sw_arena_strdup (parser->table->arena, text), cell.span };

      g_array_append_val (names->items, name);
      number = names->items->len;
      g_hash_table_insert (names->numbers, (gpointer) name.name, GUINT_TO_POINTER (number));
    }
  return number - 1;
}

static void
report_missing (SwTableParser *parser, SwSpan row, const SwTableCell *cells, SwTableColumn column)
{
  sw_table_error (parser, cells[column].span.source != NULL ? cells[column].span : row,
                  _ ("this row has no %s"), headings[column]);
}

static void
read_event (SwTableParser *parser, SwTableRow *row, SwTableCell cell)
{
  guint32 event = number_name (parser, &parser->events, cell);
  SwRange range = { event, event };

  row->condition = g_array_index (parser->events.items, SwTableName, event).name;
  row->condition_span = cell.span;
  row->ranges = sw_arena_copy (parser->table->arena, &range, sizeof range);
  row->n_ranges = 1;
  if (strpbrk (row->condition, ",\r\n") != NULL)
    sw_table_error (parser, cell.span,
                    _ ("an event's name cannot hold a comma or a line end, which separate events "
                       "in the input; give each event its own row"));
}

static void
read_condition (SwTableParser *parser, SwTableRow *row, SwTableCell cell)
{
  g_autoptr (GError) error = NULL;
  const SwTableCondition *condition = sw_conditions_read (parser->conditions, cell.text, &error);

  row->condition_span = cell.span;
  if (condition == NULL)
    {
      sw_table_error (parser, cell.span, _ ("this condition is not a regular expression: %s"),
                      error->message);
      return;
    }
  row->condition = condition->pattern;
  row->ranges = condition->ranges;
  row->n_ranges = condition->n_ranges;
}

static void
read_trigger (SwTableParser *parser, SwTableRow *row, const SwTableCell *cells)
{
  const char *condition = cells[SW_COLUMN_CONDITION].text;
  gboolean has_condition = condition != NULL && *condition != '\0';
  gboolean has_event = !sw_is_blank (cells[SW_COLUMN_EVENT].text);
  gboolean had_events = parser->events.items->len > 0;
  gboolean had_conditions = !had_events && parser->rows->len > 0;

  if ((has_event && (has_condition || had_conditions)) || (has_condition && had_events))
    sw_table_error (parser, cells[has_event ? SW_COLUMN_EVENT : SW_COLUMN_CONDITION].span,
                    _ ("a table has either conditions or events, not both"));
  else if (has_event)
    read_event (parser, row, cells[SW_COLUMN_EVENT]);
  else if (has_condition)
    read_condition (parser, row, cells[SW_COLUMN_CONDITION]);
  else
    report_missing (parser, row->span, cells,
                    had_events || cells[SW_COLUMN_EVENT].text != NULL ? SW_COLUMN_EVENT
                                                                      : SW_COLUMN_CONDITION);
}

static void
read_final (SwTableParser *parser, guint32 state, SwTableCell cell)
{
  g_autofree char *word = dup_word (cell.text);

  parser->table->has_final_column = TRUE;
  if (g_strv_contains (words_for_yes, word))
    g_array_append_val (parser->final_states, state);
  else if (!g_strv_contains (words_for_no, word))
    sw_table_error (parser, cell.span, _ ("final takes yes, no or nothing, not “%s”"), cell.text);
}

static void
check_budget (SwTableParser *parser, SwSpan span)
{
  gsize size =
      sw_arena_get_size (parser->table->arena) + 2 * sizeof (SwTableRow) * parser->rows->len;

  if (g_cancellable_is_cancelled (parser->cancellable))
    sw_diagnostics_add_cancelled (parser->diagnostics, span);
  else if (size > sw_limits_get (parser->limits, SW_LIMIT_MEMORY))
    sw_diagnostics_add_limit (parser->diagnostics, span, parser->limits, SW_LIMIT_MEMORY);
  else if (parser->states.items->len > sw_limits_get (parser->limits, SW_LIMIT_STATES))
    sw_diagnostics_add_limit (parser->diagnostics, span, parser->limits, SW_LIMIT_STATES);
  else
    return;
  parser->n_errors++;
  parser->has_stopped = TRUE;
}

void
sw_table_add_row (SwTableParser *parser, SwSpan span, const SwTableCell cells[SW_N_COLUMNS])
{
  SwTableRow row = {
    .span = span,
    .callback = SW_NONE,
  };

  for (SwTableColumn column = SW_COLUMN_SRC; column <= SW_COLUMN_DST; column++)
    if (sw_is_blank (cells[column].text))
      {
        report_missing (parser, span, cells, column);
        return;
      }
  row.src = number_name (parser, &parser->states, cells[SW_COLUMN_SRC]);
  row.dst = number_name (parser, &parser->states, cells[SW_COLUMN_DST]);
  read_trigger (parser, &row, cells);
  if (!sw_is_blank (cells[SW_COLUMN_CALLBACK].text))
    row.callback = number_name (parser, &parser->callbacks, cells[SW_COLUMN_CALLBACK]);
  if (cells[SW_COLUMN_FINAL].text != NULL)
    read_final (parser, row.dst, cells[SW_COLUMN_FINAL]);
  if (row.condition != NULL)
    g_array_append_val (parser->rows, row);
  check_budget (parser, span);
}

/* Reads a table's rows from CSV or TSV. The header shows where they start and what separates them.
 */
#include "engine/read/table/parser.h"

#include <csv.h>
#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  SwTableParser *parser;
  SwSource *source;
  char separator;
  guint32 cell_start;
  guint32 cell_end;    /* if what libcsv is reading ends a cell */
  GArray *cells;       /* of SwTableCell: the row so far */
  GStringChunk *texts; /* theirs */
  GArray *columns;     /* of SwTableColumn; empty until the header is found */
  SwSpan near_header;  /* the first row that has some of the headings */
} Csv;

static gboolean
is_padding (char c)
{
  return c == ' ' || c == '\t';
}

static SwSpan
trim_span (SwSpan span)
{
  SwSpan trimmed = span;

  while (trimmed.start < trimmed.end && is_padding (span.source->text[trimmed.start]))
    trimmed.start++;
  while (trimmed.start < trimmed.end && is_padding (span.source->text[trimmed.end - 1]))
    trimmed.end--;
  return trimmed.start < trimmed.end ? trimmed : span;
}

/* Space around a condition is padding, since with it the condition could match no one character.
 * But a space is meant where it stands alone, is escaped, is repeated or is an alternative. */
static const char *
trim_condition (Csv *csv, const char *text)
{
  const char *start = text + strspn (text, " \t");
  const char *end = start + strlen (start);
  gsize n_backslashes = 0;
  char last;

  if (start == end)
    return start > text ? start - 1 : text;
  while (is_padding (end[-1]))
    end--;
  last = end[-1];
  while (end - n_backslashes - (last == '|') > start
         && *(end - n_backslashes - (last == '|') - 1) == '\\')
    n_backslashes++;
  if (*end != '\0' && (last == '|' ? n_backslashes % 2 == 0 : n_backslashes % 2 == 1))
    end++;
  if (start > text && strchr ("|+*?", *start) != NULL)
    start--;
  return g_string_chunk_insert_len (csv->texts, start, end - start);
}

/* libcsv drops the space around a cell without quotes, so such a cell is read from the source. */
static void
on_cell (void *data, size_t length, void *user_data)
{
  Csv *csv = user_data;
  SwSpan whole = { csv->source, csv->cell_start, csv->cell_end };
  SwTableCell cell = { .span = trim_span (whole) };

  if (csv->source->text[cell.span.start] != '"')
    cell.text = g_string_chunk_insert_len (csv->texts, csv->source->text + whole.start,
                                           whole.end - whole.start);
  else
    cell.text = g_string_chunk_insert_len (csv->texts, length > 0 ? data : "", (gssize) length);
  g_array_append_val (csv->cells, cell);
  csv->cell_start = csv->cell_end + 1;
}

static SwSpan
get_row_span (const Csv *csv)
{
  return (SwSpan){ csv->source, g_array_index (csv->cells, SwTableCell, 0).span.start,
                   csv->cell_end };
}

/* Each column that has its heading in this row, as a bit. */
static guint
find_headings (const Csv *csv)
{
  guint found = 0;

  for (guint i = 0; i < csv->cells->len; i++)
    found |= 1U << sw_column_from_heading (g_array_index (csv->cells, SwTableCell, i).text);
  return found & ~(1U << SW_N_COLUMNS);
}

static void
read_header (Csv *csv)
{
  guint seen = 0;

  g_array_set_size (csv->columns, 0);
  for (guint i = 0; i < csv->cells->len; i++)
    {
      SwTableCell cell = g_array_index (csv->cells, SwTableCell, i);
      SwTableColumn column = sw_column_from_heading (cell.text);

      if (column == SW_N_COLUMNS)
        sw_table_check_heading (csv->parser, cell);
      else if (seen >> column & 1)
        sw_table_error (csv->parser, cell.span, _ ("there are two columns named “%s”"), cell.text);
      seen |= 1U << column;
      g_array_append_val (csv->columns, column);
    }
  if (seen >> SW_COLUMN_FINAL & 1)
    csv->parser->table->has_final_column = TRUE;
}

/* RFC 4180: between the outer quotes, every quote is doubled. */
static gboolean
is_well_quoted (SwSpan span)
{
  const char *text = span.source->text;
  guint32 at = span.start + 1;

  while (at < span.end && (text[at] != '"' || text[at + 1] == '"'))
    at += text[at] == '"' ? 2 : 1;
  return at + 1 == span.end;
}

static gboolean
is_cell_end (const Csv *csv, char c)
{
  return c == csv->separator || c == '\r' || c == '\n';
}

/* A stray quote swallows the rows after it into one cell. If it is a cell of its own, as a ditto
 * mark is, a second one closes it properly; the text then starts where a cell would end. */
static gboolean
swallows_rows (const Csv *csv, SwTableCell cell, SwTableColumn column)
{
  const char *first = strchr (cell.text, csv->separator);

  if (first == NULL || strpbrk (cell.text, "\r\n") == NULL)
    return FALSE;
  if (!is_well_quoted (cell.span))
    return TRUE;
  return is_cell_end (csv, cell.text[0]) && strchr (first + 1, csv->separator) != NULL
         && (column != SW_N_COLUMNS || is_cell_end (csv, cell.text[strlen (cell.text) - 1]));
}

static gboolean
check_cell (Csv *csv, guint index, SwTableColumn column)
{
  SwTableCell cell = g_array_index (csv->cells, SwTableCell, index);

  if (index >= csv->columns->len && !sw_is_blank (cell.text))
    sw_table_error (csv->parser, cell.span,
                    _ ("this row has more cells than the header; a cell that holds the separator "
                       "needs double quotes around it"));
  else if (swallows_rows (csv, cell, column))
    sw_table_error (csv->parser, cell.span,
                    _ ("the quote that opens this cell is not closed on its line; a cell of one "
                       "quote is written \"\"\"\""));
  else
    return TRUE;
  return FALSE;
}

static void
read_row (Csv *csv)
{
  SwTableCell cells[SW_N_COLUMNS + 1] = { 0 };
  gboolean is_empty = TRUE;

  for (guint i = 0; i < csv->cells->len; i++)
    {
      SwTableColumn column =
          i < csv->columns->len ? g_array_index (csv->columns, SwTableColumn, i) : SW_N_COLUMNS;

      if (!check_cell (csv, i, column))
        return;
      cells[column] = g_array_index (csv->cells, SwTableCell, i);
      is_empty = is_empty && (column == SW_N_COLUMNS || sw_is_blank (cells[column].text));
    }
  if (is_empty)
    return;
  /* Tables that were joined end to end repeat their header. */
  if (cells[SW_COLUMN_SRC].text != NULL
      && sw_column_from_heading (cells[SW_COLUMN_SRC].text) != SW_N_COLUMNS
      && sw_is_table_header (find_headings (csv)))
    {
      read_header (csv);
      return;
    }
  if (cells[SW_COLUMN_CONDITION].text != NULL)
    cells[SW_COLUMN_CONDITION].text = trim_condition (csv, cells[SW_COLUMN_CONDITION].text);
  sw_table_add_row (csv->parser, get_row_span (csv), cells);
}

static void
on_row (G_GNUC_UNUSED int terminator, void *user_data)
{
  Csv *csv = user_data;
  guint found = csv->columns->len == 0 ? find_headings (csv) : 0;

  if (csv->columns->len > 0)
    read_row (csv);
  else if (sw_is_table_header (found))
    read_header (csv);
  else if (found != 0 && csv->near_header.source == NULL)
    csv->near_header = get_row_span (csv);
  g_array_set_size (csv->cells, 0);
  g_string_chunk_clear (csv->texts);
  csv->cell_start = csv->cell_end + 1;
}

/* libcsv tells no positions, so it is fed one possible cell at a time. */
static void
read_with_separator (Csv *csv, char separator)
{
  const char *text = csv->source->text;
  const char ends[] = { separator, '\r', '\n', '\0' };
  struct csv_parser libcsv;

  csv->separator = separator;
  csv->cell_start = sw_source_get_start (csv->source);
  csv_init (&libcsv, CSV_REPALL_NL);
  csv_set_delim (&libcsv, (guchar) separator);
  csv_set_blk_size (&libcsv, 1 << 16);
  for (guint32 at = csv->cell_start; at < csv->source->length && !csv->parser->has_stopped;
       at = csv->cell_end + 1)
    {
      csv->cell_end = at + (guint32) strcspn (text + at, ends);
      csv_parse (&libcsv, text + at, MIN (csv->cell_end + 1, csv->source->length) - at, on_cell,
                 on_row, csv);
    }
  csv->cell_end = csv->source->length;
  csv->cell_start = MIN (csv->cell_start, csv->cell_end);
  if (!csv->parser->has_stopped)
    csv_fini (&libcsv, on_cell, on_row, csv);
  csv_free (&libcsv);
}

void
sw_table_read_csv (SwTableParser *parser)
{
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (SwTableCell));
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (SwTableColumn));
  g_autoptr (GStringChunk) texts = g_string_chunk_new (256);
  SwSource *source = parser->table->source;
  Csv csv = { parser, source, .cells = cells, .texts = texts, .columns = columns };

  for (const char *separator = ",;\t|"; *separator != '\0' && columns->len == 0; separator++)
    read_with_separator (&csv, *separator);
  if (columns->len == 0)
    sw_table_error (parser, csv.near_header.source ? csv.near_header : (SwSpan){ source, 0, 0 },
                    _ ("a table needs a header with the columns src, dst, and condition or event"));
}

/* Splits CSV or TSV into rows of cells. */
#include "engine/base/code.h"
#include "engine/read/table/grid.h"

#include <csv.h>
#include <glib/gi18n-lib.h>

typedef struct
{
  SwSource *source;
  SwArena *arena;
  char separator;
  guint32 cell_start;
  guint32 cell_end; /* if what libcsv is reading ends a cell */
  SwCells cells;    /* the row so far */
  guint32 set;      /* the cell among those that opens a set such as {q0,q1}, or SW_NONE */
  SW_VECTOR (SwGridRow) rows;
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
 * mark is, a second one closes it properly; the text then starts and ends where a cell would. */
static gboolean
swallows_rows (const Csv *csv, const SwCell *cell)
{
  const char *text = cell->padded;
  const char *first = strchr (text, csv->separator);

  if (first == NULL || strpbrk (text, "\r\n") == NULL)
    return FALSE;
  return !is_well_quoted (cell->span)
         || (is_cell_end (csv, text[0]) && strchr (first + 1, csv->separator) != NULL
             && is_cell_end (csv, text[strlen (text) - 1]));
}

static SwCell
copy_cell (Csv *csv, guint32 start)
{
  SwSpan whole = { csv->source, start, csv->cell_end };

  return sw_cell_new (csv->arena, csv->source->text + start, whole.end - start, trim_span (whole));
}

/* People leave out the quotes around a set of states. */
static void
join_set (Csv *csv)
{
  const char *text = sw_vector_last (&csv->cells).text;
  const char *brace = strpbrk (text, "{}");

  if (brace == NULL)
    return;
  if (*brace == '{' && g_ascii_isalnum (brace[1]) && strchr (brace, '}') == NULL)
    csv->set = csv->cells.length - 1;
  else if (*brace == '}' && brace > text && csv->set != SW_NONE)
    {
      csv->cells.length = csv->set + 1;
      csv->cells.items[csv->set] = copy_cell (csv, csv->cells.items[csv->set].span.start);
      csv->set = SW_NONE;
    }
}

/* libcsv drops the space around a cell without quotes, so such a cell is read from the source. */
static void
on_cell (void *data, size_t length, void *user_data)
{
  Csv *csv = user_data;
  SwSpan span = trim_span ((SwSpan){ csv->source, csv->cell_start, csv->cell_end });

  if (csv->source->text[span.start] != '"')
    {
      sw_vector_push (&csv->cells, copy_cell (csv, csv->cell_start));
      join_set (csv);
    }
  else
    {
      SwCell cell = sw_cell_new (csv->arena, length > 0 ? data : "", length, span);

      if (swallows_rows (csv, &cell))
        cell.problem = _ ("the quote that opens this cell is not closed on its line; a cell of one "
                          "quote is written \"\"\"\"");
      sw_vector_push (&csv->cells, cell);
      csv->set = SW_NONE;
    }
  csv->cell_start = csv->cell_end + 1;
}

static void
on_row (G_GNUC_UNUSED int terminator, void *user_data)
{
  Csv *csv = user_data;
  const SwCells *cells = &csv->cells;

  if (cells->length > 0)
    sw_vector_push (
        &csv->rows,
        (SwGridRow){ { csv->source, cells->items[0].span.start, csv->cell_end },
                     sw_arena_copy (csv->arena, cells->items, cells->length * sizeof (SwCell)),
                     cells->length });
  csv->cells.length = 0;
  csv->set = SW_NONE;
  csv->cell_start = csv->cell_end + 1;
}

/* A comment with an odd quote in it is one cell, or it would swallow the rows after it. */
static gboolean
take_comment (Csv *csv, guint32 at)
{
  const char *text = csv->source->text + at;
  gsize length = 0;
  gboolean is_odd = FALSE;

  if (csv->cells.length > 0 || at != csv->cell_start
      || !(strncmp (text, "# ", 2) == 0 || strncmp (text, "//", 2) == 0))
    return FALSE;
  for (; text[length] != '\0' && text[length] != '\r' && text[length] != '\n'; length++)
    is_odd ^= text[length] == '"';
  if (!is_odd)
    return FALSE;
  csv->cell_end = at + (guint32) length;
  sw_vector_push (&csv->cells, copy_cell (csv, at));
  on_row (0, csv);
  return TRUE;
}

/* libcsv tells no positions, so it is fed one possible cell at a time. */
SwGrid
sw_grid_from_csv (SwSource *source, char separator, SwArena *arena)
{
  const char ends[] = { separator, '\r', '\n', '\0' };
  Csv csv = { source, arena, separator, sw_source_get_start (source), .set = SW_NONE };
  SwGrid grid = { .format = SW_FORMAT_CSV };
  struct csv_parser libcsv;

  csv_init (&libcsv, CSV_REPALL_NL);
  csv_set_delim (&libcsv, (guchar) separator);
  csv_set_blk_size (&libcsv, 1 << 16);
  for (guint32 at = csv.cell_start; at < source->length; at = csv.cell_end + 1)
    if (!take_comment (&csv, at))
      {
        csv.cell_end = at + (guint32) strcspn (source->text + at, ends);
        csv_parse (&libcsv, source->text + at, MIN (csv.cell_end + 1, source->length) - at, on_cell,
                   on_row, &csv);
      }
  csv.cell_end = source->length;
  csv.cell_start = MIN (csv.cell_start, csv.cell_end);
  csv_fini (&libcsv, on_cell, on_row, &csv);
  csv_free (&libcsv);

  grid.n_rows = csv.rows.length;
  grid.rows = sw_arena_copy (arena, csv.rows.items, grid.n_rows * sizeof (SwGridRow));
  sw_vector_clear (&csv.rows);
  sw_cells_clear (&csv.cells);
  return grid;
}

/* What the parsers of the formats share. Each splits its text into rows of cells, and row.c gives
 * those their meaning. */
#pragma once

#include "engine/read/table/condition.h"
#include "engine/syntax/reader.h"

typedef enum
{
  SW_COLUMN_SRC,
  SW_COLUMN_DST,
  SW_COLUMN_CONDITION,
  SW_COLUMN_EVENT,
  SW_COLUMN_CALLBACK,
  SW_COLUMN_FINAL,
  SW_N_COLUMNS /* also: a column that means nothing to us */
} SwTableColumn;

typedef struct
{
  const char *text; /* valid UTF-8; NULL if the row has no such cell */
  SwSpan span;
} SwTableCell;

typedef struct
{
  GArray *items; /* of SwTableName */
  GHashTable *numbers;
} SwTableNames;

typedef struct
{
  SwTable *table;
  const SwLimits *limits;
  GCancellable *cancellable;
  GPtrArray *diagnostics;
  SwTableConditions *conditions;
  GArray *rows;
  GArray *final_states;
  SwTableNames states;
  SwTableNames callbacks;
  SwTableNames events;
  guint n_errors;
  gboolean has_stopped;
} SwTableParser;

/* row.c */

void sw_table_error (SwTableParser *parser, SwSpan span, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Letter case and surrounding space do not count. */
SwTableColumn sw_column_from_heading (const char *heading);
/* Whether these columns, each as a bit, are enough for a table. */
gboolean sw_is_table_header (guint found);
/* Warns if an unknown heading seems meant as an optional one, whose loss would go unnoticed. */
void sw_table_check_heading (SwTableParser *parser, SwTableCell heading);
gboolean sw_is_blank (const char *text);
/* Checks one row, and adds it. */
void sw_table_add_row (SwTableParser *parser, SwSpan span, const SwTableCell cells[SW_N_COLUMNS]);

/* csv.c and json.c */

void sw_table_read_csv (SwTableParser *parser);
void sw_table_read_json (SwTableParser *parser);

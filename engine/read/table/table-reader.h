/* What the readers of each table format share. Private to engine/syntax. */
#pragma once

#include "engine/read/table/condition.h"
#include "engine/read/table/table.h"

typedef enum
{
  SW_COLUMN_SRC,
  SW_COLUMN_DST,
  SW_COLUMN_CONDITION,
  SW_COLUMN_EVENT,
  SW_COLUMN_CALLBACK,
  SW_COLUMN_FINAL,
  SW_N_COLUMNS /* also: a column that means nothing to us */
} SwColumn;

typedef struct
{
  const char *text; /* valid UTF-8; NULL if the row has no such cell */
  SwSpan span;
} SwCell;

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
  SwConditions *conditions;
  GArray *rows;
  GArray *final_states;
  SwTableNames states;
  SwTableNames callbacks;
  SwTableNames events;
  guint n_errors;
  gboolean has_stopped;
} SwTableReader;

/* table-row.c */

void sw_table_error (SwTableReader *reader, SwSpan span, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Letter case and surrounding space do not count. */
SwColumn sw_column_from_heading (const char *heading);
/* Warns if an unknown heading seems meant as an optional one, whose loss would go unnoticed. */
void sw_table_check_heading (SwTableReader *reader, SwCell heading);
gboolean sw_is_blank (const char *text);
/* Checks one row, and adds it. */
void sw_table_add_row (SwTableReader *reader, SwSpan span, const SwCell cells[SW_N_COLUMNS]);

/* table-csv.c and table-json.c */

void sw_table_read_csv (SwTableReader *reader);
void sw_table_read_json (SwTableReader *reader);

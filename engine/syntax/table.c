#include "engine/syntax/table.h"

void
sw_table_free (SwTable *table)
{
  sw_source_unref (table->source);
  sw_arena_free (table->arena);
  g_free (table);
}

const guint32 *
sw_table_get_rows (const SwTable *table, guint32 state, guint32 *n_rows)
{
  *n_rows = table->first_rows[state + 1] - table->first_rows[state];
  return table->rows_by_state + table->first_rows[state];
}

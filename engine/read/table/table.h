/* Reads a transition table from CSV, TSV or JSON. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/syntax/table.h"

/* Whether the extension is that of a table. */
gboolean sw_is_table_path (const char *path);

/* Returns NULL after adding at least one error to diagnostics. */
SwTable *sw_table_read (SwSource *source, const SwLimits *limits, GCancellable *cancellable,
                        GPtrArray *diagnostics);

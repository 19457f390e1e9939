/* What the questions to an index share. */
#pragma once

#include "engine/assist/index.h"

/* One root as the reader gave it. */
typedef struct
{
  SwFile *file;
  SwSource *own; /* its copy of the index's source, or NULL */
  gboolean lacks_a_file;
} SwUnit;

struct SwIndex
{
  SwSource *source;
  const SwEditorSupport *support;
  GArray *units;       /* of SwUnit, the best for a question first */
  GHashTable *sources; /* from each source of the units to the one that stands for its file */
  gboolean is_whole;
};

typedef struct
{
  const SwUnit *unit;
  const SwSymbol *symbol;
  SwSpan mention; /* of the index's source */
} SwFoundSymbol;

/* The same bytes, in the source that stands for the file. */
SwSpan sw_index_share_span (const SwIndex *index, SwSpan span);
/* Of SwFoundSymbol: what the name that holds or touches an offset means, in each unit. */
GArray *sw_index_find_symbols (const SwIndex *index, guint32 offset);
/* NULL for an action, a label, or a statement that could not be read. */
const SwDefinition *sw_unit_find_definition (const SwUnit *unit, const SwSymbol *symbol);
/* The statement, on one line and cut short; NULL if it is built in. The caller frees it. */
char *sw_symbol_dup_summary (const SwSymbol *symbol, guint max_chars);

/* What the columns of a table hold, as their headings or --columns tell. */
#pragma once

#include "engine/base/code.h"
#include "engine/read/table/grid.h"

typedef enum
{
  SW_COLUMN_SOURCE,
  SW_COLUMN_TARGET,
  SW_COLUMN_ARROW, /* both: “A → B” */
  SW_COLUMN_EVENT,
  SW_COLUMN_SYMBOL,    /* characters if each is one, and else events */
  SW_COLUMN_PATTERN,   /* regular expressions */
  SW_COLUMN_CONDITION, /* a guard beside any of those three, and else in their place */
  SW_COLUMN_GUARD,
  SW_COLUMN_UNLESS,
  SW_COLUMN_BEFORE, /* actions, in the order in which they run */
  SW_COLUMN_CALLBACK,
  SW_COLUMN_ACTION,
  SW_COLUMN_OUTPUT,
  SW_COLUMN_AFTER,
  SW_COLUMN_FINAL,
  SW_COLUMN_INITIAL,
  SW_N_COLUMNS
} SwColumn;

typedef struct
{
  guint32 places[SW_N_COLUMNS]; /* where each kind of column is, or SW_NONE */
  guint32 width;
  const SwGridRow *header; /* or NULL */
  const SwCell *repeated;  /* a heading that stands twice, or NULL */
  /* It has src, dst, and event or condition. Such a table is written for Statewalk, so its names
   * are taken as they stand, with no marks or remarks. */
  gboolean is_native;
  gboolean is_python; /* it has trigger, source and dest, as python-transitions does */
  gboolean is_sure;   /* no other kind of data has such headings */
} SwColumns;

SwColumns sw_columns_new (guint32 width);
SwColumns sw_columns_from_header (SwArena *arena, const SwGridRow *row);
/* The value of --columns. Returns a name that it does not know, or NULL. */
const char *sw_columns_from_option (SwArena *arena, const char *option, SwColumns *columns);

static inline gboolean
sw_columns_have (const SwColumns *columns, SwColumn column)
{
  return columns->places[column] != SW_NONE;
}

gboolean sw_columns_have_states (const SwColumns *columns);
gboolean sw_columns_have_trigger (const SwColumns *columns);
/* What the column at a place holds, or SW_N_COLUMNS. */
SwColumn sw_columns_get (const SwColumns *columns, guint32 place);

/* Its letters and digits in lower case, without any remark in brackets. */
const char *sw_heading_normalize (SwArena *arena, const char *heading);
/* These take a normalized heading. */
gboolean sw_heading_is (const char *word, SwColumn column);
gboolean sw_heading_is_known (const char *word);
/* Whether a key in JSON says that its value holds transitions. */
gboolean sw_key_names_transitions (SwArena *arena, const char *key);

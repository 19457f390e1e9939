/* The syntax tree of a machine that is written as states and transitions. It is immutable, and owns
 * all that it points to. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/code.h"
#include "engine/base/host.h"

#define SW_LAST_CODE_POINT 0x10FFFF

/* A state, a callback or an event. */
typedef struct
{
  const char *name;
  SwSpan span; /* the first cell that names it */
} SwTableName;

typedef struct
{
  SwSpan span; /* the whole row, without its line end */
  guint32 src; /* indices in states */
  guint32 dst;
  guint32 place;         /* among the rows of its src, from 0 */
  guint32 callback;      /* an index in callbacks, or SW_NONE */
  SwSpan condition_span; /* or the event's */
  const char *condition; /* the regular expression, or the event's name */
  /* All that the condition matches, whatever earlier rows take: code points, or the event's index.
   * The ranges are sorted and neither overlap nor touch. Equal conditions share them. */
  const SwRange *ranges;
  guint32 n_ranges;
} SwTableRow;

typedef struct
{
  SwSource *source;
  const SwTableRow *rows; /* at least one */
  /* Numbered as in the machine: 0 is the error state, which no row names, then come the states that
   * are not final, then the final ones, each in order of first mention. */
  const SwTableName *states;
  const SwTableName *callbacks; /* numbered as the machine's actions */
  const SwTableName *events;    /* numbered as the machine's keys; none in a table of conditions */
  guint32 n_rows;
  guint32 n_states;
  guint32 n_callbacks;
  guint32 n_events;
  guint32 start;
  guint32 first_final;
  gboolean has_final_column;

  /*< private >*/
  SwArena *arena;
  guint32 *rows_by_state;
  guint32 *first_rows;
} SwTable;

void sw_table_free (SwTable *table);

/* The indices of the rows whose src is this state, in order. */
const guint32 *sw_table_get_rows (const SwTable *table, guint32 state, guint32 *n_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwTable, sw_table_free)

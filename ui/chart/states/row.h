/* A row is one thing that a state chart says of a machine: an edge, a jump, an entry point, or a
 * state's own actions. Here are its unshortened words. */
#pragma once

#include "engine/host/jumps.h"

typedef enum
{
  SW_ROW_EDGE,  /* one edge, or a side exit: the like edges of all states inside a chain */
  SW_ROW_CHAIN, /* edges on one character each, through states that are folded away */
  SW_ROW_JUMP,
  SW_ROW_ENTRY,
  SW_ROW_CONTINUATION, /* "from 7", at the start of a piece that was broken off */
  SW_ROW_EOF,
  SW_ROW_TO_STATE,
  SW_ROW_FROM_STATE,
} SwChartRowKind;

typedef struct
{
  SwChartRowKind kind;
  guint32 source; /* states of the machine; the target may be SW_NONE */
  guint32 target;
  const guint32 *edges;
  guint n_edges;
  gboolean has_eof;      /* the end of the file does the same as its edges */
  gboolean is_side_exit; /* of the last chain before it */
  SwJumpKind jump;
  const char *entry; /* NULL for the start */
} SwChartRow;

/* What stands before the slash of any row but a chain's. */
void sw_chart_row_append_trigger (GString *out, const SwMachine *machine, const SwChartRow *row);
/* The list of actions that stands after it. */
guint32 sw_chart_row_get_actions (const SwMachine *machine, const SwChartRow *row);
/* The name of the state where it ends, or a word for where that is no state. */
void sw_chart_row_append_target (GString *out, const SwMachine *machine, const SwChartRow *row);
/* "3 → 2: fret", for a row that has no edges. */
void sw_chart_row_describe (GString *out, const SwMachine *machine, const SwChartRow *row);

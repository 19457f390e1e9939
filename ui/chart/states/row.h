/* A row is one thing that a state chart says of a machine: an edge, a jump, an entry point, or a
 * state's own actions. Here are its unshortened words. */
#pragma once

#include "engine/compile/compilation.h"
#include "engine/host/jumps.h"

typedef enum
{
  SW_ROW_EDGE,  /* one edge, or the like edges of several states */
  SW_ROW_CHAIN, /* the edges of a word, repeat or sequence, through states that are folded away */
  SW_ROW_MARK,  /* the edges of a state, or of those inside a chain, that a footnote says */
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
  gboolean has_eof; /* the end of the file does the same as its edges */

  SwJumpKind jump;
  const char *entry; /* NULL for the start */

  /* The rest is set only in a summary. */
  const char *keys;  /* in place of the trigger; a sequence, or a repeat's round; a mark's letter */
  const char *tag;   /* where its actions jump, or the entry point that a jump leads to */
  guint32 tag_state; /* the first state that the tag names, or SW_NONE */
  const guint32 *others; /* like states that a row with no edges speaks for too */
  guint n_others;
  guint period;           /* the edges in a round of a repeat; 0 in a word or a sequence */
  guint min_rounds;       /* from this round on, a repeat's states have the exits of its last */
  const guint8 *stops;    /* in a sequence, the column of its keys where each inner state is */
  guint footnote;         /* of a mark */
  guint is_side_exit : 1; /* it is of the states inside the last chain before it */
  guint is_fallback : 1;  /* it takes all other keys, and fails or ends a token */
  guint ends_token : 1;   /* and so has no arrow, since the scanner starts again */
  guint has_finals : 1;   /* inside a repeat, and its last state does not stand for them */
} SwChartRow;

typedef SW_VECTOR (SwChartRow) SwChartRows;

static inline gboolean
sw_chart_row_is_note (const SwChartRow *row)
{
  return row->kind == SW_ROW_EOF || row->kind == SW_ROW_TO_STATE || row->kind == SW_ROW_FROM_STATE;
}

/* How many rounds a repeat has. */
static inline guint
sw_chart_row_count_rounds (const SwChartRow *row)
{
  return row->n_edges / row->period;
}

/* What stands before the slash of any row but a chain's. */
void sw_chart_row_append_trigger (GString *out, const SwMachine *machine, const SwChartRow *row);
/* The list of actions that stands after it. */
guint32 sw_chart_row_get_actions (const SwMachine *machine, const SwChartRow *row);
/* The name of the state where it ends, or a word for where that is no state. */
void sw_chart_row_append_target (GString *out, const SwMachine *machine, const SwChartRow *row);
/* "3 → 2: fret", for a row that has no edges. */
void sw_chart_row_describe (GString *out, const SwMachine *machine, const SwChartRow *row);

/* The token that one of a scanner's own actions ends: the name of its pattern or of that pattern's
 * action, or else the pattern as it is written. */
void sw_append_token (GString *out, const SwCompilation *compilation, guint32 action,
                      guint max_chars);

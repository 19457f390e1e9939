/* What a chart shows beyond the machine: where a run stands, and marks on its parts.
 *
 * It speaks of the machine's own states, edges and uses, so one overlay serves every view of a
 * machine. Callers write its fields directly. */
#pragma once

#include "engine/machine/machine.h"
#include "engine/parse/readings.h"
#include "ui/chart/shape.h"

typedef enum
{
  SW_MARK_VISITED = 1 << 0,    /* the path so far */
  SW_MARK_SELECTED = 1 << 1,   /* by a click or the keyboard */
  SW_MARK_LIT = 1 << 2,        /* by the cursor in the source, or a search */
  SW_MARK_BREAKPOINT = 1 << 3, /* a red dot */
  SW_MARK_FINDING = 1 << 4,    /* a warning triangle */
  SW_MARK_COVERED = 1 << 5,
  SW_MARK_UNCOVERED = 1 << 6, /* dotted */
  SW_MARK_DIFFERS = 1 << 7,   /* from the machine that it is compared with */
} SwChartEmphasis;

/* How one thing is highlighted: its SwChartEmphasis flags, and these for where the run stands. */
typedef guint16 SwHighlight;

#define SW_N_MARKS 8

#define SW_HIGHLIGHT_CURRENT (1 << 8) /* the current state, or the edge or jump just taken */
#define SW_HIGHLIGHT_FAILED (1 << 9)
#define SW_HIGHLIGHT_PASSED (1 << 10)           /* it lies behind the run on a progress bar */
#define SW_HIGHLIGHT_POSSIBLE (1 << 11)         /* a transition that its event could fire now */
#define SW_HIGHLIGHT_WAITING (1 << 12)          /* a call from it has not returned yet */
#define SW_HIGHLIGHT_DROPPED (1 << 13)          /* a pattern that cannot win this token */
#define SW_HIGHLIGHT_RIVAL(i) (1 << (14 + (i))) /* on the way of one of the two rival readings */

typedef struct
{
  SwPart part;
  guint8 marks; /* SwChartEmphasis flags */
} SwPartMarks;

typedef struct
{
  guint32 state;     /* cs, or SW_NONE */
  guint32 edge;      /* the edge just taken, or SW_NONE */
  SwKey key;         /* that took it */
  guint32 jump_from; /* the state that a call, jump or return just left for cs, or SW_NONE */
  guint32 failed_in; /* the state that has just rejected its key, or SW_NONE */
  guint32 eof_in;    /* the state whose EOF actions have just run, or SW_NONE */
  gboolean is_stale; /* the source has changed and no longer compiles: the chart fades */

  guint8 *state_marks; /* SwChartEmphasis flags for each state */
  guint8 *edge_marks;
  guint8 *eof_marks; /* for each state's EOF actions */
  guint32 n_states;
  guint32 n_edges;

  SwReadings *readings; /* a reference; NULL with no run, or until they are known */
  /* For each flag of SwChartEmphasis, from the lowest, the uses that have it, ascending. */
  SwIndices marked_uses[SW_N_MARKS];
  /* The two readings of a finding's witness: the uses that each passes, in order. */
  SwIndices rival_readings[2];
  /* On a statechart's vertices and transitions, besides what its states and edges give them. */
  SW_VECTOR (SwPartMarks) parts;
} SwOverlay;

/* With no run and no marks. */
SwOverlay *sw_overlay_new (const SwMachine *machine);
SwOverlay *sw_overlay_copy (const SwOverlay *overlay);
void sw_overlay_free (SwOverlay *overlay);

/* Takes these marks off everything. */
void sw_overlay_clear_marks (SwOverlay *overlay, SwChartEmphasis marks);

/* Gives one mark to some more uses, in any order. */
void sw_overlay_mark_uses (SwOverlay *overlay, SwChartEmphasis mark, const SwIndices *uses);

/* The uses that have one mark. */
static inline SwIndices *
sw_overlay_get_marked_uses (const SwOverlay *overlay, SwChartEmphasis mark)
{
  return (SwIndices *) &overlay->marked_uses[g_bit_nth_lsf (mark, -1)];
}

/* For these, the overlay may be NULL. */
SwHighlight sw_overlay_highlight_state (const SwOverlay *overlay, guint32 state);
SwHighlight sw_overlay_highlight_edge (const SwOverlay *overlay, guint32 edge);
SwHighlight sw_overlay_highlight_eof (const SwOverlay *overlay, guint32 state);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwOverlay, sw_overlay_free)

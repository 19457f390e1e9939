/* A debugger's Continue, Step Over and Step Out, in both directions, and its breakpoints. */
#pragma once

#include "engine/machine/flattening.h"
#include "engine/run/timeline/timeline.h"

/* Each holds at a position, by the step that led there. */
typedef enum
{
  SW_BREAK_STATE,    /* the step arrived in state index from another one */
  SW_BREAK_EDGE,     /* it took edge index */
  SW_BREAK_ACTION,   /* it ran action index, or tested it as a condition */
  SW_BREAK_RULE,     /* it entered the definition of rule index, in any of its uses */
  SW_BREAK_OFFSET,   /* it brought p to offset index, or over it */
  SW_BREAK_ERROR,    /* it failed, even if an error action then recovered; index is unused */
  SW_BREAK_VARIABLE, /* it changed the host's variable whose name has the GQuark index */
  SW_BREAK_ORIGINS,  /* it entered the origins of one use; see sw_breakpoint_on_origins() */
  SW_BREAK_USE, /* index is a use's number. A run knows none, so turn this into the kind above. */
  SW_BREAK_VERTEX,     /* it entered vertex index of a statechart */
  SW_BREAK_TRANSITION, /* it took that chart's transition index */
} SwBreakKind;

typedef struct
{
  SwBreakKind kind;
  gint64 index;
} SwBreakpoint;

/* On the origins [first, end). */
static inline SwBreakpoint
sw_breakpoint_on_origins (guint32 first, guint32 end)
{
  return (SwBreakpoint){ SW_BREAK_ORIGINS, (gint64) ((guint64) end << 32 | first) };
}

static inline void
sw_breakpoint_get_origins (SwBreakpoint breakpoint, guint32 *first, guint32 *end)
{
  *first = (guint32) breakpoint.index;
  *end = (guint32) ((guint64) breakpoint.index >> 32);
}

/* For one on a vertex or a transition. */
gboolean sw_breakpoint_holds_in (SwBreakpoint breakpoint, const SwMacrostep *macrostep);

typedef enum
{
  SW_UNTIL_BREAKPOINT, /* only a breakpoint stops it */
  SW_UNTIL_SAME_DEPTH, /* one step, and on until the stack is no deeper than it was */
  SW_UNTIL_RETURN,     /* until the stack is less deep than it was */
  SW_UNTIL_ACTION,     /* until a step has run a user's action */
  SW_UNTIL_TOKEN,      /* until a step has matched a scanner's pattern */
} SwUntil;

/* Moves at least one position if it can, until the goal or any breakpoint holds, or else to the
 * first or last position. It scans as far as it needs, so on a big input give a worker thread a
 * cursor of its own. If it is cancelled, the cursor stays where it was. Returns the index of the
 * breakpoint that stopped it, or -1. */
int sw_cursor_run_until (SwCursor *cursor, SwUntil goal, gboolean backwards,
                         const SwBreakpoint *breakpoints, guint n_breakpoints,
                         GCancellable *cancellable);

/* The index of the first breakpoint that holds where the cursor is, or -1. The cursor stays. */
int sw_cursor_find_breakpoint (SwCursor *cursor, const SwBreakpoint *breakpoints,
                               guint n_breakpoints);

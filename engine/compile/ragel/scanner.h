/* Makes a scanner of its patterns' graphs. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* A scanner's own actions are numbered after the user's: first these four, then four for each
 * pattern, then a switch for each scanner. */
guint32 sw_scanner_get_action (const SwSpec *spec, SwActionKind kind);
guint32 sw_scanner_get_pattern_action (const SwSpec *spec, SwActionKind kind, guint32 pattern);
guint32 sw_scanner_get_switch (const SwSpec *spec, guint32 scanner);

typedef struct
{
  const SwExpr *expr;
  guint32 name;       /* of its instance */
  SwIndices switched; /* the values that act can have at its switch, 0 for no pattern */
} SwScanner;

/* Marks the arcs that end a match, just after the pattern is built. */
void sw_graph_mark_pattern (SwGraph *graph, guint32 pattern);
/* Unites the marked graphs, of which it returns the first and frees the others, and sets the
 * scanner's switched. */
SwGraph *sw_graph_scan (SwGraph **patterns, const SwSpec *spec, SwScanner *scanner, guint32 number);

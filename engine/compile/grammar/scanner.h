/* Makes a longest-match scanner of its patterns' FSMs: their union, with actions that note the
 * latest match and go back to it where no pattern can go on. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* A scanner's own actions are numbered after the user's: first these four, then four for each
 * pattern, then a switch for each scanner. */
guint32 sw_scanner_get_action (const SwSpec *spec, SwActionKind kind);
guint32 sw_scanner_get_pattern_action (const SwSpec *spec, SwActionKind kind, guint32 pattern);
guint32 sw_scanner_get_switch (const SwSpec *spec, guint32 scanner);

typedef struct
{
  const SwExpr *expr;
  guint32 name;       /* of its instance */
  guint32 line_name;  /* in a lexer, that of its entry for the start of a line; or SW_NONE */
  SwIndices switched; /* the values that act can have at its switch, 0 for no pattern */
} SwBuiltScanner;

/* Marks the edges that end a match, just after the pattern is built. */
void sw_fsm_mark_pattern (SwFsm *fsm, guint32 pattern);
/* Unites the marked FSMs, of which it returns the first and frees the others, and sets
 * scanner->switched. */
SwFsm *sw_fsm_scan (SwFsm **patterns, const SwSpec *spec, SwBuiltScanner *scanner, guint32 number);
/* The same for a lexer's start condition, whose patterns are already united. It may have a second
 * start as its only entry. Nothing leads to either start. */
void sw_fsm_scan_lexer (SwFsm *fsm, const SwSpec *spec, SwBuiltScanner *scanner, guint32 number);

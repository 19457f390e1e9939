/* Steps and a machine's parts in the few words that fit a row, as plain, printable text. A
 * function that appends has the form that sw_dup_description() takes where it can. The caller frees
 * what one returns. */
#pragma once

#include "ui/model/run/run-parser.h"

/* The user's actions on an edge, with commas. */
void sw_append_edge_actions (GString *out, const SwMachine *machine, guint32 edge);
/* "2 → 1", and "1 → 3 ⇢ 2" if an action then went elsewhere. */
void sw_append_step_move (GString *out, const SwMachine *machine, const SwStep *step);
/* The first line of a span, which has a source. */
char *sw_dup_code_line (SwSpan span);
/* NULL if no choice has this id. */
const SwChoice *sw_find_choice (const SwEffects *effects, const char *id);
/* The name of a condition or a call, or else the start of the choice's code. */
char *sw_dup_choice_name (const SwChoice *choice);
/* What to type for a choice that is not yes or no. */
char *sw_dup_answer_hint (const SwChoice *choice);
/* All that happened in it but writes to position variables and the tests that the code decided,
 * with commas. */
void sw_append_step_events (GString *out, const SwRunSetup *setup, const SwStep *step);
/* "p = 5   cs = 1". */
char *sw_dup_position (SwCursor *cursor);
/* "Line 3, column 5". */
char *sw_dup_line_and_column (const SwInputLine *line);
/* "expected token, ':'". */
void sw_append_expected (GString *out, const SwRejection *rejection);
/* The line and column where the run ended, if it failed, and why it ended. NULL if there is no
 * verdict, or nothing to say. */
char *sw_dup_ending (SwRunner *runner, SwRunParser *run_parser);
/* For a screen reader: "p 5, h, state 1 to state 1", then any actions, and the verdict with its
 * reason. */
char *sw_dup_narration (SwRunner *runner, SwRunParser *run_parser, SwCursor *cursor);

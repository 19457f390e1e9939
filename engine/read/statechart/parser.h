/* What the readers of SCXML and XState share: errors, statements, guards and event descriptors. */
#pragma once

#include "engine/syntax/reader.h"
#include "engine/syntax/statechart-builder.h"

typedef struct SwChartParser SwChartParser;

struct SwChartParser
{
  SwStatechartBuilder *builder;
  SwArena *arena; /* for what is needed only while reading */
  const SwLimits *limits;
  GPtrArray *diagnostics;
  guint n_errors;
  /* The state that In() or stateIn() names, or NULL. */
  const SwVertex *(*find_state) (SwChartParser *parser, const char *name);
};

void sw_chart_parser_init (SwChartParser *parser, SwSource *source, const SwReadOptions *options,
                           SwSemantics semantics);
/* Frees the parser's own parts. The result has the chart, unless there was an error. */
SwReadResult sw_chart_parser_finish (SwChartParser *parser);

/* Only the first few of each are kept. */
void sw_chart_error (SwChartParser *parser, SwSpan span, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void sw_chart_warning (SwChartParser *parser, SwSpan span, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Whether there are so many errors that no more are kept. */
gboolean sw_chart_has_stopped (const SwChartParser *parser);
/* nearest may be NULL. */
void sw_chart_error_no_state (SwChartParser *parser, SwSpan span, const char *name,
                              const char *nearest);
/* FALSE, with an error, if that is past the limit. */
gboolean sw_chart_check_nesting (SwChartParser *parser, SwSpan span, guint depth);

/* The result belongs to the chart. Each run of white space in it is one space. */
const char *sw_chart_printf (SwChartParser *parser, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds a line to the text in a state's box. */
void sw_chart_describe (SwChartParser *parser, SwVertex *vertex, const char *line);

/* An action, a raise or a send. Returns the end of the list. */
const SwStatement **sw_chart_append (SwChartParser *parser, const SwStatement **list,
                                     SwStatementKind kind, const char *name, SwSpan span);
/* Returns the statement, whose branches are yet to be filled. */
SwStatement *sw_chart_append_if (SwChartParser *parser, const SwStatement **list,
                                 const SwCondition *condition, SwSpan span);

/* Gives a transition its targets, with an error if they cannot be active at once. */
void sw_chart_set_targets (SwChartParser *parser, SwChartTransition *transition,
                           const GPtrArray *targets, SwSpan span);
/* Whether the first is the second, or around it. Unlike sw_vertex_contains(), it works while the
 * chart is built. */
gboolean sw_vertex_is_ancestor (const SwVertex *outer, const SwVertex *inner);
/* Whether one is around the other, or they are in different regions of a parallel state. */
gboolean sw_vertices_can_coexist (const SwVertex *a, const SwVertex *b);
/* Gives a done event to each state that this final state helps to complete. */
void sw_chart_add_done_events (SwChartParser *parser, const SwVertex *final);

/* In guard.c. Tests of states, and the "not", "and" and "or" around them, are evaluated. Each other
 * operand is a guard, and so is a whole text that tests no state. */
const SwCondition *sw_chart_parse_guard (SwChartParser *parser, const char *text, SwSpan span);
/* That the state is active. If it is NULL, that is never so, with a warning. */
const SwCondition *sw_chart_test_state (SwChartParser *parser, const SwVertex *state,
                                        const char *name, SwSpan span);
/* Whether sw_chart_parse_guard() would give a condition that the user must answer. */
gboolean sw_guard_needs_answer (const char *text);
/* What is between the quotes of a text that is one plain string, or NULL. The caller frees it. */
char *sw_dup_string_literal (const char *text);

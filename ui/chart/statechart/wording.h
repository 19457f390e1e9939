/* The unshortened words for the vertices and transitions of a statechart. All of them are
 * printable, and on one line unless they say otherwise. */
#pragma once

#include "engine/syntax/statechart.h"

static inline gboolean
sw_vertex_is_anonymous (const SwVertex *vertex)
{
  return vertex->name == NULL && vertex->title == NULL;
}

/* A user's text, with each run of white space as one space. */
void sw_wording_append_text (GString *out, const char *text);
/* "log, raise done" */
void sw_wording_append_statements (GString *out, const SwStatechart *chart,
                                   const SwStatement *list);
/* Its title or its name, or else what it is: "the history of Playing". */
void sw_wording_append_vertex (GString *out, const SwVertex *vertex);
/* "event [guard] / action", or as much of that as it has. */
void sw_wording_append_label (GString *out, const SwStatechart *chart,
                              const SwChartTransition *transition);
/* "Idle → Busy" */
void sw_wording_append_ends (GString *out, const SwChartTransition *transition);

/* All that is known of each, on several lines. */
void sw_wording_describe_vertex (GString *out, const SwStatechart *chart, const SwVertex *vertex);
void sw_wording_describe_transition (GString *out, const SwStatechart *chart,
                                     const SwChartTransition *transition);

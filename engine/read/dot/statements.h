/* Where the parts of a DOT file are. libcgraph reads it, but says nothing of that. */
#pragma once

#include "engine/read/diagram/diagram-list.h"

typedef struct
{
  SwSpan span;
  SwSpan target; /* what the last arrow points to */
  SwSpan label;  /* the value, with any quotes; or no place */
} SwDotEdges;

typedef struct
{
  SwSpan name; /* without quotes */
  SwSpan span; /* the statement that declares it, or else the name at its first mention */
  SwSpan label;
} SwDotNode;

/* The attribute that gives each edge its statement, as an index in edges. */
#define SW_DOT_STATEMENT "statewalk_statement"

typedef struct
{
  SW_VECTOR (SwDotEdges) edges;
  GHashTable *nodes; /* name → SwDotNode */
  GString *text;     /* the graph, with that attribute added, on the same lines */
} SwDotStatements;

/* Lists the graphs. The first and the end of each are offsets. */
void sw_dot_list_graphs (SwSource *source, SwArena *arena, SwDiagramList *graphs);
/* Takes one graph, which may have syntax errors. FALSE, with an error, if it is past a limit
 * or more follows it. */
gboolean sw_dot_statements_init (SwDotStatements *statements, SwSpan graph, const SwLimits *limits,
                                 GPtrArray *diagnostics);
void sw_dot_statements_clear (SwDotStatements *statements);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwDotStatements, sw_dot_statements_clear)

/* The state diagrams or tables of a file, which may have several, and the choice of one. */
#pragma once

#include "engine/syntax/reader.h"

typedef struct
{
  const char *name; /* its title, or NULL */
  SwSpan span;      /* where it starts */
  guint32 first;    /* the reader's own: its lines, or its number among other things */
  guint32 end;
} SwListedDiagram;

typedef SW_VECTOR (SwListedDiagram) SwDiagramList;

static inline void
sw_diagram_list_clear (SwDiagramList *diagrams)
{
  sw_vector_clear (diagrams);
}

/* By name or by number from 1; without a spec, the only one. NULL if there is no such. */
const SwListedDiagram *sw_diagram_list_find (const SwDiagramList *diagrams, const char *spec);
/* The same, with an error that lists them. The list must not be empty. */
const SwListedDiagram *sw_diagram_list_choose (const SwDiagramList *diagrams, const char *spec,
                                               GPtrArray *diagnostics);
/* Sets a chart's name and form. The notation is such as “Mermaid state diagram”. */
void sw_diagram_list_describe (const SwDiagramList *diagrams, const SwListedDiagram *chosen,
                               const char *notation, SwStatechart *chart);
/* NULL if there is no diagram. Several are each a specification, with a name that chooses it. */
GPtrArray *sw_diagram_list_to_outline (const SwDiagramList *diagrams);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwDiagramList, sw_diagram_list_clear)

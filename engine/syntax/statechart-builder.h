/* How a reader makes a statechart. Texts that a function takes are copied; one that a reader puts
 * in a field must be in the chart's arena. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/syntax/statechart.h"

/* Numbers each distinct name once, in order of first mention. */
typedef struct
{
  SW_VECTOR (SwChartName) names;

  /*< private >*/
  GHashTable *numbers;
  SwArena *arena;
} SwChartNames;

typedef struct
{
  SwStatechart *chart; /* the reader sets its name, form, semantics and flags */
  SwVertex *root;
  /* In the order in which they were added, which is that of siblings. Until the chart is finished
   * a reader may change a vertex, even its parent, so long as that makes no cycle. */
  SW_VECTOR (SwVertex *) vertices;
  SW_VECTOR (SwChartTransition) transitions; /* those of one source are tried in this order */
  SwChartNames events;
  SwChartNames actions;
  SwChartNames guards;

  /*< private >*/
  GHashTable *vertices_by_name;
} SwStatechartBuilder;

SwStatechartBuilder *sw_statechart_builder_new (SwSource *source);
void sw_statechart_builder_free (SwStatechartBuilder *builder);

/* The name may be NULL. If not, no vertex may have it yet. */
SwVertex *sw_statechart_builder_add_vertex (SwStatechartBuilder *builder, SwVertexKind kind,
                                            const SwVertex *parent, const char *name, SwSpan span);
/* NULL if there is none of that name. */
SwVertex *sw_statechart_builder_find_vertex (SwStatechartBuilder *builder, const char *name);

/* The target may be NULL. The result is valid until the next one is added. */
SwChartTransition *sw_statechart_builder_add_transition (SwStatechartBuilder *builder,
                                                         const SwVertex *source,
                                                         const SwVertex *target, SwSpan span);
/* Lets one more event fire a transition. It is also the trigger's text, if there is none yet. */
void sw_statechart_builder_add_trigger (SwStatechartBuilder *builder, SwChartTransition *transition,
                                        const char *event, SwSpan span);

/* Each copies the part into the chart. */
const SwCondition *sw_statechart_builder_add_condition (SwStatechartBuilder *builder,
                                                        SwCondition condition);
/* Puts a statement at the end of a list. Returns that end, which may be given for the list. */
const SwStatement **sw_statechart_builder_append (SwStatechartBuilder *builder,
                                                  const SwStatement **list, SwStatement statement);

/* Returns NULL, with an error, if states nest too deeply. The builder must still be freed. */
SwStatechart *sw_statechart_builder_finish (SwStatechartBuilder *builder, const SwLimits *limits,
                                            GPtrArray *diagnostics);

guint32 sw_chart_names_add (SwChartNames *names, const char *name, SwSpan span);
/* SW_NONE if it is not there. */
guint32 sw_chart_names_find (const SwChartNames *names, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwStatechartBuilder, sw_statechart_builder_free)

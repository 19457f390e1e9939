#include "ui/chart/statechart/lights.h"

#include "engine/machine/flattening.h"

/* These say that something is so of one state, and not of those around it. */
#define MARKS_OF_LEAVES                                                                            \
  (SW_MARK_SELECTED | SW_MARK_BREAKPOINT | SW_MARK_FINDING | SW_MARK_DIFFERS | SW_HIGHLIGHT_FAILED)
/* What a folded box shows of all that it hides. */
#define MARKS_OF_CONTENTS (MARKS_OF_LEAVES | SW_MARK_LIT | SW_MARK_UNCOVERED)
/* Of the rows of a table that share an edge, some row has been taken. */
#define VISITED_BY_ARROW SW_HIGHLIGHT_PASSED

typedef struct
{
  const SwStatechart *statechart;
  const SwMachine *machine;
  SwHighlight *vertices;
  SwHighlight *transitions;
} Lights;

static void
mark_state (Lights *self, guint32 state, SwHighlight marks)
{
  SwList active = self->machine->flattening->active[state];

  for (guint32 i = 0; i < active.length; i++)
    self->vertices[active.items[i]] |= self->statechart->vertices[active.items[i]]->n_children == 0
                                           ? marks
                                           : marks & ~MARKS_OF_LEAVES;
}

/* A run is never seen to be in a pseudostate, or in a state that it leaves at once. */
static void
mark_entries (Lights *self, const SwMacrostep *macrostep, SwHighlight marks)
{
  for (guint32 i = 0; marks != 0 && i < macrostep->n_moves; i++)
    if (macrostep->moves[i].kind == SW_CHART_MOVE_ENTRY)
      self->vertices[macrostep->moves[i].index] |= marks;
}

static SwList
get_transitions (const Lights *self, guint32 edge)
{
  return self->machine->lists[self->machine->edges[edge].origins];
}

static void
mark_edge (Lights *self, guint32 edge, SwHighlight marks)
{
  SwList transitions = get_transitions (self, edge);

  mark_entries (self, &self->machine->flattening->macrosteps[edge],
                marks & (SW_MARK_VISITED | SW_MARK_COVERED | SW_MARK_UNCOVERED));
  if (self->statechart->is_table && transitions.length > 1 && marks & SW_MARK_VISITED)
    marks ^= SW_MARK_VISITED | VISITED_BY_ARROW;
  for (guint32 i = 0; i < transitions.length; i++)
    self->transitions[transitions.items[i]] |= marks;
}

static gboolean
takes_key (const SwChartTransition *transition, SwKey key)
{
  for (guint32 i = 0; i < transition->n_keys; i++)
    if (transition->keys[i].low <= key && key <= transition->keys[i].high)
      return TRUE;
  return transition->n_keys == 0;
}

static void
mark_step (Lights *self, const SwOverlay *overlay)
{
  SwList transitions = get_transitions (self, overlay->edge);

  for (guint32 i = 0; i < transitions.length; i++)
    if (!self->statechart->is_table
        || takes_key (&self->statechart->transitions[transitions.items[i]], overlay->key))
      self->transitions[transitions.items[i]] |= SW_HIGHLIGHT_CURRENT;
}

/* Those that an event would fire by itself, not those that might then follow. */
static void
mark_possible (Lights *self, guint32 state)
{
  const SwState *flat = &self->machine->states[state];

  for (guint32 edge = flat->first_edge; edge < flat->first_edge + flat->n_edges; edge++)
    {
      SwList transitions = get_transitions (self, edge);

      for (guint32 i = 0; i < transitions.length; i++)
        {
          const SwChartTransition *taken = &self->statechart->transitions[transitions.items[i]];

          if (taken->trigger != NULL && self->vertices[taken->source->index] & SW_HIGHLIGHT_CURRENT)
            self->transitions[transitions.items[i]] |= SW_HIGHLIGHT_POSSIBLE;
        }
    }
}

static void
mark_start (Lights *self, SwHighlight marks)
{
  const SwMacrostep *start = &self->machine->flattening->start;

  mark_entries (self, start, marks);
  for (guint32 i = 0; i < start->n_moves; i++)
    if (start->moves[i].kind == SW_CHART_MOVE_TRANSITION)
      self->transitions[start->moves[i].index] |= marks;
}

static void
mark_all (Lights *self, const SwOverlay *overlay)
{
  const SwMachine *machine = self->machine;
  SwHighlight ignored = 0;

  /* An edge takes many transitions, so it lights them only if nothing more exact is known. */
  for (guint32 i = 0; i < overlay->parts.length; i++)
    if (overlay->parts.items[i].marks & (SW_MARK_LIT | SW_MARK_SELECTED))
      ignored = SW_MARK_LIT;
  for (guint32 i = 0; i < machine->n_states; i++)
    if (overlay->state_marks[i] != 0)
      mark_state (self, i, overlay->state_marks[i] & ~SW_MARK_LIT);
  for (guint32 i = 0; i < machine->n_edges; i++)
    if ((overlay->edge_marks[i] & ~ignored) != 0)
      mark_edge (self, i, overlay->edge_marks[i] & ~ignored);
  mark_start (self, sw_overlay_highlight_state (overlay, machine->start)
                        & (SW_MARK_VISITED | SW_MARK_COVERED | SW_MARK_UNCOVERED));
  for (const SwPartMarks *marked = overlay->parts.items;
       marked < overlay->parts.items + overlay->parts.length; marked++)
    (marked->part.kind == SW_PART_VERTEX ? self->vertices
                                         : self->transitions)[marked->part.index] |= marked->marks;
  if (overlay->failed_in != SW_NONE)
    mark_state (self, overlay->failed_in, SW_HIGHLIGHT_FAILED);
  if (overlay->edge != SW_NONE)
    mark_step (self, overlay);
  if (overlay->state == SW_NONE)
    return;
  mark_state (self, overlay->state, SW_HIGHLIGHT_CURRENT);
  self->vertices[0] |= SW_HIGHLIGHT_CURRENT;
  if (!machine->states[overlay->state].is_transient)
    mark_possible (self, overlay->state);
  self->vertices[0] &= ~SW_HIGHLIGHT_CURRENT;
}

/* One state of a statechart is in many of the machine's, and is covered if any of them is. */
static SwHighlight
settle (SwHighlight marks)
{
  return marks & SW_MARK_COVERED ? marks & ~SW_MARK_UNCOVERED : marks;
}

/* Gives the marks of what is not drawn to what stands for it. */
static void
gather (Lights *self, const SwNestedChart *chart)
{
  const SwStatechart *statechart = self->statechart;

  for (guint32 i = 0; i < statechart->n_transitions; i++)
    self->transitions[chart->by_transition[i]] |= self->transitions[i];
  for (guint32 i = 0; i < statechart->n_vertices; i++)
    {
      self->vertices[i] = settle (self->vertices[i]);
      self->vertices[chart->by_vertex[i]->vertex->index] |= self->vertices[i] & MARKS_OF_CONTENTS;
    }
  for (guint32 i = 0; i < statechart->n_transitions; i++)
    {
      const SwChartTransition *transition = &statechart->transitions[i];
      const SwNestedNode *from = chart->by_vertex[transition->source->index];

      self->transitions[i] = settle (self->transitions[i]);
      if (from->vertex != transition->source
          && (transition->n_targets == 0
              || chart->by_vertex[transition->targets[0]->index] == from))
        self->vertices[from->vertex->index] |= self->transitions[i] & MARKS_OF_CONTENTS;
    }
}

static SwHighlight
highlight_line (const Lights *self, const SwNestedLabels *labels)
{
  SwHighlight all = 0;

  for (const SwNestedLabel *label = labels->first; label != NULL; label = label->next)
    all |= self->transitions[label->transition];
  return settle (all & VISITED_BY_ARROW ? all | SW_MARK_VISITED : all) & ~VISITED_BY_ARROW;
}

static SwHighlight
highlight_shape (const Lights *self, const SwShape *shape)
{
  const SwNestedNode *node = shape->data;
  SwHighlight marks;

  if (shape->kind == SW_SHAPE_LABEL)
    return self->transitions[shape->part.index] & ~VISITED_BY_ARROW;
  if (shape->kind == SW_SHAPE_LINE)
    return shape->is_wire ? 0 : highlight_line (self, shape->data);
  if (node == NULL || node->vertex == NULL || shape->kind == SW_SHAPE_BOX)
    return 0;
  marks = self->vertices[node->vertex->index];
  /* Text in a frame stays as it is, since the frame stays pale. */
  return shape->kind == SW_SHAPE_TEXT && node->kind == SW_NESTED_FRAME ? 0 : marks;
}

void
sw_nested_chart_highlight (const SwNestedChart *chart, const SwMachine *machine,
                           const SwOverlay *overlay, const SwShape *shapes, guint n_shapes,
                           SwHighlight *highlights)
{
  const SwStatechart *statechart = chart->statechart;
  g_autofree SwHighlight *all =
      g_new0 (SwHighlight, (gsize) statechart->n_vertices + statechart->n_transitions);
  Lights self = { statechart, machine, all, all + statechart->n_vertices };

  mark_all (&self, overlay);
  gather (&self, chart);
  for (guint i = 0; i < n_shapes; i++)
    highlights[i] = highlight_shape (&self, &shapes[i]);
}

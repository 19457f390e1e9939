#include "ui/model/run/chart-subjects.h"

#include "engine/machine/flattening.h"
#include "ui/chart/statechart/wording.h"

#include <glib/gi18n-lib.h>

/* One with no name is known by its kind, and by how many like it come before it in its parent. */
static void
append_vertex_id (GString *out, const SwVertex *vertex)
{
  guint number = 1;

  if (vertex->name != NULL || vertex->parent == NULL)
    {
      g_string_append (out, vertex->name != NULL ? vertex->name : "*");
      return;
    }
  for (const SwVertex *const *other = vertex->parent->children; *other != vertex; other++)
    number += (*other)->name == NULL && (*other)->kind == vertex->kind;
  append_vertex_id (out, vertex->parent);
  g_string_append_printf (out, "/%c%u", "spfihdckj"[vertex->kind], number);
}

static gboolean
look_alike (const SwChartTransition *a, const SwChartTransition *b)
{
  return g_strcmp0 (a->trigger, b->trigger) == 0
         && g_strcmp0 (a->condition_text, b->condition_text) == 0 && a->n_targets == b->n_targets
         && (a->n_targets == 0 || a->targets[0] == b->targets[0]);
}

static void
append_transition_id (GString *out, const SwStatechart *chart, guint32 index)
{
  const SwChartTransition *transition = &chart->transitions[index];
  guint number = 1;

  append_vertex_id (out, transition->source);
  if (transition->n_targets > 0)
    append_vertex_id (g_string_append (out, " -> "), transition->targets[0]);
  if (transition->trigger != NULL)
    g_string_append_printf (out, ": %s", transition->trigger);
  if (transition->condition_text != NULL)
    g_string_append_printf (out, " [%s]", transition->condition_text);
  for (const guint32 *other = transition->source->transitions.items; *other != index; other++)
    number += look_alike (&chart->transitions[*other], transition);
  if (number > 1)
    g_string_append_printf (out, " #%u", number);
}

void
sw_chart_subject_append_id (GString *out, const SwStatechart *chart, SwBreakpoint subject)
{
  if (subject.kind == SW_BREAK_VERTEX)
    append_vertex_id (out, chart->vertices[subject.index]);
  else
    append_transition_id (out, chart, (guint32) subject.index);
}

static guint32
count_subjects (const SwStatechart *chart, SwBreakKind kind)
{
  return kind == SW_BREAK_VERTEX ? chart->n_vertices : chart->n_transitions;
}

gboolean
sw_chart_subject_find_id (const SwStatechart *chart, const char *id, SwBreakpoint *subject)
{
  g_autoptr (GString) other = g_string_new (NULL);

  for (subject->index = 0; subject->index < count_subjects (chart, subject->kind); subject->index++)
    {
      sw_chart_subject_append_id (g_string_truncate (other, 0), chart, *subject);
      if (g_str_equal (id, other->str))
        return TRUE;
    }
  return FALSE;
}

char *
sw_chart_subject_dup_title (const SwStatechart *chart, SwBreakpoint subject)
{
  g_autoptr (GString) words = g_string_new (NULL);

  if (subject.kind == SW_BREAK_TRANSITION)
    {
      sw_wording_append_ends (words, &chart->transitions[subject.index]);
      return g_strdup_printf (_ ("Transition %s"), words->str);
    }
  sw_wording_describe_vertex (words, chart, chart->vertices[subject.index]);
  return g_strndup (words->str, strcspn (words->str, "\n"));
}

SwSpan
sw_chart_subject_get_span (const SwStatechart *chart, SwBreakpoint subject)
{
  return subject.kind == SW_BREAK_VERTEX ? chart->vertices[subject.index]->name_span
                                         : chart->transitions[subject.index].span;
}

SwIndices
sw_chart_subject_list_edges (const SwMachine *machine, SwBreakpoint subject)
{
  SwIndices edges = { 0 };

  for (guint32 edge = 0; edge < machine->n_edges; edge++)
    if (sw_breakpoint_holds_in (subject, &machine->flattening->macrosteps[edge]))
      sw_vector_push (&edges, edge);
  return edges;
}

static gboolean
is_active (const SwMachine *machine, guint32 state, guint32 vertex)
{
  SwList active = machine->flattening->active[state];

  for (guint32 i = 0; i < active.length; i++)
    if (active.items[i] == vertex)
      return TRUE;
  return FALSE;
}

guint32
sw_find_state_of_vertex (const SwMachine *machine, guint32 vertex)
{
  if (is_active (machine, machine->start, vertex))
    return machine->start;
  for (guint32 state = 0; state < machine->n_states; state++)
    if (is_active (machine, state, vertex))
      return state;
  return SW_NONE;
}

/* A transition wins over a state that it only mentions, which has that mention for its span. */
gboolean
sw_chart_subject_find_at (const SwStatechart *chart, SwSpan place, SwBreakpoint *subject)
{
  gsize least = G_MAXSIZE;

  for (guint32 i = 0; i < chart->n_transitions; i++)
    {
      SwSpan span = chart->transitions[i].span;

      if (sw_span_contains (span, place) && span.end - span.start < least)
        {
          least = span.end - span.start;
          *subject = (SwBreakpoint){ SW_BREAK_TRANSITION, i };
        }
    }
  if (least != G_MAXSIZE)
    return TRUE;
  for (guint32 i = 1; i < chart->n_vertices; i++)
    {
      SwSpan span = chart->vertices[i]->span;

      if (sw_span_contains (span, place) && span.end - span.start < least)
        {
          least = span.end - span.start;
          *subject = (SwBreakpoint){ SW_BREAK_VERTEX, i };
        }
    }
  return least != G_MAXSIZE;
}

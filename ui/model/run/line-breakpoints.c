#include "ui/model/run/line-breakpoints.h"

#include "ui/model/run/source-lookup.h"

/* An expression with more uses would bury the list of breakpoints, so its rule gets one. */
#define MAX_USES 8

GArray *
sw_breakpoint_list_spans (SwSubject subject, const SwMachine *machine,
                          const SwCompilation *compilation)
{
  if (subject.kind == SW_BREAK_ACTION || subject.kind == SW_BREAK_RULE
      || sw_subject_is_of_statechart (subject)
      || (subject.kind == SW_BREAK_EDGE && !compilation->has.grammar))
    return sw_subject_list_spans (subject, machine, compilation);

  GArray *spans = g_array_new (FALSE, FALSE, sizeof (SwSpan));
  if (subject.kind == SW_BREAK_USE)
    g_array_append_val (spans, sw_uses_get (compilation->uses, subject.index).expr->span);
  return spans;
}

typedef struct
{
  const SwMachine *machine;
  const SwCompilation *compilation;
  SwSpan span; /* in the compilation's own source */
} Line;

static gboolean
find_line (SwProject *project, SwSpan span, Line *line)
{
  *line = (Line){ sw_project_get_machine (project), sw_project_get_compilation (project),
                  sw_project_find_compiled_span (project, span) };
  return line->span.source != NULL;
}

static gboolean
starts_on (const Line *line, SwSpan span)
{
  return sw_span_contains (line->span, (SwSpan){ span.source, span.start, span.start });
}

static gboolean
has_dot (const Line *line, SwSubject subject)
{
  g_autoptr (GArray) spans = sw_breakpoint_list_spans (subject, line->machine, line->compilation);

  for (guint i = 0; i < spans->len; i++)
    if (starts_on (line, g_array_index (spans, SwSpan, i)))
      return TRUE;
  return FALSE;
}

static void
add_id (GStrvBuilder *ids, const Line *line, SwSubject subject)
{
  g_autofree char *id = sw_subject_dup_id (subject, line->machine, line->compilation);

  g_strv_builder_add (ids, id);
}

static gboolean
find_starting (const Line *line, SwSubject *subject)
{
  const SwMachine *machine = line->machine;

  for (*subject = (SwSubject){ SW_BREAK_RULE, 0 }; subject->index < machine->n_rules;
       subject->index++)
    if (starts_on (line, machine->rules[subject->index].definition))
      return TRUE;
  for (*subject = (SwSubject){ SW_BREAK_ACTION, 0 }; subject->index < machine->n_actions;
       subject->index++)
    {
      const SwAction *action = &machine->actions[subject->index];
      if (action->kind == SW_ACTION_USER && action->is_used && starts_on (line, action->span))
        return TRUE;
    }
  return FALSE;
}

static const SwExpr *
find_first_leaf (const Line *line, const SwExpr *expr)
{
  const SwExpr *found = NULL;

  if (sw_expr_count_children (expr) == 0)
    return starts_on (line, expr->span) ? expr : NULL;
  for (guint i = 0; i < sw_expr_count_children (expr) && found == NULL; i++)
    found = find_first_leaf (line, sw_expr_get_child (expr, i));
  return found;
}

static gboolean
add_uses (GStrvBuilder *ids, const Line *line, SwSpan place)
{
  const SwDefinition *definition = sw_source_lookup_definition (place, line->compilation);
  const SwExpr *leaf = definition != NULL && definition->expr != NULL
                           ? find_first_leaf (line, definition->expr)
                           : NULL;
  if (leaf == NULL)
    return FALSE;

  g_auto (SwIndices) uses = sw_source_lookup_uses (leaf->span, line->compilation);
  for (guint32 i = 0; uses.length <= MAX_USES && i < uses.length; i++)
    add_id (ids, line, (SwSubject){ SW_BREAK_USE, uses.items[i] });
  return uses.length > 0 && uses.length <= MAX_USES;
}

static void
add_grammar_ids (GStrvBuilder *ids, const Line *line)
{
  SwSpan place = { line->span.source, line->span.start, line->span.start };
  SwSubject subject;

  if (find_starting (line, &subject)
      || (sw_subject_find_at (line->machine, place, &subject)
          && (subject.kind == SW_BREAK_ACTION || !add_uses (ids, line, place))))
    add_id (ids, line, subject);
}

/* The transitions that start on the line, or else the states that are declared there. */
static void
add_statechart_ids (GStrvBuilder *ids, const Line *line)
{
  const SwStatechart *chart = line->compilation->statechart;
  gboolean has_transition = FALSE;

  for (SwSubject subject = { SW_BREAK_TRANSITION, 0 }; subject.index < chart->n_transitions;
       subject.index++)
    if (has_dot (line, subject))
      {
        add_id (ids, line, subject);
        has_transition = TRUE;
      }
  for (SwSubject subject = { SW_BREAK_VERTEX, 1 };
       !has_transition && subject.index < chart->n_vertices; subject.index++)
    if (has_dot (line, subject))
      add_id (ids, line, subject);
}

GStrv
sw_line_list_breakpoints (SwProject *project, SwSpan span)
{
  g_autoptr (GStrvBuilder) ids = g_strv_builder_new ();
  Line line;

  if (!find_line (project, span, &line))
    return g_strv_builder_end (ids);
  if (line.compilation->has.grammar)
    add_grammar_ids (ids, &line);
  else if (line.compilation->statechart != NULL && !line.compilation->statechart->is_table)
    add_statechart_ids (ids, &line);
  else
    for (SwSubject edge = { SW_BREAK_EDGE, 0 }; edge.index < line.machine->n_edges; edge.index++)
      if (has_dot (&line, edge))
        add_id (ids, &line, edge);
  return g_strv_builder_end (ids);
}

static gboolean
remove_dots (const Line *line, SwBreakpoints *breakpoints)
{
  g_auto (GStrv) ids = g_strdupv ((GStrv) sw_breakpoints_get_ids (breakpoints));
  gboolean has_removed = FALSE;
  SwSubject subject;

  for (guint i = 0; ids[i] != NULL; i++)
    if (sw_subject_from_id (ids[i], line->machine, line->compilation, &subject)
        && has_dot (line, subject))
      {
        sw_breakpoints_set (breakpoints, ids[i], FALSE);
        has_removed = TRUE;
      }
  return has_removed;
}

gboolean
sw_line_toggle_breakpoints (SwProject *project, SwSpan span, SwBreakpoints *breakpoints)
{
  Line line;

  if (find_line (project, span, &line) && remove_dots (&line, breakpoints))
    return TRUE;

  g_auto (GStrv) ids = sw_line_list_breakpoints (project, span);
  for (guint i = 0; ids[i] != NULL; i++)
    sw_breakpoints_toggle (breakpoints, ids[i]);
  return ids[0] != NULL;
}

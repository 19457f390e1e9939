#include "ui/model/highlights.h"

#include "ui/chart/progress.h"
#include "ui/model/base/signals.h"
#include "ui/model/run/source-lookup.h"

/* The first letter of thousands of keywords is one edge, and more than these would only be slow. */
#define MAX_MARKS 300

static void
add_spans (GArray *marks, SwSubject subject, const SwMachine *machine,
           const SwCompilation *compilation, SwMarkStyle style)
{
  g_autoptr (GArray) spans = sw_subject_list_spans (subject, machine, compilation);
  for (guint i = 0; i < MIN (spans->len, MAX_MARKS); i++)
    sw_source_mark_list_add (marks, g_array_index (spans, SwSpan, i), style, NULL);
}

static void
add_step (GArray *marks, SwCursor *cursor, const SwMachine *machine)
{
  const SwStep *step = sw_cursor_get_step (cursor);
  if (step == NULL)
    return;

  SwList origins = sw_cursor_get_origins (cursor);
  for (guint32 i = 0; i < MIN (origins.length, MAX_MARKS); i++)
    {
      const SwOrigin *origin = &machine->origins[origins.items[i]];
      sw_source_mark_list_add (marks, origin->span, SW_MARK_STYLE_MATCHED, NULL);
      sw_source_mark_list_add (marks, origin->literal, SW_MARK_STYLE_LITERAL, NULL);
    }
  if (sw_cursor_get_config (cursor)->stop == SW_STOP_ERROR && step->cs < machine->n_states)
    add_spans (marks, (SwSubject){ SW_BREAK_STATE, step->cs }, machine, NULL,
               SW_MARK_STYLE_EXPECTED);

  for (guint32 i = 0; i < step->n_events; i++)
    if (step->events[i].kind == SW_EVENT_TOKEN)
      sw_source_mark_list_add (marks, machine->patterns[step->events[i].index - 1].expression,
                               SW_MARK_STYLE_LITERAL, NULL);
    else if (step->events[i].kind == SW_EVENT_ACTION)
      sw_source_mark_list_add (marks, machine->actions[step->events[i].index].span,
                               SW_MARK_STYLE_ACTION, NULL);
}

static void
show_run (SwWorkspace *workspace)
{
  SwRunner *runner = workspace->runner;
  SwCursor *cursor = sw_debugger_get_cursor (workspace->debugger);
  SwOverlay *overlay = workspace->overlay;

  if (!sw_workspace_is_run_current (workspace))
    return;

  if (sw_runner_lacks_input (runner))
    {
      sw_source_marks_set (workspace->source_marks, SW_LAYER_STEP, NULL);
      sw_overlay_show_position (overlay, NULL);
      sw_workspace_overlay_changed (workspace);
      return;
    }

  g_autoptr (GArray) marks = sw_source_mark_list_new ();
  if (sw_cursor_is_at_end (cursor))
    sw_source_mark_list_add (marks, sw_runner_get_result (runner)->span, SW_MARK_STYLE_EXPECTED,
                             NULL);
  add_step (marks, cursor, sw_runner_get_machine (runner));
  sw_source_marks_set (workspace->source_marks, SW_LAYER_STEP, marks);

  sw_overlay_show_position (overlay, cursor);
  sw_scenes_show_state (workspace->scenes,
                        overlay->failed_in != SW_NONE ? overlay->failed_in : overlay->state);
  sw_workspace_overlay_changed (workspace);
}

static void
reveal_first (SwWorkspace *workspace, SwMarkLayer layer)
{
  const GArray *marks = sw_source_marks_get (workspace->source_marks, layer);
  if (marks->len > 0)
    sw_project_reveal (workspace->project, g_array_index (marks, SwSourceMark, 0).span);
}

static void
reveal_step (SwWorkspace *workspace)
{
  reveal_first (workspace, SW_LAYER_STEP);
}

static void
mark_part (SwOverlay *overlay, SwSubject subject, SwChartEmphasis mark)
{
  if (subject.kind == SW_BREAK_STATE)
    overlay->state_marks[subject.index] |= mark;
  else if (subject.kind == SW_BREAK_EDGE)
    overlay->edge_marks[subject.index] |= mark;
}

static void
light_up (SwWorkspace *workspace)
{
  SwProject *project = workspace->project;
  SwSelection *selection = workspace->selection;
  SwOverlay *overlay = workspace->overlay;
  const SwMachine *machine = sw_project_get_machine (project);
  const SwSubject *subject = sw_selection_get (selection);

  if (machine == NULL)
    return;

  g_autofree guint8 *lit = g_new0 (guint8, machine->n_edges + 1);
  sw_source_lookup_edges (sw_selection_get_place (selection), sw_project_get_compilation (project),
                          machine, lit);
  g_auto (SwIndices) edges = { 0 };
  if (subject != NULL)
    edges = sw_subject_list_edges (*subject, machine, sw_project_get_compilation (project));
  for (guint32 i = 0; i < edges.length; i++)
    lit[edges.items[i]] = TRUE;
  sw_overlay_clear_marks (overlay, SW_MARK_LIT | SW_MARK_SELECTED);
  for (guint32 i = 0; i < machine->n_edges; i++)
    if (lit[i])
      {
        overlay->edge_marks[i] |= SW_MARK_LIT;
        if (machine->edges[i].target < machine->n_states)
          overlay->state_marks[machine->edges[i].target] |= SW_MARK_LIT;
      }
  if (subject != NULL)
    mark_part (overlay, *subject, SW_MARK_SELECTED);
  sw_workspace_overlay_changed (workspace);
}

static void
show_selection (SwWorkspace *workspace)
{
  const SwSubject *subject = sw_selection_get (workspace->selection);
  g_autoptr (GArray) marks = sw_source_mark_list_new ();

  if (subject != NULL)
    add_spans (marks, *subject, sw_project_get_machine (workspace->project),
               sw_project_get_compilation (workspace->project), SW_MARK_STYLE_SELECTED);
  sw_source_marks_set (workspace->source_marks, SW_LAYER_SELECTION, marks);
  light_up (workspace);
}

static void
reveal_selection (SwWorkspace *workspace)
{
  const SwSubject *subject = sw_selection_get (workspace->selection);
  const SwMachine *machine = sw_project_get_machine (workspace->project);

  reveal_first (workspace, SW_LAYER_SELECTION);
  sw_scenes_show_state (
      workspace->scenes,
      sw_subject_find_state (*subject, machine, sw_project_get_compilation (workspace->project)));
}

static void
show_breakpoints (SwWorkspace *workspace)
{
  const SwMachine *machine = sw_project_get_machine (workspace->project);
  SwOverlay *overlay = workspace->overlay;

  if (machine == NULL)
    return;

  g_autoptr (GArray) marks = sw_source_mark_list_new ();
  g_autoptr (GArray) breakpoints = sw_breakpoints_resolve (workspace->breakpoints, machine, NULL);
  sw_overlay_clear_marks (overlay, SW_MARK_BREAKPOINT);
  for (guint i = 0; i < breakpoints->len; i++)
    {
      SwSubject subject = g_array_index (breakpoints, SwSubject, i);
      mark_part (overlay, subject, SW_MARK_BREAKPOINT);
      if (subject.kind == SW_BREAK_ACTION || subject.kind == SW_BREAK_RULE)
        add_spans (marks, subject, machine, NULL, SW_MARK_STYLE_BREAKPOINT);
    }
  sw_source_marks_set (workspace->source_marks, SW_LAYER_BREAKPOINTS, marks);
  sw_workspace_overlay_changed (workspace);
}

static void
show_diagnostics (SwWorkspace *workspace)
{
  SwProject *project = workspace->project;
  SwSourceMarks *source_marks = workspace->source_marks;
  const GPtrArray *diagnostics = sw_project_get_latest (project)->diagnostics;
  g_autoptr (GArray) marks = sw_source_mark_list_new ();

  for (guint i = 0; i < MIN (diagnostics->len, MAX_MARKS); i++)
    {
      const SwDiagnostic *diagnostic = diagnostics->pdata[i];
      if (!sw_diagnostic_is_question (diagnostic))
        sw_source_mark_list_add (marks, diagnostic->span, (SwMarkStyle) diagnostic->severity,
                                 diagnostic->message);
    }
  sw_source_marks_set (source_marks, SW_LAYER_DIAGNOSTICS, marks);

  /* A file that is broken when it opens shows where, but the view does not jump while the user
   * types. */
  const SwDiagnostic *error = sw_diagnostics_find_error (diagnostics);
  if (error != NULL && sw_project_get_compilation (project) == NULL
      && sw_selection_get_place (workspace->selection).source == NULL)
    sw_project_reveal (project, error->span);

  if (sw_project_is_stale (project))
    {
      sw_source_marks_set (source_marks, SW_LAYER_STEP, NULL);
      workspace->overlay->is_stale = TRUE;
      sw_workspace_overlay_changed (workspace);
    }
}

void
sw_highlights_follow (SwWorkspace *workspace)
{
  SwProject *project = workspace->project;
  SwDebugger *debugger = workspace->debugger;
  SwSelection *selection = workspace->selection;

  sw_listen (debugger, "moved", show_run, workspace);
  sw_listen (debugger, "stepped", reveal_step, workspace);
  sw_listen (selection, "changed", show_selection, workspace);
  sw_listen (selection, "picked", reveal_selection, workspace);
  sw_listen (selection, "place-changed", light_up, workspace);
  sw_listen (workspace->breakpoints, "changed", show_breakpoints, workspace);
  sw_listen (project, "machine-changed", show_breakpoints, workspace);
  sw_listen (project, "origins-changed", show_breakpoints, workspace);
  sw_listen (project, "origins-changed", light_up, workspace);
  sw_listen (project, "compiled", show_diagnostics, workspace);
}

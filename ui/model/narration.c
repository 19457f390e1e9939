#include "ui/model/narration.h"

#include "ui/model/run/use-words.h"
#include "ui/model/run/wording.h"

#include <glib/gi18n-lib.h>

/* A step that fails matches nothing, and the rule that it broke off is what the user needs. */
static guint32
find_rule (SwCursor *cursor)
{
  if (sw_cursor_get_config (cursor)->stop != SW_STOP_ERROR || sw_cursor_get_position (cursor) == 0)
    return sw_cursor_get_rule (cursor);

  g_autoptr (SwCursor) before = sw_cursor_new (sw_cursor_get_timeline (cursor));
  sw_cursor_seek (before, sw_cursor_get_position (cursor) - 1);
  return sw_cursor_get_rule (before);
}

static void
add_rule_path (GArray *crumbs, const SwMachine *machine, guint32 rule)
{
  if (rule == SW_NONE)
    return;
  add_rule_path (crumbs, machine, machine->rules[rule].parent);
  sw_crumbs_add (crumbs, SW_CRUMB_SEPARATOR, machine->rules[rule].name,
                 (SwSubject){ SW_BREAK_RULE, rule });
}

/* A long run has origins well before it has readings, and one that is too long has only those. */
GArray *
sw_workspace_list_crumbs (SwWorkspace *workspace)
{
  SwCursor *cursor = sw_debugger_get_cursor (workspace->debugger);

  if (cursor == NULL || sw_debugger_get_position (workspace->debugger) == 0
      || sw_project_is_stale (workspace->project) || sw_runner_lacks_input (workspace->runner))
    return sw_crumbs_new ();
  if (workspace->overlay->readings != NULL)
    return sw_readings_list_crumbs (workspace->overlay->readings,
                                    sw_project_get_compilation (workspace->project)->uses);

  GArray *crumbs = sw_crumbs_new ();
  add_rule_path (crumbs, sw_runner_get_machine (workspace->runner), find_rule (cursor));
  return crumbs;
}

void
sw_workspace_select_crumb (SwWorkspace *workspace, const SwCrumb *crumb)
{
  SwSubject subject = crumb->subject;

  /* A rule's number is that of the runner's machine, which may be another build. */
  g_autofree char *id = g_strconcat ("rule ", crumb->name, NULL);
  if (subject.kind == SW_BREAK_USE
      || sw_subject_from_id (id, sw_project_get_machine (workspace->project), NULL, &subject))
    sw_selection_set (workspace->selection, &subject);
}

char *
sw_workspace_dup_step_narration (SwWorkspace *workspace)
{
  g_autoptr (GArray) crumbs = sw_workspace_list_crumbs (workspace);
  g_autofree char *place = sw_crumbs_join (crumbs);
  g_autofree char *step = sw_dup_narration (workspace->runner, workspace->run_parser,
                                            sw_debugger_get_cursor (workspace->debugger));
  const SwReadings *readings = workspace->overlay->readings;
  g_autofree char *winner = NULL;
  GString *out = g_string_new (step);

  if (place != NULL)
    /* Translators: the rules of a grammar that a step is in, and then the step. */
    g_string_printf (out, _ ("In %s: %s"), place, step);
  if (readings != NULL && readings->token.winner != SW_NONE
      && sw_scenes_is_current (workspace->scenes))
    winner = sw_rules_scene_dup_summary (sw_scenes_get_scene (workspace->scenes),
                                         workspace->overlay, (SwRect){ 0 });
  if (winner != NULL)
    g_string_append_printf (out, "%s %s", g_str_has_suffix (out->str, ".") ? "" : ".", winner);
  return g_string_free (out, FALSE);
}

static void
append_marks (GString *out, SwWorkspace *workspace, SwUse use)
{
  static const struct
  {
    SwChartEmphasis mark;
    const char *words;
  } marks[] = {
    { SW_MARK_BREAKPOINT, N_ ("has a breakpoint") },
    { SW_MARK_FINDING, N_ ("has a finding") },
    { SW_MARK_UNCOVERED, N_ ("not wholly covered") },
    { SW_MARK_DIFFERS, N_ ("differs") },
  };
  SwRuleScenes *rules = sw_scenes_get_rules (workspace->scenes);
  const SwOverlay *overlay = workspace->overlay;

  if (sw_rule_scenes_can_toggle (rules, use.number))
    g_string_append_printf (out, ", %s",
                            sw_rule_scenes_is_open (rules, use.number) ? C_ ("box", "open")
                                                                       : C_ ("box", "closed"));
  if (overlay->readings != NULL && sw_use_holds_any (use, &overlay->readings->current))
    g_string_append_printf (out, ", %s", _ ("the run is here"));
  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (sw_use_holds_any (use, sw_overlay_get_marked_uses (overlay, marks[i].mark)))
      g_string_append_printf (out, ", %s", _ (marks[i].words));
}

char *
sw_workspace_dup_selection_narration (SwWorkspace *workspace)
{
  const SwCompilation *compilation = sw_project_get_compilation (workspace->project);
  const SwMachine *machine = sw_project_get_machine (workspace->project);
  SwSubject subject = *sw_selection_get (workspace->selection);
  g_autofree char *title = sw_subject_dup_title (subject, machine, compilation);
  g_autofree char *place = sw_subject_dup_place (subject, machine, compilation);
  GString *out = g_string_new (NULL);

  if (place != NULL)
    g_string_printf (out, _ ("%s in %s"), title, place);
  else
    g_string_assign (out, title);
  if (subject.kind == SW_BREAK_USE)
    append_marks (out, workspace, sw_uses_get (compilation->uses, subject.index));
  return g_string_free (out, FALSE);
}

#include "ui/window/model/actions.h"
#include "ui/window/model/place.h"
#include "ui/window/model/signals.h"

#include <glib/gi18n-lib.h>

#define WORKSPACE_KEY "workspace"

/* An action's state cannot be NULL, so the empty string stands for the default. */
static const char *
get_text (GVariant *value)
{
  const char *text = g_variant_get_string (value, NULL);
  return *text != '\0' ? text : NULL;
}

static GVariant *
new_text (const char *text)
{
  return g_variant_new_take_string (g_utf8_make_valid (text != NULL ? text : "", -1));
}

static void
set_host (GSimpleAction *action, GVariant *id, gpointer workspace)
{
  sw_project_set_host (sw_workspace_get_project (workspace),
                       sw_host_from_id (g_variant_get_string (id, NULL)));
}

static void
set_spec (GSimpleAction *action, GVariant *name, gpointer workspace)
{
  sw_project_set_spec (sw_workspace_get_project (workspace), get_text (name));
}

static void
set_entry (GSimpleAction *action, GVariant *name, gpointer workspace)
{
  sw_project_set_entry (sw_workspace_get_project (workspace), get_text (name));
}

static void
draw_definition_here (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  SwProject *project = sw_workspace_get_project (workspace);
  SwSpan place = sw_selection_get_place (sw_workspace_get_selection (workspace));
  const SwDefinition *definition =
      sw_place_find_definition (place, sw_project_get_latest (project));

  if (definition != NULL)
    sw_project_set_entry (project, definition->name);
  else
    sw_workspace_say (workspace, "%s", _ ("The cursor is in no definition."));
}

static void
remove_include_folder (GSimpleAction *action, GVariant *folder, gpointer workspace)
{
  sw_project_remove_include_folder (sw_workspace_get_project (workspace),
                                    g_variant_get_bytestring (folder));
}

static void
set_reject_unmatched (GSimpleAction *action, GVariant *state, gpointer workspace)
{
  sw_project_set_reject_unmatched (sw_workspace_get_project (workspace),
                                   g_variant_get_boolean (state));
}

static void
compile (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  sw_project_compile (sw_workspace_get_project (workspace));
}

static void
cancel (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  sw_project_cancel (sw_workspace_get_project (workspace));
}

/* The parameter is an id of subject.h. */
static void
select_subject (GSimpleAction *action, GVariant *id, gpointer workspace)
{
  const SwMachine *machine = sw_project_get_machine (sw_workspace_get_project (workspace));
  SwSubject subject;

  if (machine == NULL || !sw_subject_from_id (g_variant_get_string (id, NULL), machine, &subject))
    return;
  if (subject.kind == SW_BREAK_OFFSET)
    sw_debugger_seek_offset (sw_workspace_get_debugger (workspace), subject.index);
  else if (subject.kind != SW_BREAK_ERROR)
    sw_selection_set (sw_workspace_get_selection (workspace), &subject);
}

static void
unselect (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  sw_selection_set (sw_workspace_get_selection (workspace), NULL);
}

static void
reach_selection (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  const SwWitness *witness = sw_selection_get_witness (sw_workspace_get_selection (workspace));
  if (witness != NULL)
    sw_workspace_load_witness (workspace, witness, SW_END_POSITION);
}

static void
reveal_error (GSimpleAction *action, GVariant *parameter, gpointer workspace)
{
  SwCompilation *latest = sw_project_get_latest (sw_workspace_get_project (workspace));
  const SwDiagnostic *error = sw_diagnostics_find_error (latest->diagnostics);
  if (error != NULL)
    sw_workspace_reveal (workspace, error->span);
}

static void
set_nearby_only (GSimpleAction *action, GVariant *state, gpointer workspace)
{
  sw_scenes_set_nearby_only (sw_workspace_get_scenes (workspace), g_variant_get_boolean (state));
  g_simple_action_set_state (action, state);
}

static const GActionEntry entries[] = {
  { .name = "host", .parameter_type = "s", .state = "''", .change_state = set_host },
  { .name = "spec", .parameter_type = "s", .state = "''", .change_state = set_spec },
  { .name = "entry", .parameter_type = "s", .state = "''", .change_state = set_entry },
  { .name = "draw-here", .activate = draw_definition_here },
  { .name = "remove-include-folder", .activate = remove_include_folder, .parameter_type = "ay" },
  { .name = "reject-unmatched", .state = "false", .change_state = set_reject_unmatched },
  { .name = "compile", .activate = compile },
  { .name = "cancel", .activate = cancel },
  { .name = "reveal-error", .activate = reveal_error },
  { .name = "select", .activate = select_subject, .parameter_type = "s" },
  { .name = "unselect", .activate = unselect },
  { .name = "reach", .activate = reach_selection },
  { .name = "nearby-only", .state = "false", .change_state = set_nearby_only },
};

static void
update (GActionMap *map)
{
  SwProject *project = sw_workspace_get_project (g_object_get_data (G_OBJECT (map), WORKSPACE_KEY));
  const SwCompileOptions *options = sw_project_get_options (project);
  const SwCompilation *latest = sw_project_get_latest (project);
  gboolean has_spec = latest != NULL && latest->spec != NULL;

  sw_action_set_state (
      map, "host",
      new_text (options->host != SW_HOST_UNKNOWN ? sw_host_get_id (options->host) : NULL));
  sw_action_set_state (map, "spec", new_text (has_spec ? latest->spec->name : options->spec));
  sw_action_set_state (map, "entry", new_text (options->entry));
  sw_action_set_state (map, "reject-unmatched", g_variant_new_boolean (options->reject_unmatched));
  sw_action_set_enabled (map, "draw-here", has_spec);
  sw_action_set_enabled (map, "host", latest != NULL && latest->table == NULL);
  sw_action_set_enabled (map, "reject-unmatched", latest != NULL && latest->table != NULL);
  sw_action_set_enabled (map, "reveal-error", latest != NULL);
}

GActionGroup *
sw_machine_actions_new (SwWorkspace *workspace)
{
  GActionMap *map = G_ACTION_MAP (g_simple_action_group_new ());

  g_object_set_data (G_OBJECT (map), WORKSPACE_KEY, workspace);
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), workspace);
  sw_listen (sw_workspace_get_project (workspace), "notify::busy", update, map);
  update (map);
  return G_ACTION_GROUP (map);
}

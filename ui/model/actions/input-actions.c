#include "ui/model/actions/actions.h"
#include "ui/model/base/action-map.h"
#include "ui/model/base/signals.h"
#include "ui/model/input/sending.h"

#include <glib/gi18n-lib.h>

#define EDITOR_KEY "input-editor"

static void
choose (SwWorkspace *workspace, SwInputForm form)
{
  g_autoptr (GError) error = NULL;

  if (sw_input_editor_choose (workspace->input_editor, form, &error))
    return;
  if (error->code == G_IO_ERROR_INVALID_DATA)
    sw_workspace_show_message (workspace, _ ("Correct the input first: %s"), error->message);
  else
    sw_workspace_show_message (workspace, "%s", error->message);
}

static void
set_form (SwWorkspace *workspace, GVariant *id)
{
  choose (workspace, sw_input_form_from_id (g_variant_get_string (id, NULL)));
}

/* A line may be too long for Lines, and still fit Hex. */
static void
next_form (SwWorkspace *workspace)
{
  SwInputEditor *editor = workspace->input_editor;
  SwInputForm form = (sw_input_editor_get_form (editor) + 1) % SW_N_FORMS;

  if (form != SW_FORM_LINES)
    choose (workspace, form);
  else if (!sw_input_editor_choose (editor, form, NULL))
    choose (workspace, SW_FORM_HEX);
}

static void
set_line_ends (SwWorkspace *workspace, GVariant *id)
{
  gboolean is_crlf = g_str_equal (g_variant_get_string (id, NULL), "crlf");

  sw_input_editor_set_line_ends (workspace->input_editor,
                                 is_crlf ? SW_LINE_ENDS_CRLF : SW_LINE_ENDS_LF);
}

static void
send_event (SwWorkspace *workspace, GVariant *event)
{
  sw_sending_send (workspace->runner, workspace->debugger, g_variant_get_uint32 (event));
}

static void
update (GActionMap *map)
{
  SwInputEditor *editor = g_object_get_data (G_OBJECT (map), EDITOR_KEY);
  SwInputForm form = sw_input_editor_get_form (editor);
  const char *ends = sw_input_editor_get_line_ends (editor) == SW_LINE_ENDS_MIXED ? "mixed"
                     : sw_input_editor_uses_crlf (editor)                         ? "crlf"
                                                                                  : "lf";

  sw_action_set_state (map, "input-form", g_variant_new_string (sw_input_form_get_id (form)));
  sw_action_set_state (map, "line-ends", g_variant_new_string (ends));
  sw_action_set_enabled (map, "input-form", sw_input_editor_has_forms (editor));
  sw_action_set_enabled (map, "next-input-form", sw_input_editor_has_forms (editor));
  sw_action_set_enabled (map, "line-ends", form == SW_FORM_LINES);
}

void
sw_input_actions_add (GActionMap *map, SwWorkspace *workspace)
{
  static const SwActionEntry entries[] = {
    { SW_ACTION ("input-form", set_form), .parameter_type = "s", .state = "'escapes'" },
    { SW_ACTION ("send", send_event), .parameter_type = "u" },
    { SW_ACTION ("next-input-form", next_form) },
    { SW_ACTION ("line-ends", set_line_ends), .parameter_type = "s", .state = "'lf'" },
  };

  g_object_set_data (G_OBJECT (map), EDITOR_KEY, workspace->input_editor);
  sw_actions_add (map, entries, G_N_ELEMENTS (entries), workspace);
  sw_listen (workspace->input_editor, "changed", update, map);
  update (map);
}

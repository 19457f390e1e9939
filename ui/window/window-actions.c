#include "ui/window/window-actions.h"

#include "ui/model/base/action-map.h"
#include "ui/window/chart/chart-gestures.h"
#include "ui/window/files/exporter.h"
#include "ui/window/files/saver.h"
#include "ui/window/state/value-dialog.h"
#include "ui/window/widgets/dialogs.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

static SwProject *
get_project (SwWindow *window)
{
  return sw_workspace_get_project (sw_window_get_workspace (window));
}

static SwChartView *
get_chart (SwWindow *window)
{
  return sw_chart_pane_get_view (sw_window_get_parts (window)->chart);
}

/* Files */

static void
choose (SwWindow *window, SwFileRequest request, SwChosenFunc chosen, int detail)
{
  SwDocument *document = sw_project_get_document (get_project (window));

  request.beside = document != NULL ? sw_document_get_path (document) : NULL;
  sw_choose_file (window, &request, chosen, GINT_TO_POINTER (detail));
}

static void
on_file_chosen (gpointer window, const char *path, G_GNUC_UNUSED gpointer unused)
{
  sw_window_open_path (window, path);
}

static void
open_file (SwWindow *window)
{
  choose (window, (SwFileRequest){ .title = _ ("Open a Grammar or a Table"), SW_MACHINE_FILTER },
          on_file_chosen, 0);
}

static void
open_example (SwWindow *window, GVariant *file)
{
  sw_window_open_example (window, g_variant_get_string (file, NULL));
}

static void
on_input_chosen (gpointer window, const char *path, gpointer kind)
{
  SwWorkspace *workspace = sw_window_get_workspace (window);

  sw_runner_set_input (sw_workspace_get_runner (workspace), GPOINTER_TO_INT (kind), path);
  sw_debugger_seek (sw_workspace_get_debugger (workspace), 0);
  gtk_widget_grab_focus (GTK_WIDGET (sw_window_get_parts (window)->tape));
}

static void
open_input (SwWindow *window)
{
  choose (window, (SwFileRequest){ .title = _ ("Open an Input File") }, on_input_chosen,
          SW_INPUT_FILE);
}

static void
open_recording (SwWindow *window)
{
  choose (window, (SwFileRequest){ .title = _ ("Open a Recording") }, on_input_chosen,
          SW_INPUT_RECORDING);
}

static void
on_log_chosen (gpointer window, const char *path, G_GNUC_UNUSED gpointer unused)
{
  SwRunner *runner = sw_workspace_get_runner (sw_window_get_workspace (window));
  SwInputSource source = *sw_runner_get_source (runner);

  source.log = (char *) path;
  sw_runner_set_source (runner, &source);
}

static void
open_log (SwWindow *window)
{
  choose (window, (SwFileRequest){ .title = _ ("Open a Log of “p cs” Lines") }, on_log_chosen, 0);
}

static void
on_folder_chosen (gpointer window, const char *path, G_GNUC_UNUSED gpointer unused)
{
  sw_project_add_include_folder (get_project (window), path);
}

static void
add_include_folder (SwWindow *window)
{
  choose (window,
          (SwFileRequest){ .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                           .title = _ ("Add an Include Folder") },
          on_folder_chosen, 0);
}

static void
ask_to_export (SwWindow *window, GVariant *parameter)
{
  const char *kind = g_variant_get_string (parameter, NULL);

  sw_exporting_ask (window, g_str_equal (kind, "chart")  ? SW_EXPORT_CHART
                            : g_str_equal (kind, "step") ? SW_EXPORT_STEP
                                                         : SW_EXPORT_WALK);
}

/* The view */

static void
zoom_in (SwWindow *window)
{
  sw_chart_view_zoom (get_chart (window), SW_ZOOM_STEP, NULL);
}

static void
zoom_out (SwWindow *window)
{
  sw_chart_view_zoom (get_chart (window), 1 / SW_ZOOM_STEP, NULL);
}

static void
zoom_fit (SwWindow *window)
{
  sw_chart_view_fit (get_chart (window));
}

static void
search (SwWindow *window)
{
  gtk_menu_button_popup (sw_window_get_parts (window)->search_button);
}

static void
choose_start (SwWindow *window)
{
  gtk_menu_button_popup (sw_window_get_parts (window)->start_button);
}

static void
focus_input (SwWindow *window)
{
  gtk_widget_grab_focus (sw_window_get_parts (window)->input_bar);
}

static void
focus_tape (SwWindow *window)
{
  gtk_widget_grab_focus (GTK_WIDGET (sw_window_get_parts (window)->tape));
}

static void
focus_source (SwWindow *window)
{
  SwSourcePane *pane = sw_window_get_parts (window)->source;

  gtk_widget_set_visible (GTK_WIDGET (pane), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (sw_source_pane_get_view (pane)));
}

static void
focus_chart (SwWindow *window)
{
  gtk_widget_grab_focus (GTK_WIDGET (get_chart (window)));
}

static const SwActionEntry opening_entries[] = {
  { SW_ACTION ("open", open_file) },
  { SW_ACTION ("open-example", open_example), .parameter_type = "s" },
};

/* These need an open file. */
static const SwActionEntry working_entries[] = {
  { SW_ACTION ("open-input", open_input) },
  { SW_ACTION ("open-recording", open_recording) },
  { SW_ACTION ("open-log", open_log) },
  { SW_ACTION ("add-include-folder", add_include_folder) },
  { SW_ACTION ("save", sw_saving_save) },
  { SW_ACTION ("save-as", sw_saving_save_as) },
  { SW_ACTION ("export", ask_to_export), .parameter_type = "s" },
  { SW_ACTION ("zoom-in", zoom_in) },
  { SW_ACTION ("zoom-out", zoom_out) },
  { SW_ACTION ("zoom-fit", zoom_fit) },
  { SW_ACTION ("edit-value", sw_ask_for_value), .parameter_type = "s" },
  { SW_ACTION ("edit-answer", sw_ask_for_answer), .parameter_type = "(sub)" },
  { SW_ACTION ("search", search) },
  { SW_ACTION ("choose-start", choose_start) },
  { SW_ACTION ("focus-input", focus_input) },
  { SW_ACTION ("focus-tape", focus_tape) },
  { SW_ACTION ("focus-source", focus_source) },
  { SW_ACTION ("focus-chart", focus_chart) },
};

/* Each holds its widget, which must not outlive the window. */
static void
remove_toggles (GActionMap *window)
{
  g_action_map_remove_action (window, "hex");
  g_action_map_remove_action (window, "show-source");
  g_action_map_remove_action (window, "show-side");
  g_action_map_remove_action (window, "wrap");
  g_action_map_remove_action (window, "stack");
}

static void
add_working_actions (SwWindow *window)
{
  const SwWindowParts *parts = sw_window_get_parts (window);

  sw_actions_add (window, working_entries, G_N_ELEMENTS (working_entries), window);
  sw_actions_add_toggle (window, "hex", parts->tape, "hex");
  sw_actions_add_toggle (window, "show-source", parts->source, "visible");
  sw_actions_add_toggle (window, "show-side", parts->side, "visible");
  sw_actions_add_toggle (window, "stack", parts->panes, "is-stacked");
  sw_actions_add_toggle (window, "wrap", sw_source_pane_get_view (parts->source), "wraps");
  g_signal_connect (window, "unrealize", G_CALLBACK (remove_toggles), NULL);
}

void
sw_window_actions_add (SwWindow *window)
{
  sw_actions_add (window, opening_entries, G_N_ELEMENTS (opening_entries), window);
  sw_listen (sw_window_get_workspace (window), "opened", add_working_actions, window);
}

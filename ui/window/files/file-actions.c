#include "ui/window/files/file-actions.h"

#include "ui/model/base/action-map.h"
#include "ui/window/widgets/dialogs.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GtkWidget *window;
  SwWorkspace *workspace;
} FileActions;

static void
choose (FileActions *self, GtkFileChooserAction action, const char *title, SwChosenFunc chosen)
{
  SwDocument *document = sw_project_get_document (self->workspace->project);
  SwFileRequest request = { action, title, .beside = sw_document_get_path (document) };

  sw_choose_file (self->window, &request, chosen, self);
}

static void
set_input (FileActions *self, SwInputKind kind, const char *path)
{
  sw_runner_set_input (self->workspace->runner, kind, path);
  sw_debugger_seek (self->workspace->debugger, 0);
  gtk_widget_activate_action (self->window, "win.focus-tape", NULL);
}

static void
on_input_chosen (gpointer self, const char *path)
{
  set_input (self, SW_INPUT_FILE, path);
}

static void
open_input (FileActions *self)
{
  choose (self, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open an Input File"), on_input_chosen);
}

static void
on_recording_chosen (gpointer self, const char *path)
{
  set_input (self, SW_INPUT_RECORDING, path);
}

static void
open_recording (FileActions *self)
{
  choose (self, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open a Recording"), on_recording_chosen);
}

static void
on_log_chosen (gpointer self, const char *path)
{
  SwRunner *runner = ((FileActions *) self)->workspace->runner;
  SwInputSource source = *sw_runner_get_source (runner);

  source.log = (char *) path;
  sw_runner_set_source (runner, &source);
}

static void
open_log (FileActions *self)
{
  choose (self, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open a Log of “p cs” Lines"), on_log_chosen);
}

static void
on_folder_chosen (gpointer self, const char *path)
{
  sw_project_add_include_folder (((FileActions *) self)->workspace->project, path);
}

static void
add_include_folder (FileActions *self)
{
  choose (self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Add an Include Folder"),
          on_folder_chosen);
}

void
sw_file_actions_add (GtkApplicationWindow *window, SwWorkspace *workspace)
{
  FileActions *self = g_new (FileActions, 1);

  *self = (FileActions){ GTK_WIDGET (window), workspace };
  g_object_set_data_full (G_OBJECT (window), "file-actions", self, g_free);
  sw_action_add (window, "open-input", open_input, self);
  sw_action_add (window, "open-recording", open_recording, self);
  sw_action_add (window, "open-log", open_log, self);
  sw_action_add (window, "add-include-folder", add_include_folder, self);
}

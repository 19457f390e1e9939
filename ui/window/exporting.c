#include "ui/window/exporting.h"

#include "engine/base/escape.h"
#include "ui/chart/progress.h"
#include "ui/window/choose-file.h"
#include "ui/window/model/wording.h"
#include "ui/window/widgets.h"

#include <glib/gi18n-lib.h>

/* Owns all that its export points to. */
typedef struct
{
  SwExport export;
  char *path;
  AdwToast *toast;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  sw_scene_unref (job->export.scene);
  sw_overlay_free ((SwOverlay *) job->export.marks);
  g_clear_pointer (&job->export.timeline, sw_timeline_unref);
  g_ptr_array_unref ((GPtrArray *) job->export.inputs);
  g_free (job->path);
  g_free (job);
}

static GPtrArray *
list_inputs (const SwInputSource *source)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  if (source->kind > SW_INPUT_KEYS)
    g_ptr_array_add (paths, g_strdup (source->text));
  if (source->log != NULL)
    g_ptr_array_add (paths, g_strdup (source->log));
  return paths;
}

static Job *
job_new (SwWindow *window, SwExportKind kind, const char *path)
{
  SwWorkspace *workspace = sw_window_get_workspace (window);
  SwReplay *replay = sw_workspace_get_replay (workspace);
  SwOverlay *marks = sw_overlay_copy (sw_workspace_get_overlay (workspace));
  Job *job = g_new0 (Job, 1);

  sw_overlay_show_position (marks, NULL);
  sw_overlay_clear_marks (marks, ~(SW_MARK_COVERED | SW_MARK_UNCOVERED));
  marks->is_stale = FALSE;
  job->path = g_strdup (path);
  job->export = (SwExport){
    .scene = sw_scene_ref (sw_scenes_get_scene (sw_workspace_get_scenes (workspace))),
    .marks = marks,
    .timeline = kind != SW_EXPORT_CHART ? sw_timeline_ref (sw_replay_get_timeline (replay)) : NULL,
    .position = sw_debugger_get_position (sw_workspace_get_debugger (workspace)),
    .all_positions = kind == SW_EXPORT_WALK,
    .limits = sw_project_get_limits (sw_workspace_get_project (workspace)),
    .inputs = list_inputs (sw_replay_get_source (replay)),
  };
  g_object_get (sw_window_get_parts (window)->tape, "hex", &job->export.is_hex, NULL);
  return job;
}

static void
write_in_thread (GTask *task, G_GNUC_UNUSED gpointer window, gpointer data,
                 GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;

  if (sw_export_write (&job->export, job->path, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_written (G_GNUC_UNUSED GObject *object, GAsyncResult *result, gpointer user_data)
{
  const Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (SwWindow) window = user_data;
  g_autoptr (AdwToast) toast = job->toast;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = sw_dup_file_name (job->path);
  gboolean is_written = g_task_propagate_boolean (G_TASK (result), &error);

  g_application_release (g_application_get_default ());
  if (!gtk_widget_get_realized (GTK_WIDGET (window))
      || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  adw_toast_dismiss (toast);
  if (!is_written)
    sw_show_failure (window, _ ("Could Not Export"), error->message);
  else
    sw_workspace_say (sw_window_get_workspace (window),
                      sw_scene_is_whole (job->export.scene)
                          ? _ ("Exported “%s”")
                          : _ ("Exported the nearby states to “%s”"),
                      name);
}

gboolean
sw_exporting_is_possible (SwWindow *window)
{
  SwWorkspace *workspace = sw_window_get_workspace (window);
  return sw_workspace_is_run_current (workspace)
         && sw_scenes_is_current (sw_workspace_get_scenes (workspace));
}

static gboolean
check_possible (SwWindow *window)
{
  if (!sw_exporting_is_possible (window))
    sw_workspace_say (sw_window_get_workspace (window), "%s",
                      _ ("There is no chart to export yet."));
  return sw_exporting_is_possible (window);
}

void
sw_exporting_write (SwWindow *window, SwExportKind kind, const char *path)
{
  if (!check_possible (window))
    return;

  Job *job = job_new (window, kind, path);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, on_written, g_object_ref (window));

  job->toast = g_object_new (ADW_TYPE_TOAST, "title", _ ("Exporting…"), "button-label",
                             _ ("_Cancel"), "timeout", 0, NULL);
  sw_listen (job->toast, "button-clicked", g_cancellable_cancel, cancellable);
  sw_listen (window, "unrealize", g_cancellable_cancel, cancellable);
  adw_toast_overlay_add_toast (sw_window_get_parts (window)->toasts, g_object_ref (job->toast));
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, write_in_thread);
}

static const struct
{
  SwFormat format;
  const char *type;
} clipboard_formats[] = { { SW_FORMAT_PNG, "image/png" }, { SW_FORMAT_SVG, "image/svg+xml" } };

/* A chart too large for a bitmap is still offered as SVG. */
static void
render_in_thread (GTask *task, G_GNUC_UNUSED gpointer window, gpointer data,
                  G_GNUC_UNUSED GCancellable *cancellable)
{
  GdkContentProvider *providers[G_N_ELEMENTS (clipboard_formats)];
  g_autoptr (GError) error = NULL;
  guint n = 0;

  for (guint i = 0; i < G_N_ELEMENTS (clipboard_formats); i++)
    {
      g_clear_error (&error);
      g_autoptr (GBytes) bytes =
          sw_export_render (&((Job *) data)->export, clipboard_formats[i].format, &error);
      if (bytes != NULL)
        providers[n++] = gdk_content_provider_new_for_bytes (clipboard_formats[i].type, bytes);
    }
  if (n > 0)
    g_task_return_pointer (task, gdk_content_provider_new_union (providers, n), g_object_unref);
  else
    g_task_return_error (task, g_steal_pointer (&error));
}

static void
on_rendered (G_GNUC_UNUSED GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (SwWindow) window = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkContentProvider) content = g_task_propagate_pointer (G_TASK (result), &error);

  if (!gtk_widget_get_realized (GTK_WIDGET (window)))
    return;
  if (content != NULL)
    gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (window)), content);
  sw_workspace_say (sw_window_get_workspace (window), "%s",
                    content != NULL ? _ ("Copied the chart.") : error->message);
}

void
sw_exporting_copy (SwWindow *window)
{
  if (!check_possible (window))
    return;

  const char *input =
      sw_replay_get_source (sw_workspace_get_replay (sw_window_get_workspace (window)))->text;
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_rendered, g_object_ref (window));
  g_task_set_task_data (
      task, job_new (window, *input != '\0' ? SW_EXPORT_STEP : SW_EXPORT_CHART, NULL), job_free);
  g_task_run_in_thread (task, render_in_thread);
}

static void
on_path_chosen (gpointer window, const char *path, gpointer kind)
{
  sw_exporting_write (window, GPOINTER_TO_INT (kind), path);
}

void
sw_exporting_ask (SwWindow *window, SwExportKind kind)
{
  if (!check_possible (window))
    return;

  SwDocument *document =
      sw_project_get_document (sw_workspace_get_project (sw_window_get_workspace (window)));
  const char *file = sw_document_get_name (document);
  g_autofree char *name = g_strdup_printf ("%.*s.%s", (int) strcspn (file, "."), file,
                                           kind == SW_EXPORT_WALK ? "pdf" : "svg");
  SwFileRequest request = { .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                            .title = _ ("Export as PNG, SVG, PDF or DOT"),
                            .beside = sw_document_get_path (document),
                            .name = name,
                            .filter_title = _ ("PNG, SVG, PDF and DOT"),
                            .suffixes = "png svg pdf dot" };

  sw_choose_file (window, &request, on_path_chosen, GINT_TO_POINTER (kind));
}

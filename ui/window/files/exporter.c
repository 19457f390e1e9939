#include "ui/window/files/exporter.h"

#include "engine/base/escape.h"
#include "ui/chart/progress.h"
#include "ui/model/run/wording.h"
#include "ui/window/widgets/dialogs.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* Counted, and owns all that its export points to. */
typedef struct
{
  SwExport export;
  char *path;
  GPtrArray *paths; /* what it writes */
  GPtrArray *taken; /* the numbered ones that are there already, if the user must be asked */
  AdwToast *toast;
  GCancellable *cancellable;
} Job;

/* Kept on the window. */
typedef struct
{
  GPtrArray *running;  /* of Job */
  GtkWindow *question; /* weak: whether to stop them and close */
} Exporting;

static void
job_clear (gpointer data)
{
  Job *job = data;

  sw_scene_unref (job->export.scene);
  sw_overlay_free ((SwOverlay *) job->export.marks);
  g_clear_pointer (&job->export.timeline, sw_timeline_unref);
  g_ptr_array_unref ((GPtrArray *) job->export.inputs);
  g_clear_pointer (&job->paths, g_ptr_array_unref);
  g_ptr_array_unref (job->taken);
  g_object_unref (job->cancellable);
  g_free (job->path);
}

static void
job_unref (gpointer job)
{
  g_atomic_rc_box_release_full (job, job_clear);
}

static void
exporting_free (gpointer data)
{
  Exporting *exporting = data;

  g_clear_weak_pointer (&exporting->question);
  g_ptr_array_unref (exporting->running);
  g_free (exporting);
}

static Exporting *
get_exporting (SwWindow *window)
{
  Exporting *exporting = g_object_get_data (G_OBJECT (window), "exporting");

  if (exporting != NULL)
    return exporting;
  exporting = g_new0 (Exporting, 1);
  exporting->running = g_ptr_array_new ();
  g_object_set_data_full (G_OBJECT (window), "exporting", exporting, exporting_free);
  return exporting;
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
  SwRunner *runner = sw_workspace_get_runner (workspace);
  SwOverlay *marks = sw_overlay_copy (sw_workspace_get_overlay (workspace));
  Job *job = g_atomic_rc_box_new0 (Job);

  sw_overlay_show_position (marks, NULL);
  sw_overlay_clear_marks (marks, ~(SW_MARK_COVERED | SW_MARK_UNCOVERED));
  marks->is_stale = FALSE;
  job->path = g_strdup (path);
  job->taken = g_ptr_array_new_with_free_func (g_free);
  job->cancellable = g_cancellable_new ();
  job->export = (SwExport){
    .scene = sw_scene_ref (sw_scenes_get_scene (sw_workspace_get_scenes (workspace))),
    .marks = marks,
    .timeline = kind != SW_EXPORT_CHART ? sw_timeline_ref (sw_runner_get_timeline (runner)) : NULL,
    .position = sw_debugger_get_position (sw_workspace_get_debugger (workspace)),
    .all_positions = kind == SW_EXPORT_WALK,
    .limits = sw_project_get_limits (sw_workspace_get_project (workspace)),
    .inputs = list_inputs (sw_runner_get_source (runner)),
  };
  g_object_get (sw_window_get_parts (window)->tape, "hex", &job->export.is_hex, NULL);
  return job;
}

static gboolean
is_numbered (const Job *job)
{
  return !g_str_equal (job->paths->pdata[0], job->path);
}

/* The file chooser has asked only about the name that was typed. */
static gboolean
must_ask (Job *job)
{
  if (job->export.replaces_any || !is_numbered (job))
    return FALSE;
  for (guint i = 0; i < job->paths->len; i++)
    if (g_file_test (job->paths->pdata[i], G_FILE_TEST_EXISTS))
      g_ptr_array_add (job->taken, sw_dup_file_name (job->paths->pdata[i]));
  return job->taken->len > 0;
}

/* Returns FALSE with no error if it must ask first. */
static void
write_in_thread (GTask *task, G_GNUC_UNUSED gpointer window, gpointer data,
                 GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;
  gboolean is_written;

  if (job->paths == NULL)
    job->paths = sw_export_list_paths (&job->export, job->path, cancellable, &error);
  is_written = job->paths != NULL && !must_ask (job)
               && sw_export_write (&job->export, job->path, cancellable, &error);
  if (error == NULL)
    g_task_return_boolean (task, is_written);
  else
    g_task_return_error (task, error);
}

static void start (SwWindow *window, Job *job);

static void
on_replacing_answered (SwWindow *window, const char *response, GObject *dialog)
{
  Job *job = g_object_get_data (dialog, "job");

  job->export.replaces_any = g_str_equal (response, "lose");
  if (job->export.replaces_any)
    start (window, g_atomic_rc_box_acquire (job));
}

static void
ask_to_replace (SwWindow *window, Job *job)
{
  const char *first = job->taken->pdata[0];
  guint n_more = job->taken->len - 1;
  g_autofree char *body =
      n_more == 0
          ? g_strdup_printf (_ ("Each step gets a numbered file, and “%s” exists already."), first)
          : g_strdup_printf (
              g_dngettext (GETTEXT_PACKAGE,
                           "Each step gets a numbered file, and “%s” and %u other exist already.",
                           "Each step gets a numbered file, and “%s” and %u others exist already.",
                           n_more),
              first, n_more);
  AdwMessageDialog *dialog =
      sw_ask_about_loss (window, n_more == 0 ? _ ("Replace the File?") : _ ("Replace the Files?"),
                         body, _ ("_Replace"), G_CALLBACK (on_replacing_answered));

  g_object_set_data_full (G_OBJECT (dialog), "job", g_atomic_rc_box_acquire (job), job_unref);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
say_written (SwWorkspace *workspace, const Job *job)
{
  g_autofree char *first = sw_dup_file_name (job->paths->pdata[0]);
  g_autofree char *last = sw_dup_file_name (job->paths->pdata[job->paths->len - 1]);
  gboolean is_whole = sw_scene_get_view (job->export.scene)->is_whole;

  if (job->paths->len == 1)
    sw_workspace_show_message (
        workspace, is_whole ? _ ("Exported “%s”") : _ ("Exported the nearby states to “%s”"),
        first);
  else
    sw_workspace_show_message (workspace,
                               /* Translators: the first and the last of the numbered files. */
                               is_whole ? _ ("Exported “%s” … “%s”")
                                        : _ ("Exported the nearby states to “%s” … “%s”"),
                               first, last);
}

static void
on_written (G_GNUC_UNUSED GObject *object, GAsyncResult *result, gpointer user_data)
{
  Job *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (SwWindow) window = user_data;
  g_autoptr (AdwToast) toast = g_steal_pointer (&job->toast);
  g_autoptr (GError) error = NULL;
  Exporting *exporting = get_exporting (window);
  gboolean is_written = g_task_propagate_boolean (G_TASK (result), &error);

  g_application_release (g_application_get_default ());
  g_ptr_array_remove (exporting->running, job);
  if (!gtk_widget_get_realized (GTK_WIDGET (window)))
    return;
  if (exporting->running->len == 0 && exporting->question != NULL)
    gtk_window_close (exporting->question);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  adw_toast_dismiss (toast);
  if (error != NULL)
    sw_show_failure (window, _ ("Could Not Export"), error->message);
  else if (is_written)
    say_written (sw_window_get_workspace (window), job);
  else
    ask_to_replace (window, job);
}

/* Takes the job. */
static void
start (SwWindow *window, Job *job)
{
  g_autoptr (GTask) task = g_task_new (NULL, job->cancellable, on_written, g_object_ref (window));

  job->toast = g_object_new (ADW_TYPE_TOAST, "title", _ ("Exporting…"), "button-label",
                             _ ("_Cancel"), "timeout", 0, NULL);
  sw_listen (job->toast, "button-clicked", g_cancellable_cancel, job->cancellable);
  sw_listen (window, "unrealize", g_cancellable_cancel, job->cancellable);
  adw_toast_overlay_add_toast (sw_window_get_parts (window)->toasts, g_object_ref (job->toast));
  g_application_hold (g_application_get_default ());
  g_ptr_array_add (get_exporting (window)->running, job);
  g_task_set_task_data (task, job, job_unref);
  g_task_run_in_thread (task, write_in_thread);
}

static void
on_closing_answered (SwWindow *window, const char *response)
{
  Exporting *exporting = get_exporting (window);

  g_clear_weak_pointer (&exporting->question);
  if (!g_str_equal (response, "lose"))
    return;
  while (exporting->running->len > 0)
    {
      Job *job = g_ptr_array_steal_index (exporting->running, 0);

      if (!g_cancellable_is_cancelled (job->cancellable))
        adw_toast_dismiss (job->toast);
      g_cancellable_cancel (job->cancellable);
    }
  gtk_window_close (GTK_WINDOW (window));
}

gboolean
sw_exporting_ask_before_closing (SwWindow *window)
{
  Exporting *exporting = get_exporting (window);

  if (exporting->running->len == 0)
    return FALSE;
  if (exporting->question == NULL)
    g_set_weak_pointer (
        &exporting->question,
        GTK_WINDOW (sw_ask_about_loss (window, _ ("Stop the Export?"),
                                       _ ("An export is not finished, and closing stops it."),
                                       _ ("_Stop and Close"), G_CALLBACK (on_closing_answered))));
  gtk_window_present (exporting->question);
  return TRUE;
}

gboolean
sw_exporting_is_possible (SwWindow *window)
{
  SwWorkspace *workspace = sw_window_get_workspace (window);
  return sw_workspace_is_run_current (workspace)
         && sw_scenes_is_current (sw_workspace_get_scenes (workspace));
}

static gboolean
lacks_input (SwWindow *window)
{
  return sw_runner_lacks_input (sw_workspace_get_runner (sw_window_get_workspace (window)));
}

static gboolean
check_possible (SwWindow *window, SwExportKind kind)
{
  const char *obstacle = NULL;

  if (!sw_exporting_is_possible (window))
    obstacle = _ ("There is no chart to export yet.");
  else if (kind != SW_EXPORT_CHART && lacks_input (window))
    obstacle = _ ("The input could not be read.");
  if (obstacle != NULL)
    sw_workspace_show_message (sw_window_get_workspace (window), "%s", obstacle);
  return obstacle == NULL;
}

void
sw_exporting_write (SwWindow *window, SwExportKind kind, const char *path)
{
  if (check_possible (window, kind))
    start (window, job_new (window, kind, path));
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
  sw_workspace_show_message (sw_window_get_workspace (window), "%s",
                             content != NULL ? _ ("Copied the chart.") : error->message);
}

void
sw_exporting_copy (SwWindow *window)
{
  if (!check_possible (window, SW_EXPORT_CHART))
    return;

  const char *input =
      sw_runner_get_source (sw_workspace_get_runner (sw_window_get_workspace (window)))->text;
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_rendered, g_object_ref (window));
  SwExportKind kind = *input != '\0' && !lacks_input (window) ? SW_EXPORT_STEP : SW_EXPORT_CHART;

  g_task_set_task_data (task, job_new (window, kind, NULL), job_unref);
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
  if (!check_possible (window, kind))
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

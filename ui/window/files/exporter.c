#include "ui/window/files/exporter.h"

#include "engine/base/escape.h"
#include "engine/base/install.h"
#include "engine/convert/mermaid.h"
#include "ui/chart/export/export.h"
#include "ui/chart/progress.h"
#include "ui/model/base/job.h"
#include "ui/window/widgets/dialogs.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct SwExporter
{
  SwWorkspace *workspace;
  AdwToastOverlay *toasts;
  SwTapeStrip *tape;
  SwExportKind asked_kind; /* that a file is being chosen for */
  GPtrArray *running;      /* of the ExportJob that are writing files */
  GtkWindow *question;     /* weak: whether to stop them and close */
  SwJob *copying;
};

/* It owns all that its export points to, and keeps the program running while it lives. */
typedef struct
{
  SwExport export;
  SwPathRequest path_request;
  SwLayoutChild child; /* that lays paths out */
  SwJob *slot;
  AdwToast *toast; /* while that is on show */
  char *path;
  SwCompilation *converted; /* set if the path is for Mermaid, which needs no scene */
  gboolean is_flattened;
  GPtrArray *paths; /* what it writes */
  GPtrArray *taken; /* the numbered ones that are there already, if the user must be asked */
  gboolean is_written;
  GdkContentProvider *content; /* for the clipboard, in place of files */
  GError *error;
} ExportJob;

static GtkWindow *
get_window (SwExporter *self)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self->toasts)));
}

static void
job_free (gpointer data)
{
  ExportJob *job = data;

  sw_scene_unref (job->export.scene);
  sw_overlay_free ((SwOverlay *) job->export.marks);
  g_clear_pointer (&job->export.timeline, sw_timeline_unref);
  g_clear_pointer (&job->export.parser, sw_parser_unref);
  g_clear_pointer (&job->export.parse, sw_parse_unref);
  g_clear_pointer (&job->path_request.compilation, sw_compilation_unref);
  g_clear_pointer (&job->converted, sw_compilation_unref);
  g_free ((char *) job->child.helper);
  g_ptr_array_unref ((GPtrArray *) job->export.inputs);
  g_clear_pointer (&job->paths, g_ptr_array_unref);
  g_ptr_array_unref (job->taken);
  g_clear_object (&job->content);
  g_clear_error (&job->error);
  g_free (job->path);
  g_free (job);
  g_application_release (g_application_get_default ());
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ExportJob, job_free)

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

/* One step is drawn as it is on screen. Other steps may need more boxes, or more of a path. */
static void
add_run (ExportJob *job, SwWorkspace *workspace)
{
  SwParser *parser = sw_run_parser_get_parser (workspace->run_parser);
  SwParse *parse = sw_run_parser_get_parse (workspace->run_parser);
  SwChartKind view = sw_scenes_get_scene_view (workspace->scenes);

  job->export.timeline = sw_timeline_ref (sw_runner_get_timeline (workspace->runner));
  job->export.parser = parser != NULL ? sw_parser_ref (parser) : NULL;
  job->export.parse = parse != NULL ? sw_parse_ref (parse) : NULL;
  if (view == SW_CHART_RULES && (job->export.all_positions || parse == NULL))
    job->export.following = SW_FOLLOW_OPENING;
  if (view != SW_CHART_PATH)
    return;
  job->child.helper = sw_install_locate (SW_LOCATION_HELPERS, "statewalk-draw");
  job->path_request =
      (SwPathRequest){ sw_compilation_ref (sw_runner_get_compilation (workspace->runner)),
                       sw_path_scenes_get_options (sw_scenes_get_path (workspace->scenes)),
                       sw_layout_solve_in_child, &job->child };
  job->path_request.options.parser = job->export.parser;
  job->export.path = &job->path_request;
}

static ExportJob *
job_new (SwExporter *self, SwExportKind kind, const char *path)
{
  SwWorkspace *workspace = self->workspace;
  SwRunner *runner = workspace->runner;
  SwOverlay *marks = sw_overlay_copy (workspace->overlay);
  ExportJob *job = g_new0 (ExportJob, 1);

  sw_overlay_show_position (marks, NULL);
  g_clear_pointer (&marks->readings, sw_readings_unref);
  for (guint i = 0; i < G_N_ELEMENTS (marks->rival_readings); i++)
    sw_indices_clear (&marks->rival_readings[i]);
  sw_overlay_clear_marks (marks, ~(SW_MARK_COVERED | SW_MARK_UNCOVERED));
  marks->is_stale = FALSE;
  job->path = g_strdup (path);
  job->taken = g_ptr_array_new_with_free_func (g_free);
  g_application_hold (g_application_get_default ());
  job->export = (SwExport){
    .scene = sw_scene_ref (sw_scenes_get_scene (workspace->scenes)),
    .marks = marks,
    .position = sw_debugger_get_position (workspace->debugger),
    .all_positions = kind == SW_EXPORT_WALK,
    .limits = sw_project_get_limits (workspace->project),
    .inputs = list_inputs (sw_runner_get_source (runner)),
  };
  if (kind != SW_EXPORT_CHART)
    add_run (job, workspace);
  else if (path != NULL && sw_is_mermaid_path (path))
    job->converted = sw_compilation_ref (sw_runner_get_compilation (runner));
  g_object_get (self->tape, "hex", &job->export.is_hex, NULL);
  return job;
}

static gboolean
is_numbered (const ExportJob *job)
{
  return !g_str_equal (job->paths->pdata[0], job->path);
}

/* The file chooser has asked only about the name that was typed. */
static gboolean
must_ask (ExportJob *job)
{
  if (job->export.replaces_any || !is_numbered (job))
    return FALSE;
  for (guint i = 0; i < job->paths->len; i++)
    if (g_file_test (job->paths->pdata[i], G_FILE_TEST_EXISTS))
      g_ptr_array_add (job->taken, sw_dup_file_name (job->paths->pdata[i]));
  return job->taken->len > 0;
}

static void
write_work (gpointer data, GCancellable *cancellable)
{
  ExportJob *job = data;

  if (job->converted != NULL)
    {
      job->is_written = sw_export_mermaid (job->converted, job->path, job->export.limits,
                                           cancellable, &job->is_flattened, &job->error);
      return;
    }
  job->child.cancellable = cancellable;
  if (job->paths == NULL)
    job->paths = sw_export_list_paths (&job->export, job->path, cancellable, &job->error);
  job->is_written = job->paths != NULL && !must_ask (job)
                    && sw_export_write (&job->export, job->path, cancellable, &job->error);
}

static void start (SwExporter *self, ExportJob *job);

static void
on_replacing_answered (SwExporter *self, const char *response, GObject *dialog)
{
  if (!g_str_equal (response, "lose"))
    return;

  ExportJob *job = g_object_steal_data (dialog, "job");
  job->export.replaces_any = TRUE;
  start (self, job);
}

/* Takes the job. */
static void
ask_to_replace (SwExporter *self, ExportJob *job)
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
  AdwMessageDialog *dialog = sw_ask_about_loss (
      get_window (self), n_more == 0 ? _ ("Replace the File?") : _ ("Replace the Files?"), body,
      _ ("_Replace"), G_CALLBACK (on_replacing_answered), self);

  g_object_set_data_full (G_OBJECT (dialog), "job", job, job_free);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
say_written (SwWorkspace *workspace, const ExportJob *job)
{
  g_autofree char *first = sw_dup_file_name (job->paths->pdata[0]);
  g_autofree char *last = sw_dup_file_name (job->paths->pdata[job->paths->len - 1]);
  gboolean is_whole = sw_scene_get_view (job->export.scene)->is_whole
                      || sw_path_scene_get_chart (job->export.scene) != NULL;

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
say_converted (SwWorkspace *workspace, const ExportJob *job)
{
  g_autofree char *name = sw_dup_file_name (job->path);

  sw_workspace_show_message (
      workspace, job->is_flattened ? _ ("Exported “%s”, without its nesting") : _ ("Exported “%s”"),
      name);
}

static void
on_toast_dismissed (ExportJob *job)
{
  g_signal_handlers_disconnect_by_data (job->toast, job);
  job->toast = NULL;
}

static void
on_cancel_clicked (ExportJob *job)
{
  sw_job_interrupt (job->slot);
}

static void
remove_running (SwExporter *self, ExportJob *job)
{
  g_ptr_array_remove (self->running, job);
  if (job->toast != NULL)
    adw_toast_dismiss (job->toast);
  sw_job_cancel (&job->slot);
}

static void
write_done (gpointer owner, gpointer data)
{
  SwExporter *self = owner;
  g_autoptr (ExportJob) job = data;

  remove_running (self, job);
  if (self->running->len == 0 && self->question != NULL)
    gtk_window_close (self->question);
  if (job->is_written && job->converted != NULL)
    say_converted (self->workspace, job);
  else if (job->is_written)
    say_written (self->workspace, job);
  else if (job->error == NULL)
    ask_to_replace (self, g_steal_pointer (&job));
  else if (!g_error_matches (job->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    sw_show_failure (self->toasts, _ ("Could Not Export"), job->error->message);
}

/* Takes the job. */
static void
start (SwExporter *self, ExportJob *job)
{
  static const SwJobType type = { write_work, write_done, job_free };

  job->toast = g_object_new (ADW_TYPE_TOAST, "title", _ ("Exporting…"), "button-label",
                             _ ("_Cancel"), "timeout", 0, NULL);
  g_signal_connect_swapped (job->toast, "button-clicked", G_CALLBACK (on_cancel_clicked), job);
  g_signal_connect_swapped (job->toast, "dismissed", G_CALLBACK (on_toast_dismissed), job);
  adw_toast_overlay_add_toast (self->toasts, job->toast);
  g_ptr_array_add (self->running, job);
  sw_job_start (&job->slot, &type, job, self, 0);
}

static void
stop_all (SwExporter *self)
{
  while (self->running->len > 0)
    remove_running (self, self->running->pdata[0]);
}

static void
on_closing_answered (SwExporter *self, const char *response)
{
  g_clear_weak_pointer (&self->question);
  if (!g_str_equal (response, "lose"))
    return;
  stop_all (self);
  gtk_window_close (get_window (self));
}

gboolean
sw_exporter_ask_before_closing (SwExporter *self)
{
  if (self->running->len == 0)
    return FALSE;
  if (self->question == NULL)
    g_set_weak_pointer (&self->question,
                        GTK_WINDOW (sw_ask_about_loss (
                            get_window (self), _ ("Stop the Export?"),
                            _ ("An export is not finished, and closing stops it."),
                            _ ("_Stop and Close"), G_CALLBACK (on_closing_answered), self)));
  gtk_window_present (self->question);
  return TRUE;
}

static gboolean
check_possible (SwExporter *self, SwExportKind kind)
{
  const char *obstacle = NULL;

  if (!sw_workspace_is_run_current (self->workspace)
      || !sw_scenes_is_current (self->workspace->scenes))
    obstacle = _ ("There is no chart to export yet.");
  else if (kind != SW_EXPORT_CHART && sw_runner_lacks_input (self->workspace->runner))
    obstacle = _ ("The input could not be read.");
  if (obstacle != NULL)
    sw_workspace_show_message (self->workspace, "%s", obstacle);
  return obstacle == NULL;
}

void
sw_exporter_write (SwExporter *self, SwExportKind kind, const char *path)
{
  if (check_possible (self, kind))
    start (self, job_new (self, kind, path));
}

static const struct
{
  SwFormat format;
  const char *type;
} clipboard_formats[] = { { SW_FORMAT_PNG, "image/png" }, { SW_FORMAT_SVG, "image/svg+xml" } };

/* A chart too large for a bitmap is still offered as SVG. */
static void
copy_work (gpointer data, GCancellable *cancellable)
{
  ExportJob *job = data;
  GdkContentProvider *providers[G_N_ELEMENTS (clipboard_formats)];
  guint n = 0;

  job->child.cancellable = cancellable;
  for (guint i = 0; i < G_N_ELEMENTS (clipboard_formats); i++)
    {
      g_clear_error (&job->error);
      g_autoptr (GBytes) bytes =
          sw_export_render (&job->export, clipboard_formats[i].format, &job->error);
      if (bytes != NULL)
        providers[n++] = gdk_content_provider_new_for_bytes (clipboard_formats[i].type, bytes);
    }
  if (n > 0)
    job->content = gdk_content_provider_new_union (providers, n);
}

static void
copy_done (gpointer owner, gpointer data)
{
  SwExporter *self = owner;
  g_autoptr (ExportJob) job = data;

  if (job->content != NULL)
    gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self->toasts)), job->content);
  sw_workspace_show_message (self->workspace, "%s",
                             job->content != NULL ? _ ("Copied the chart.") : job->error->message);
}

void
sw_exporter_copy (SwExporter *self)
{
  static const SwJobType type = { copy_work, copy_done, job_free };
  SwRunner *runner = self->workspace->runner;
  gboolean has_input =
      *sw_runner_get_source (runner)->text != '\0' && !sw_runner_lacks_input (runner);

  if (check_possible (self, SW_EXPORT_CHART))
    sw_job_start (&self->copying, &type,
                  job_new (self, has_input ? SW_EXPORT_STEP : SW_EXPORT_CHART, NULL), self, 0);
}

static void
on_path_chosen (gpointer data, const char *path)
{
  SwExporter *self = data;

  sw_exporter_write (self, self->asked_kind, path);
}

void
sw_exporter_ask (SwExporter *self, GVariant *parameter)
{
  const char *id = g_variant_get_string (parameter, NULL);
  SwExportKind kind = g_str_equal (id, "chart")  ? SW_EXPORT_CHART
                      : g_str_equal (id, "step") ? SW_EXPORT_STEP
                                                 : SW_EXPORT_WALK;

  if (!check_possible (self, kind))
    return;

  SwDocument *document = sw_project_get_document (self->workspace->project);
  const char *file = sw_document_get_name (document);
  g_autofree char *name = g_strdup_printf ("%.*s.%s", (int) strcspn (file, "."), file,
                                           kind == SW_EXPORT_WALK ? "pdf" : "svg");
  SwFileRequest request = { .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                            .title = _ ("Export as PNG, SVG, PDF or DOT"),
                            .beside = sw_document_get_path (document),
                            .name = name,
                            .filter_title = _ ("PNG, SVG, PDF and DOT"),
                            .suffixes = "png svg pdf dot" };
  gboolean has_dot = sw_export_has_dot (sw_scenes_get_scene (self->workspace->scenes));
  gboolean has_mermaid =
      kind == SW_EXPORT_CHART
      && sw_runner_get_compilation (self->workspace->runner)->machine->reads == SW_READS_EVENTS;

  if (!has_dot && has_mermaid)
    {
      request.title = _ ("Export as PNG, SVG, PDF or Mermaid");
      request.filter_title = _ ("PNG, SVG, PDF and Mermaid");
      request.suffixes = "png svg pdf mmd";
    }
  else if (!has_dot)
    {
      request.title = _ ("Export as PNG, SVG or PDF");
      request.filter_title = _ ("PNG, SVG and PDF");
      request.suffixes = "png svg pdf";
    }
  else if (has_mermaid)
    {
      request.title = _ ("Export as PNG, SVG, PDF, DOT or Mermaid");
      request.filter_title = _ ("PNG, SVG, PDF, DOT and Mermaid");
      request.suffixes = "png svg pdf dot mmd";
    }
  self->asked_kind = kind;
  sw_choose_file (self->toasts, &request, on_path_chosen, self);
}

SwExporter *
sw_exporter_new (SwWorkspace *workspace, AdwToastOverlay *toasts, SwTapeStrip *tape)
{
  SwExporter *self = g_new (SwExporter, 1);

  *self = (SwExporter){ workspace, toasts, tape, .running = g_ptr_array_new () };
  return self;
}

void
sw_exporter_free (SwExporter *self)
{
  stop_all (self);
  sw_job_cancel (&self->copying);
  g_clear_weak_pointer (&self->question);
  g_ptr_array_unref (self->running);
  g_free (self);
}

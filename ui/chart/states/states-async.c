/* Makes a state chart's scene on a thread, with Graphviz in a child process. */
#include "ui/chart/states/states-view.h"

typedef struct
{
  SwCompilation *compilation;
  SwChartOptions options;
  SwLimits limits;
  char *helper;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  sw_compilation_unref (request->compilation);
  g_free (request->helper);
  g_free (request);
}

static void
make_scene (GTask *task, G_GNUC_UNUSED gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  SwLayoutChild child = { request->helper, cancellable };
  SwScene *scene = sw_states_scene_new (request->compilation, &request->options,
                                        sw_layout_solve_in_child, &child, &error);

  if (scene == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, scene, (GDestroyNotify) sw_scene_unref);
}

void
sw_states_scene_new_async (SwCompilation *compilation, const SwChartOptions *options,
                           const char *helper, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  Request *request = g_new0 (Request, 1);

  request->compilation = sw_compilation_ref (compilation);
  request->options = *options;
  request->helper = g_strdup (helper);
  if (options->limits != NULL)
    {
      request->limits = *options->limits;
      request->options.limits = &request->limits;
    }
  g_task_set_task_data (task, request, request_free);
  g_task_run_in_thread (task, make_scene);
}

SwScene *
sw_states_scene_new_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

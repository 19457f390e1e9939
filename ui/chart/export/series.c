#include "ui/chart/export/series.h"

#include "ui/chart/rules/rules-view.h"

static gboolean
add_paths (const SwExport *job, SwPositions positions, GPtrArray *scenes, GCancellable *cancellable,
           GError **error)
{
  const SwPathRequest *request = job->path;
  SwPathOptions options = request->options;
  SwScene *scene = NULL;

  options.cancellable = cancellable;
  for (options.position = positions.first; options.position <= positions.last; options.position++)
    {
      if (scene != NULL && sw_path_scene_has_position (scene, options.position))
        continue;
      scene = sw_path_scene_has_position (job->scene, options.position)
                  ? sw_scene_ref (job->scene)
                  : sw_path_scene_new (request->compilation, job->timeline, &options,
                                       request->solve, request->data, error);
      if (scene == NULL)
        return FALSE;
      g_ptr_array_add (scenes, scene);
    }
  return TRUE;
}

GPtrArray *
sw_series_list_scenes (const SwExport *job, SwParse *parse, SwPositions positions,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) scenes = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_scene_unref);

  if (job->following != SW_FOLLOW_NOT && parse != NULL)
    g_ptr_array_add (scenes,
                     sw_rules_scene_follow (job->scene, parse, positions.first, positions.last,
                                            job->following == SW_FOLLOW_OPENING));
  else if (job->path == NULL || job->timeline == NULL)
    g_ptr_array_add (scenes, sw_scene_ref (job->scene));
  else if (!add_paths (job, positions, scenes, cancellable, error))
    return NULL;
  return g_steal_pointer (&scenes);
}

SwScene *
sw_series_get_scene (const GPtrArray *scenes, guint64 position)
{
  guint i = 0;

  while (i + 1 < scenes->len && !sw_path_scene_has_position (scenes->pdata[i], position))
    i++;
  return scenes->pdata[i];
}

/* Makes a scene on the calling thread, with Graphviz in this process. */
#include "ui/chart/model.h"

SwScene *
sw_scene_new (SwCompilation *compilation, const SwChartOptions *options, GError **error)
{
  g_autoptr (SwScene) scene = sw_scene_new_model (compilation, options, error);
  g_autoptr (SwLayout) layout = scene != NULL ? sw_scene_plan_layout (scene) : NULL;

  if (layout == NULL || !(sw_layout_solve_if_plain (layout) || sw_layout_solve (layout, error)))
    return NULL;
  sw_scene_place (scene, layout);
  return g_steal_pointer (&scene);
}

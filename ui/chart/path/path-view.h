/* The Path view: only the states and edges that one run passed through, in the order of the run,
 * and what could have come next where it stands and where it ends. Its parts are those of the
 * States view, and an overlay shows on it in the same way.
 *
 * One scene serves all positions of a run, unless the run is very long or passes more edges than a
 * page holds. Then it has the steps around one position, and its first line says which. */
#pragma once

#include "engine/parse/parse.h"
#include "engine/run/timeline/timeline.h"
#include "ui/chart/layout/layout.h"
#include "ui/chart/scene.h"

/* All zeroes gives the defaults, for the start of the run. */
typedef struct
{
  guint64 position;           /* one that the scene must have; SW_END_POSITION for the last */
  double width;               /* that its lines wrap to; by default, about a screen's */
  gboolean never_fold;        /* draw every state of a word or of a counted repeat */
  gboolean shows_bookkeeping; /* as in SwChartOptions */
  SwParser *parser; /* to say in the grammar's words what a failed run expected; may be NULL */
  GCancellable *cancellable;
} SwPathOptions;

/* The timeline is of the compilation's machine. It is scanned as far as need be, so call this where
 * that may take long. solve is called with data. If it is NULL the scene has no shapes, which will
 * do for DOT: sw_states_scene_get_contents() gives what it holds. */
SwScene *sw_path_scene_new (SwCompilation *compilation, SwTimeline *timeline,
                            const SwPathOptions *options, SwLayoutSolver solve, gpointer data,
                            GError **error);

/* Whether a scene is a path that has this position of the timeline that it was made of. While it
 * is, a step needs only new highlights. */
gboolean sw_path_scene_has_position (const SwScene *scene, guint64 position);
/* The scene of the States view that a path is made from, for DOT. NULL for another view's scene. */
const SwScene *sw_path_scene_get_chart (const SwScene *scene);

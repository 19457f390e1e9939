/* The scenes that show some positions of a run. Mostly that is the job's own. Rules open all that
 * any of the positions needs, so that no box moves between two pictures. A long path has a scene
 * for each stretch. */
#pragma once

#include "ui/chart/export/job.h"

/* A range of a run's positions, with both ends. */
typedef struct
{
  guint64 first;
  guint64 last;
} SwPositions;

/* At least one scene, in the order of the run; the array owns them. The parse may be NULL. */
GPtrArray *sw_series_list_scenes (const SwExport *job, SwParse *parse, SwPositions positions,
                                  GCancellable *cancellable, GError **error);
/* The one of them for a position. */
SwScene *sw_series_get_scene (const GPtrArray *scenes, guint64 position);

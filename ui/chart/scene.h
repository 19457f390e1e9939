/* A chart that has been laid out: the shapes and text of a machine, made once for every output.
 *
 * A scene is immutable and reference-counted, and holds a reference on its machine. Text is set on
 * a fixed pitch, so making one loads no font and any thread may do it. To follow the system's text
 * size, multiply the zoom by it. */
#pragma once

#include "engine/compile/compile.h"
#include "ui/chart/geometry.h"

typedef struct SwScene SwScene;

/* A neighbourhood of this many edges is laid out at once. */
#define SW_NEIGHBOURHOOD_EDGES 60

typedef struct
{
  guint32 start;          /* the state marked IN */
  guint32 around;         /* draw this state's neighbourhood; SW_NONE draws the whole machine */
  guint max_edges;        /* of a neighbourhood; 0 means SW_NEIGHBOURHOOD_EDGES */
  gboolean never_fold;    /* draw every state of a chain */
  const SwLimits *limits; /* SW_LIMIT_CHART_STATES refuses a whole chart; read during the call */
} SwChartOptions;

typedef enum
{
  SW_PART_NONE,
  SW_PART_STATE,
  SW_PART_EDGE,
  SW_PART_TAG,  /* the end of a stub: index is the state that it names */
  SW_PART_NOTE, /* an entry name, a jump, or a state's own actions: index is their state */
} SwPartKind;

typedef struct
{
  SwPartKind kind;
  guint32 index; /* of the machine's state or edge */
} SwPart;

/* Runs Graphviz in this process, which only one thread may do. */
SwScene *sw_scene_new (SwCompilation *compilation, const SwChartOptions *options, GError **error);
/* With no geometry yet, which only an export to DOT can do without. */
SwScene *sw_scene_new_model (SwCompilation *compilation, const SwChartOptions *options,
                             GError **error);
/* Works on a thread, and if lines cross runs Graphviz in a child, `HELPER layout`, that cancelling
 * ends. A child that dies is started once more before that is an error. Past the limit, the error
 * is G_IO_ERROR_MESSAGE_TOO_LARGE. */
void sw_scene_new_async (SwCompilation *compilation, const SwChartOptions *options,
                         const char *helper, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer data);
SwScene *sw_scene_new_finish (GAsyncResult *result, GError **error);
SwScene *sw_scene_ref (SwScene *scene);
void sw_scene_unref (SwScene *scene);

SwMachine *sw_scene_get_machine (const SwScene *scene);
/* It starts at (0, 0) and includes a margin. */
SwRect sw_scene_get_bounds (const SwScene *scene);
/* FALSE for a neighbourhood that leaves states out. */
gboolean sw_scene_is_whole (const SwScene *scene);

/* Where a state is drawn, or its place in a folded chain. FALSE if the scene leaves it out, as it
 * always does the error state. rect may be NULL. */
gboolean sw_scene_locate_state (const SwScene *scene, guint32 state, SwRect *rect);
/* The same for an edge's label. */
gboolean sw_scene_locate_edge (const SwScene *scene, guint32 edge, SwRect *rect);
/* What lies at a point. A line counts within tolerance. */
SwPart sw_scene_pick (const SwScene *scene, SwPoint point, double tolerance);
/* The unshortened words for what lies at a point, as plain text, or NULL. The caller frees it. */
char *sw_scene_dup_tooltip (const SwScene *scene, SwPoint point, double tolerance);
/* For arrow keys: the nearest state in a direction such as (1, 0), or SW_NONE. */
guint32 sw_scene_find_neighbour (const SwScene *scene, guint32 state, SwPoint direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwScene, sw_scene_unref)

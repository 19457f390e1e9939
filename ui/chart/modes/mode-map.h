/* The map of a grammar's modes: a box for each instance, and an arrow for each way between two. A
 * view adds it to its scene, and asks it about those shapes. It is made in stages:
 *
 *   mode-graph.h    which modes jump to, call and name which
 *   map-contents.h  which of that is an arrow, a note or a fold
 *   map-faces.h     the words and size of each box and label
 *   placement.h     where they go
 *
 * It is immutable, so its shapes stay where they are whatever is opened. */
#pragma once

#include "engine/compile/compilation.h"
#include "ui/chart/layout/layout.h"
#include "ui/chart/scene.h"

typedef struct SwModeMap SwModeMap;

/* Of its rectangles, only the sizes count. */
typedef struct
{
  guint32 start; /* the state where runs begin */
  SwRect room;   /* what a map of closed boxes should keep to, to leave space for diagrams */
  /* By instance, its diagram; or NULL. If a map with them in its boxes fits the screen, that is the
   * map. */
  const SwRect *diagrams;
  SwRect screen;
} SwModeMapOptions;

/* The compilation must have uses, and outlive the map. solve is called once, with data. */
SwModeMap *sw_mode_map_new (const SwCompilation *compilation, const SwModeMapOptions *options,
                            SwLayoutSolver solve, gpointer data, GError **error);
void sw_mode_map_free (SwModeMap *map);

/* It starts at the scene's margin. */
SwRect sw_mode_map_get_bounds (const SwModeMap *map);
/* The fewest jumps that lead from the start to an instance, by its index. SW_NONE if only errors or
 * host code do. */
guint32 sw_mode_map_get_depth (const SwModeMap *map, guint32 instance);
/* Whether the box of an instance, by its index, has the size of its diagram; and where that box is.
 * rect may be NULL. */
gboolean sw_mode_map_holds_diagram (const SwModeMap *map, guint32 instance, SwRect *rect);
/* The same map with small boxes, which hold no diagrams. It belongs to the map, and has the same
 * meaning. */
const SwModeMap *sw_mode_map_get_small (const SwModeMap *map);

/* The map must outlive the scene. Both lists ascend: the uses that are open, and those of the modes
 * whose boxes the caller fills. */
void sw_mode_map_add_shapes (const SwModeMap *map, const SwIndices *open, const SwIndices *filled,
                             SwScene *scene);
gboolean sw_mode_map_owns (const SwModeMap *map, const SwShape *shape);
/* As in SwViewFuncs, for a shape that it owns. */
SwHighlight sw_mode_map_highlight (const SwModeMap *map, const SwOverlay *overlay,
                                   const SwShape *shape);
void sw_mode_map_get_status (const SwModeMap *map, const SwOverlay *overlay, const SwShape *shape,
                             GString *out);
void sw_mode_map_describe (const SwModeMap *map, const SwShape *shape, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwModeMap, sw_mode_map_free)

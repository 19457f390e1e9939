/* The States view of a statechart: its states as they nest, and its transitions as they were
 * written. Its parts are vertices and transitions. nested.h lists the stages that make a scene. */
#pragma once

#include "engine/compile/compilation.h"
#include "ui/chart/layout/layout.h"
#include "ui/chart/scene.h"

/* What a picture should fit where there is no window to ask. */
#define SW_SCREEN_ROOM ((SwPoint){ 0.8 * SW_SCREEN_WIDTH, SW_SCREEN_HEIGHT })

/* Whether this is the view for a compilation, which must have a machine. That of states-view.h is
 * better at characters, and at flat machines with very many arrows. */
gboolean sw_statechart_view_suits (const SwCompilation *compilation);

/* A flag for each vertex: whether it is folded in the first picture. The caller frees it. */
guint8 *sw_statechart_choose_folded (const SwStatechart *chart);
/* Unfolds the states around a vertex. Returns whether any was folded. */
gboolean sw_statechart_reveal (const SwVertex *vertex, guint8 *folded);
/* The same for the vertices that are active in a state of the machine, which may be SW_NONE. */
gboolean sw_statechart_reveal_state (const SwCompilation *compilation, guint32 state,
                                     guint8 *folded);

/* folded is such an array, or NULL to fold nothing. The picture runs downwards or to the right,
 * whichever suits the size of the room. solve is called with data. */
SwScene *sw_statechart_scene_new (SwCompilation *compilation, const guint8 *folded, SwPoint room,
                                  SwLayoutSolver solve, gpointer data, GError **error);

/* Whether it would be the same for another room. */
gboolean sw_statechart_scene_suits_room (const SwScene *scene, SwPoint room);

/* NULL for the scene of another view. */
const SwStatechart *sw_statechart_scene_get_chart (const SwScene *scene);
/* The part that stands for a vertex or a transition: itself, one like it, or a folded box. A
 * transition with no label gives its source. */
SwPart sw_statechart_scene_find_shown (const SwScene *scene, SwPart part);
/* Whether a click at a point folds or unfolds a vertex: it is on its title, or on its folded box.
 */
gboolean sw_statechart_scene_is_on_handle (const SwScene *scene, guint32 vertex, SwPoint point);

/* The scene of the States view: a neighbourhood at once, and the whole chart when it is ready; or
 * else a statechart's nested boxes. It does no work while it is not shown.
 *
 * The old scene stays until a new one arrives, so a scene may be of the machine before.
 *
 * Signal: "changed", for the scene, the error and whether it is busy. */
#pragma once

#include "ui/chart/states/states-view.h"

#define SW_TYPE_STATE_SCENES (sw_state_scenes_get_type ())
G_DECLARE_FINAL_TYPE (SwStateScenes, sw_state_scenes, SW, STATE_SCENES, GObject)

/* The limits must outlive it. Its owner calls g_object_run_dispose() to end its child processes. */
SwStateScenes *sw_state_scenes_new (const SwLimits *limits);

/* Lays out a machine, first around a state, or around its start if it has no such state. */
void sw_state_scenes_set_machine (SwStateScenes *self, SwCompilation *compilation, guint32 around);
void sw_state_scenes_set_shown (SwStateScenes *self, gboolean is_shown);
/* The size that nested boxes should fit. They turn only for a new width, since the height changes
 * as a run goes on. */
void sw_state_scenes_set_room (SwStateScenes *self, SwPoint room);
void sw_state_scenes_set_shows_bookkeeping (SwStateScenes *self, gboolean shows_bookkeeping);
/* Moves to a state's neighbourhood, or unfolds its active states, if the scene leaves it out. */
void sw_state_scenes_show_state (SwStateScenes *self, guint32 state);
/* Shows only neighbourhoods, even where the whole chart can be had. */
void sw_state_scenes_set_nearby_only (SwStateScenes *self, gboolean nearby_only);
gboolean sw_state_scenes_get_nearby_only (SwStateScenes *self);

/* Whether the machine last set is drawn as nested boxes, whose parts are vertices and transitions.
 * The next two do nothing if not. */
gboolean sw_state_scenes_is_nested (SwStateScenes *self);
/* Folds or unfolds a state. Returns FALSE if it has nothing inside it. */
gboolean sw_state_scenes_toggle (SwStateScenes *self, guint32 vertex);
/* Unfolds the states around one. */
void sw_state_scenes_reveal (SwStateScenes *self, guint32 vertex);

/* NULL before the first. */
SwScene *sw_state_scenes_get_scene (SwStateScenes *self);
/* Whether the scene is of the machine last set. */
gboolean sw_state_scenes_is_current (SwStateScenes *self);
gboolean sw_state_scenes_is_busy (SwStateScenes *self);
/* Why the last layout failed, or NULL. */
const GError *sw_state_scenes_get_error (SwStateScenes *self);

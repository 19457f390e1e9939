/* The scene of the States view: a neighbourhood at once, and the whole chart when it is ready. It
 * does no work while it is not shown.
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
void sw_state_scenes_set_shows_bookkeeping (SwStateScenes *self, gboolean shows_bookkeeping);
/* Moves to a state's neighbourhood if the scene leaves it out. */
void sw_state_scenes_show_state (SwStateScenes *self, guint32 state);
/* Shows only neighbourhoods, even where the whole chart can be had. */
void sw_state_scenes_set_nearby_only (SwStateScenes *self, gboolean nearby_only);
gboolean sw_state_scenes_get_nearby_only (SwStateScenes *self);

/* NULL before the first. */
SwScene *sw_state_scenes_get_scene (SwStateScenes *self);
/* Whether the scene is of the machine last set. */
gboolean sw_state_scenes_is_current (SwStateScenes *self);
gboolean sw_state_scenes_is_busy (SwStateScenes *self);
/* Why the last layout failed, or NULL. */
const GError *sw_state_scenes_get_error (SwStateScenes *self);

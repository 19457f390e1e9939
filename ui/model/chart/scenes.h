/* The scene to show for a machine: a neighbourhood at once, and the whole chart when it is ready.
 *
 * The old scene stays until a new one arrives, so a scene may be of the machine before.
 *
 * Signal: "changed", for the scene, the error and whether it is busy. */
#pragma once

#include "ui/chart/states/states-view.h"

#define SW_TYPE_SCENES (sw_scenes_get_type ())
G_DECLARE_FINAL_TYPE (SwScenes, sw_scenes, SW, SCENES, GObject)

/* The limits must outlive it. Its owner calls g_object_run_dispose() to end its child processes. */
SwScenes *sw_scenes_new (const SwLimits *limits);

/* Lays out a machine, first around a state, or around its start if it has no such state. */
void sw_scenes_set_machine (SwScenes *self, SwCompilation *compilation, guint32 around);
/* Moves to a state's neighbourhood if the scene leaves it out. */
void sw_scenes_show_state (SwScenes *self, guint32 state);
/* Shows only neighbourhoods, even where the whole chart can be had. */
void sw_scenes_set_nearby_only (SwScenes *self, gboolean nearby_only);
gboolean sw_scenes_get_nearby_only (SwScenes *self);

/* NULL before the first. */
SwScene *sw_scenes_get_scene (SwScenes *self);
/* Whether the scene is of the machine last set. */
gboolean sw_scenes_is_current (SwScenes *self);
gboolean sw_scenes_is_busy (SwScenes *self);
/* Why the last layout failed, or NULL. */
const GError *sw_scenes_get_error (SwScenes *self);

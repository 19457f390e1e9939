/* The scene to show for a machine: a neighbourhood at once, and the whole chart when it is ready.
 *
 * The old scene stays until a new one arrives, so a scene may be of the machine before.
 *
 * Signal: "changed", for the scene, the error and whether it is busy. */
#pragma once

#include "ui/chart/scene.h"

#define SW_TYPE_LAYOUT (sw_layout_get_type ())
G_DECLARE_FINAL_TYPE (SwLayout, sw_layout, SW, LAYOUT, GObject)

/* The limits must outlive it. Its owner calls g_object_run_dispose() to end its child processes. */
SwLayout *sw_layout_new (const SwLimits *limits);

/* Lays out a machine, first around a state, or around its start if it has no such state. */
void sw_layout_set_machine (SwLayout *self, SwMachine *machine, guint32 start, guint32 around);
/* Moves to a state's neighbourhood if the scene leaves it out. */
void sw_layout_show_state (SwLayout *self, guint32 state);
/* Shows only neighbourhoods, even where the whole chart can be had. */
void sw_layout_set_nearby_only (SwLayout *self, gboolean nearby_only);
gboolean sw_layout_get_nearby_only (SwLayout *self);

/* NULL before the first. */
SwScene *sw_layout_get_scene (SwLayout *self);
/* Whether the scene is of the machine last set. */
gboolean sw_layout_is_current (SwLayout *self);
gboolean sw_layout_is_busy (SwLayout *self);
/* Why the last layout failed, or NULL. */
const GError *sw_layout_get_error (SwLayout *self);

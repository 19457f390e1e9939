/* The view that the chart is on, and the scene to show for it.
 *
 * The old scene stays until a new one arrives, so a scene may be of the machine, the run or the
 * view before.
 *
 * Signals:
 *   "view-changed"  the view, or which views there are
 *   "changed"       the scene, the error, or whether it is busy */
#pragma once

#include "ui/model/chart/path-scenes.h"
#include "ui/model/chart/rule-scenes.h"
#include "ui/model/chart/state-scenes.h"

typedef enum
{
  SW_CHART_RULES,
  SW_CHART_STATES,
  SW_CHART_PATH,
  SW_N_CHART_KINDS
} SwChartKind;

/* "rules", "states" or "path". */
const char *sw_chart_kind_get_id (SwChartKind kind);
/* SW_N_CHART_KINDS if there is none, or the id is NULL. */
SwChartKind sw_chart_kind_from_id (const char *id);

#define SW_TYPE_SCENES (sw_scenes_get_type ())
G_DECLARE_FINAL_TYPE (SwScenes, sw_scenes, SW, SCENES, GObject)

/* The limits must outlive it. Its owner calls g_object_run_dispose() to end its child processes. */
SwScenes *sw_scenes_new (const SwLimits *limits);

/* What makes each view's scenes. They live as long as it does. */
SwRuleScenes *sw_scenes_get_rules (SwScenes *self);
SwStateScenes *sw_scenes_get_states (SwScenes *self);
SwPathScenes *sw_scenes_get_path (SwScenes *self);

/* Unless the user has picked a view, a small machine opens on States, and a larger one on Rules.
 * An edit keeps the view. around is as for sw_state_scenes_set_machine(). */
void sw_scenes_set_machine (SwScenes *self, SwCompilation *compilation, guint32 around);
/* The size of the chart, in a scene's units, at the smallest zoom that reads well. */
void sw_scenes_set_room (SwScenes *self, double width, double height);
void sw_scenes_set_shows_bookkeeping (SwScenes *self, gboolean shows_bookkeeping);

SwChartKind sw_scenes_get_view (SwScenes *self);
/* A table has no Rules. */
gboolean sw_scenes_has_view (SwScenes *self, SwChartKind kind);
/* Goes to a view. While the machine lacks it, States is shown. */
void sw_scenes_show_view (SwScenes *self, SwChartKind kind);
/* The same as the user's own choice, which is remembered. */
void sw_scenes_pick_view (SwScenes *self, SwChartKind kind);
/* SW_N_CHART_KINDS if the user has picked none. */
SwChartKind sw_scenes_get_pick (SwScenes *self);

/* NULL before the first. */
SwScene *sw_scenes_get_scene (SwScenes *self);
/* The view that the scene is of. */
SwChartKind sw_scenes_get_scene_view (SwScenes *self);
/* Whether the scene is of the present view, machine and run. */
gboolean sw_scenes_is_current (SwScenes *self);
gboolean sw_scenes_is_busy (SwScenes *self);
/* Why the view's last layout failed, or NULL. */
const GError *sw_scenes_get_error (SwScenes *self);

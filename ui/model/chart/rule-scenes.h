/* The scene of the Rules view, made again at once whenever a box opens or closes. It does no work
 * while it is not shown.
 *
 * Signal: "changed", for the scene, the error and whether it is busy. */
#pragma once

#include "ui/chart/rules/rules-view.h"

#define SW_TYPE_RULE_SCENES (sw_rule_scenes_get_type ())
G_DECLARE_FINAL_TYPE (SwRuleScenes, sw_rule_scenes, SW, RULE_SCENES, GObject)

/* Its owner calls g_object_run_dispose() to end its work. */
SwRuleScenes *sw_rule_scenes_new (void);

void sw_rule_scenes_set_machine (SwRuleScenes *self, SwCompilation *compilation);
/* It may be shown only while the compilation has uses. */
void sw_rule_scenes_set_shown (SwRuleScenes *self, gboolean is_shown);
/* The size, in the scene's units, that the first picture fits and that rows wrap to. */
void sw_rule_scenes_set_room (SwRuleScenes *self, double width, double height);

/* Opens what shows where the run stands. The readings may be NULL. */
void sw_rule_scenes_follow (SwRuleScenes *self, SwReadings *readings);
/* Opens the boxes around some uses, now or as soon as it is shown. */
void sw_rule_scenes_reveal (SwRuleScenes *self, const guint32 *uses, guint32 n_uses);
/* The same for one use, unless this is called again within a moment. SW_NONE reveals nothing. */
void sw_rule_scenes_reveal_later (SwRuleScenes *self, guint32 use);
/* Goes back to the first picture, which stays until the run moves. */
void sw_rule_scenes_show_overview (SwRuleScenes *self);
/* These three are FALSE while there is no scene. */
gboolean sw_rule_scenes_toggle (SwRuleScenes *self, guint32 use);
gboolean sw_rule_scenes_can_toggle (SwRuleScenes *self, guint32 use);
gboolean sw_rule_scenes_is_open (SwRuleScenes *self, guint32 use);

/* NULL until there is one of the machine last set. */
SwScene *sw_rule_scenes_get_scene (SwRuleScenes *self);
/* Until a box is opened or closed, or the run moves, each edit and each new room bring a first
 * picture of their own. */
gboolean sw_rule_scenes_is_first_picture (SwRuleScenes *self);
gboolean sw_rule_scenes_is_busy (SwRuleScenes *self);
const GError *sw_rule_scenes_get_error (SwRuleScenes *self);

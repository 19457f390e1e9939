/* The scene of the Path view, made again in the background for each new run, and when a long run
 * leaves the part that is drawn. It does no work while it is not shown.
 *
 * Signal: "changed", for the scene, the error and whether it is busy. */
#pragma once

#include "ui/chart/path/path-view.h"

#define SW_TYPE_PATH_SCENES (sw_path_scenes_get_type ())
G_DECLARE_FINAL_TYPE (SwPathScenes, sw_path_scenes, SW, PATH_SCENES, GObject)

/* Its owner calls g_object_run_dispose() to end its work. */
SwPathScenes *sw_path_scenes_new (void);

/* It then waits for a run of that machine. */
void sw_path_scenes_set_machine (SwPathScenes *self, SwCompilation *compilation);
/* The parser may be NULL. */
void sw_path_scenes_follow (SwPathScenes *self, SwCursor *cursor, SwParser *parser);
void sw_path_scenes_set_shown (SwPathScenes *self, gboolean is_shown);
void sw_path_scenes_set_width (SwPathScenes *self, double width);
void sw_path_scenes_set_shows_bookkeeping (SwPathScenes *self, gboolean shows_bookkeeping);

/* NULL until there is one of the run last given. */
SwScene *sw_path_scenes_get_scene (SwPathScenes *self);
/* What its scenes are made with. The parser in them is borrowed. */
SwPathOptions sw_path_scenes_get_options (SwPathScenes *self);
gboolean sw_path_scenes_is_busy (SwPathScenes *self);
const GError *sw_path_scenes_get_error (SwPathScenes *self);

/* Which boxes of the Rules view are open, and which the user has closed. Both outlast edits, even
 * those that take a box away for a while. */
#pragma once

#include "ui/chart/rules/rules-view.h"

typedef struct SwOpenBoxes SwOpenBoxes;

SwOpenBoxes *sw_open_boxes_new (void);
void sw_open_boxes_free (SwOpenBoxes *self);

/* Finds its boxes again in a compilation. Call this before any of the functions below. */
void sw_open_boxes_set_rules (SwOpenBoxes *self, SwCompilation *compilation, SwRules *rules);
/* Forgets all, and opens those of the first picture for a room of this size. */
void sw_open_boxes_start_over (SwOpenBoxes *self, double width, double height);
/* As sw_rules_scene_new() takes them. */
const SwIndices *sw_open_boxes_get (const SwOpenBoxes *self);

gboolean sw_open_boxes_can_toggle (const SwOpenBoxes *self, guint32 use);
gboolean sw_open_boxes_is_open (const SwOpenBoxes *self, guint32 use);

/* Each returns whether anything opened or closed. */
gboolean sw_open_boxes_toggle (SwOpenBoxes *self, guint32 use);
gboolean sw_open_boxes_reveal (SwOpenBoxes *self, guint32 use);
/* This one leaves closed what the user has closed. */
gboolean sw_open_boxes_follow (SwOpenBoxes *self, const SwReadings *readings);

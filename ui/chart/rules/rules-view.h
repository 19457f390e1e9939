/* The Rules view: the grammar as railroad diagrams in nested frames, and a lexer as the map of its
 * modes. Its parts are uses (engine/syntax/uses.h). */
#pragma once

#include "engine/compile/compilation.h"
#include "engine/parse/parse.h"
#include "ui/chart/layout/layout.h"
#include "ui/chart/scene.h"

/* What does not depend on which boxes are open. It is immutable and reference-counted. */
typedef struct SwRules SwRules;

/* The compilation must have uses. start is the state where runs begin. solve is called with data,
 * and only for a map of modes; nothing below calls it again. */
SwRules *sw_rules_new (SwCompilation *compilation, guint32 start, SwLayoutSolver solve,
                       gpointer data, GError **error);
SwRules *sw_rules_ref (SwRules *rules);
void sw_rules_unref (SwRules *rules);

/* An `open` list ascends, and holds the numbers of the uses whose boxes are open. This one gives
 * the first picture, for a screen of that size. The caller clears it. */
SwIndices sw_rules_choose_open (const SwRules *rules, double width, double height);
/* Whether the part with this use is a box that opens and closes, and whether it is open. */
gboolean sw_rules_can_open (const SwRules *rules, guint32 use);
gboolean sw_rules_is_open (const SwIndices *open, guint32 use);
/* Each of these returns whether the list changed. */
gboolean sw_rules_toggle (const SwRules *rules, SwIndices *open, guint32 use);
/* Opens the boxes around a use, so that it is seen. */
gboolean sw_rules_reveal (const SwRules *rules, SwIndices *open, guint32 use);
/* Opens the least that shows where a run stands. Beside a map, that may close other modes. */
gboolean sw_rules_follow (const SwRules *rules, SwIndices *open, const SwReadings *readings);
/* Opens a rule wherever it is seen, or else its first use. FALSE if no instance uses it. */
gboolean sw_rules_open_named (const SwRules *rules, SwIndices *open, const char *name);

/* Rows wrap to fit the width where they can. It takes less than a frame. */
SwScene *sw_rules_scene_new (SwRules *rules, const SwIndices *open, double width);
/* A scene of rules again, with all open that any of a run's positions from first to last needs.
 * Unless it keeps_open, modes that none of them needs may make way. */
SwScene *sw_rules_scene_follow (const SwScene *scene, SwParse *parse, guint64 first, guint64 last,
                                gboolean keeps_open);
gboolean sw_rules_scene_has_map (const SwScene *scene);
/* The use of the innermost part of a Rules scene that holds a use, or SW_NONE. */
guint32 sw_rules_scene_find_shown (const SwScene *scene, guint32 use);
/* What a Rules scene says of a run above its diagrams, as one line: why a pattern has won, or what
 * was expected. NULL if it says nothing, or if all of that lies in an area that is seen. */
char *sw_rules_scene_dup_summary (const SwScene *scene, const SwOverlay *overlay, SwRect seen);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwRules, sw_rules_unref)

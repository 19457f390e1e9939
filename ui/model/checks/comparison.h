/* Two workspaces that are compared after each edit, and that go through one input together, in
 * one view.
 *
 * Signal: "changed", when there is a new result or one is on its way, or another change is chosen.
 */
#pragma once

#include "engine/diff/diff.h"
#include "engine/git/versions.h"
#include "ui/model/workspace.h"

#define SW_TYPE_COMPARISON (sw_comparison_get_type ())
G_DECLARE_FINAL_TYPE (SwComparison, sw_comparison, SW, COMPARISON, GObject)

/* One side shows a workspace's own documents, and so follows its edits. It is the first, unless the
 * other document is the same file as saved: that is the earlier, and is read in the same way. */
SwComparison *sw_comparison_new (SwWorkspace *original, SwDocument *other);
/* For versions of the workspace's file. Its own documents stand for the working tree. */
SwComparison *sw_comparison_new_for_versions (SwWorkspace *original, const SwVersions *versions);
SwWorkspace *sw_comparison_get_side (SwComparison *self, guint side);
/* For people, and different for the two sides. */
const char *sw_comparison_get_name (SwComparison *self, guint side);
/* The same, but without the file's name where revisions are compared. */
const char *sw_comparison_get_heading (SwComparison *self, guint side);

/* NULL while there is none, and then there may be a sentence that says why. */
const SwDiff *sw_comparison_get_diff (SwComparison *self);
const char *sw_comparison_get_problem (SwComparison *self);
gboolean sw_comparison_is_busy (SwComparison *self);
void sw_comparison_stop (SwComparison *self);

/* Of SwChangeItem, one for each change of the diff. */
GListModel *sw_comparison_get_items (SwComparison *self);
/* Chooses a change by its index, and loads its witness. An edit keeps the choice if it can. */
void sw_comparison_choose (SwComparison *self, guint index);
guint sw_comparison_get_choice (SwComparison *self);
/* The chosen one; NULL if there are none. */
const SwChange *sw_comparison_get_change (SwComparison *self);

/* Makes its witness the input of both, and goes to where their runs part. */
void sw_comparison_load_witness (SwComparison *self);
/* Gives both an input, which is text or a list of keys as the first side's is. */
void sw_comparison_set_input (SwComparison *self, const char *text);

/* Runs of one input can differ in their number of steps, so the two are kept at the same offset. At
 * the input's length, each is at its end. */
void sw_comparison_seek (SwComparison *self, gint64 offset);
gint64 sw_comparison_get_offset (SwComparison *self);

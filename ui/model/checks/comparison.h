/* Two workspaces that are compared after each edit, and that go through one input together, in
 * one view.
 *
 * Signal: "changed", when there is a new result or one is on its way. */
#pragma once

#include "engine/diff/diff.h"
#include "ui/model/workspace.h"

#define SW_TYPE_COMPARISON (sw_comparison_get_type ())
G_DECLARE_FINAL_TYPE (SwComparison, sw_comparison, SW, COMPARISON, GObject)

/* The first side shows a workspace's own documents, and so follows its edits. The second shows
 * another document, which is read in the same way if it is a version of the same file. */
SwComparison *sw_comparison_new (SwWorkspace *original, SwDocument *other);
SwWorkspace *sw_comparison_get_side (SwComparison *self, guint side);
/* For people, and different for the two sides. */
const char *sw_comparison_get_name (SwComparison *self, guint side);

/* NULL while there is none, and then there may be a sentence that says why. */
const SwDiff *sw_comparison_get_diff (SwComparison *self);
const char *sw_comparison_get_problem (SwComparison *self);
gboolean sw_comparison_is_busy (SwComparison *self);
void sw_comparison_stop (SwComparison *self);

/* Makes the witness the input of both, and goes to where their runs diverge. */
void sw_comparison_load_witness (SwComparison *self);
/* Gives both an input, which is text or a list of keys as the first side's is. */
void sw_comparison_set_input (SwComparison *self, const char *text);

/* Runs of one input can differ in their number of steps, so the two are kept at the same offset. At
 * the input's length, each is at its end. */
void sw_comparison_seek (SwComparison *self, gint64 offset);
gint64 sw_comparison_get_offset (SwComparison *self);

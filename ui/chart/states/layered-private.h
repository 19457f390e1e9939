/* The steps that make a layered chart, in the order of layered.c. */
#pragma once

#include "ui/chart/states/layered.h"

/* connect.c: makes the nodes, and puts each row on a connector. */
void sw_layered_chart_connect (SwLayeredChart *chart);
/* Turns an arrow into stubs. It may be left with no labels, and is then for the caller to drop. */
void sw_layered_chart_cut (SwLayeredChart *chart, SwConnector *arrow);
/* Says before an arrow's target where the chart continues from. */
void sw_layered_chart_add_continuation (SwLayeredChart *chart, const SwConnector *arrow);

/* rank.c: cuts the arrows that would clutter the chart, ranks the nodes and finds the pieces. */
void sw_layered_chart_rank (SwLayeredChart *chart);
/* Given a group for each node, cuts the arrows between groups, and ranks again. */
void sw_layered_chart_break (SwLayeredChart *chart, const guint *groups);

/* label.c: sets the text of all nodes and labels, and measures them. */
void sw_layered_chart_set_text (SwLayeredChart *chart);

/* Where to break a chart. These give each node's group, which the caller frees.
 *
 * split.c: the subtrees of a chart that is too tall. */
guint *sw_layered_chart_find_subtrees (const SwLayeredChart *chart);
/* wrap.c: the lines of the pieces that are too wide, or NULL if none is. */
guint *sw_layered_chart_find_lines (const SwLayeredChart *chart);
/* wrap-path.c: the lines of a path. */
guint *sw_layered_chart_find_path_lines (const SwLayeredChart *chart);
gboolean sw_layered_chart_is_too_tall (const SwLayeredChart *chart);

/* The States view: the machine itself, with its real state numbers. Its scene is made in stages,
 * each of which only reads what those before it made:
 *
 *   contents.h    which states and rows are shown
 *   summary.h     chains, footnotes, sections and the names of classes
 *   layered.h     ranks, stubs, pieces, text and sizes
 *   placement.h   boxes for Graphviz; then, from its answer, positions, lines and shapes */
#pragma once

#include "ui/chart/layout/layout.h"
#include "ui/chart/scene.h"
#include "ui/chart/states/contents.h"

/* solve is called with data. If it is NULL the scene has no shapes, which will do for DOT. Past the
 * limit on states, the error is G_IO_ERROR_MESSAGE_TOO_LARGE. */
SwScene *sw_states_scene_new (SwCompilation *compilation, const SwChartOptions *options,
                              SwLayoutSolver solve, gpointer data, GError **error);

/* NULL for the scene of another view. */
const SwChartContents *sw_states_scene_get_contents (const SwScene *scene);

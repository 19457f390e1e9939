/* An overlay, which speaks of a flat machine, in the terms of its statechart. */
#pragma once

#include "ui/chart/statechart/nested.h"

/* Fills in a highlight for each shape of a chart. */
void sw_nested_chart_highlight (const SwNestedChart *chart, const SwMachine *machine,
                                const SwOverlay *overlay, const SwShape *shapes, guint n_shapes,
                                SwHighlight *highlights);

/* What the files of the Rules view's test program share. */
#pragma once

#include "tests/support/support.h"
#include "ui/chart/rules/diagram.h"
#include "ui/chart/rules/rules-view.h"
#include "ui/chart/rules/shapes.h"

static inline const SwRailShape *
get_rail_shape (const SwShape *shape)
{
  return shape->data;
}

SwRules *make_rules (SwCompilation *compilation);
/* Fails the test if anything in the diagram overlaps, is clipped, or is left unconnected. */
void check_diagram (SwDiagram *diagram);

void add_rules_drawing_tests (void);

/* What the files of the statechart view's test program share. */
#pragma once

#include "ui/chart/statechart/nested.h"

/* Fails the test if anything in the scene of a chart touches what it should not. */
void check_geometry (const SwNestedChart *chart, const SwScene *scene);

void add_view_tests (void);

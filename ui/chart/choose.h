/* Which states a chart shows. */
#pragma once

#include "ui/chart/jumps.h"
#include "ui/chart/scene.h"

/* The states, as guint32, nearest to the start first. The error state is never among them. */
GArray *sw_choose_states (const SwMachine *machine, const GArray *jumps,
                          const SwChartOptions *options);

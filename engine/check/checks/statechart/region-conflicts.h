/* Finds transitions of parallel regions that one event enables, and that would exit the same state,
 * so that only the first of them fires. */
#pragma once

#include "engine/check/analysis/chart-runs.h"

typedef struct
{
  const SwChartTransition *winner; /* NULL if there is no conflict */
  guint32 edge;                    /* on which it wins */
  SwKey key;                       /* or -1 if both are eventless */
} SwChartConflict;

/* For each transition, the nearest conflict that it loses. The caller frees the array. */
SwChartConflict *sw_find_region_conflicts (SwChecker *checker);

gboolean sw_chart_transition_has_key (const SwChartTransition *transition, SwKey key);

/* One warning for each cause. Nothing is hidden: the gravest of the warnings that share a cause
 * lists the others as its further places, and they stay in the report as notes. */
#pragma once

#include "engine/check/report/finding.h"

/* Disjoint sets of things that have one cause. A thing is a finding or a part of the syntax tree,
 * and is known by its address. */
typedef struct
{
  GHashTable *numbers; /* from each thing that has been linked to its number in the forest */
  SwIndices forest;    /* for union-find.h */
} SwCauses;

/* Says that two things have one cause. */
void sw_causes_link (SwCauses *causes, gconstpointer a, gconstpointer b);

/* Leaves one warning in each set, and in each group that has too many. */
void sw_merge_findings (const GPtrArray *findings, SwCauses *causes);

/* Which wires of a diagram a run went along, given the leaves that it passed. */
#pragma once

#include "ui/chart/rules/shapes.h"

typedef struct
{
  /* It has passed these leaves and stands in those; either list may have the other's too. */
  const SwIndices *taken;
  const SwIndices *current;
  const SwIndices *order; /* if it is one reading and that is known, its leaves in order */
  gboolean may_end;
} SwRailWay;

gboolean sw_rail_way_has_wire (const SwRailWay *way, const SwRailShape *wire);

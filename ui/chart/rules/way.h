/* Which wires of a diagram a run went along, given the leaves that it passed. */
#pragma once

#include "engine/parse/readings.h"
#include "ui/chart/rules/shapes.h"

/* A run's readings, or else one whole reading that passes some uses in an order. */
typedef struct
{
  const SwReadings *readings;
  const SwIndices *order;
} SwRailWay;

gboolean sw_rail_way_has_wire (const SwRailWay *way, const SwRailShape *wire);

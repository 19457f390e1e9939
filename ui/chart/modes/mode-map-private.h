/* What the files of a mode map share. */
#pragma once

#include "ui/chart/modes/map-faces.h"
#include "ui/chart/modes/mode-map.h"
#include "ui/chart/modes/placement.h"

struct SwModeMap
{
  const SwMachine *machine;
  SwArena *arena;
  SwModeGraph *graph;
  SwMapContents contents;
  SwMapFaces faces;
  /* As in the contents, and then the start's dot and its arrow, if there is a start. */
  SwMapPlacement placement;
  const SwModeMap *small; /* if this one holds diagrams, a shallow copy that does not; or NULL */
};

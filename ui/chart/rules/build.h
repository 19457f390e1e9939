/* Decides what a diagram shows: which uses are boxes, pills and frames, and what is written on
 * them. It looks only into open boxes, so it takes as long as the picture is large. */
#pragma once

#include "ui/chart/rules/item.h"

typedef struct
{
  const SwGrammarFacts *facts;
  SwArena *arena;        /* for the items and their text */
  const SwIndices *open; /* as in rules-view.h */
  /* Asked about each closed item that can open and is not in that list, from the outside in. It
   * may be NULL. */
  gboolean (*wants_open) (const SwRailItem *item, gpointer data);
  gpointer data;
} SwRailBuild;

/* A box if the instance is closed. If it is the grammar's only one, it is always open. */
SwRailItem *sw_rail_build (const SwRailBuild *build, SwUse instance);

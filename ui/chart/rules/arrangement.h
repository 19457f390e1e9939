/* Where the diagrams of a grammar's instances stand. One or two are stacked. More get a map of
 * modes, which stays in the top left corner whatever is opened:
 *
 * - A lexer's lists are in the map's boxes if all that fits a screen, and else around the map.
 *   They leave the boxes together once one is closed or has grown, so that no large box is empty.
 * - In any other grammar the map is an index, over the open instances. */
#pragma once

#include "ui/chart/modes/mode-map.h"
#include "ui/chart/rules/diagram.h"

typedef struct
{
  const SwGrammarFacts *facts; /* borrowed */
  SwModeMap *map;              /* or NULL */
  gboolean is_lexer;           /* runs begin in a scanner, or there is no main and many are */
  SwRect chief;                /* the size of a lexer's chief list */
  guint32 *order;              /* of the instances: the chief one, then by jumps from the start */
} SwRulesArrangement;

typedef struct
{
  SwDiagram *diagram;
  SwRect rect;
  gboolean is_in_map;
} SwPlacedDiagram;

/* As sw_rules_new(). The caller clears the arrangement either way. */
gboolean sw_rules_arrangement_init (SwRulesArrangement *self, const SwGrammarFacts *facts,
                                    guint32 start, SwLayoutSolver solve, gpointer data,
                                    GError **error);
void sw_rules_arrangement_clear (SwRulesArrangement *self);

/* An array of SwPlacedDiagram, which owns the diagrams. With a map, closed instances have none.
 * Sets the form of the map that goes with them, or NULL. */
GArray *sw_rules_arrangement_place (const SwRulesArrangement *self, const SwIndices *open,
                                    double width, const SwModeMap **map);
/* As the functions of rules-view.h with the like names. */
SwIndices sw_rules_arrangement_choose_open (const SwRulesArrangement *self, double width,
                                            double height);
gboolean sw_rules_arrangement_follow (const SwRulesArrangement *self, SwIndices *open,
                                      const SwReadings *readings);

#include "ui/chart/rules/diagram.h"

#include "ui/chart/rules/build.h"
#include "ui/chart/rules/measure.h"
#include "ui/chart/rules/shapes.h"

#include <math.h>

SwDiagram *
sw_diagram_new (const SwGrammarFacts *facts, SwUse instance, const SwIndices *open, double width)
{
  SwRailBuild build = { facts, sw_arena_new (), .open = open };
  SwRailItem *root = sw_rail_build (&build, instance);
  SwDiagram *diagram = g_new (SwDiagram, 1);

  sw_rail_measure (root, width);
  *diagram =
      (SwDiagram){ facts, root, root->width + 1, root->above + root->below + 1, build.arena };
  return diagram;
}

void
sw_diagram_free (SwDiagram *diagram)
{
  sw_arena_free (diagram->arena);
  g_free (diagram);
}

void
sw_diagram_add_to_scene (SwDiagram *diagram, SwScene *scene, SwPoint corner)
{
  /* Lines through the middles of pixels are sharp. */
  SwPoint origin = { floor (corner.x) + 0.5, floor (corner.y) + 0.5 + diagram->root->above };

  sw_rail_add_shapes (&(SwRailCanvas){ scene, diagram->arena }, diagram->root, origin);
}

guint32
sw_diagram_find_shown (const SwDiagram *diagram, guint32 use)
{
  const SwRailItem *item = sw_rail_item_find (diagram->root, use);

  return item != NULL ? item->part.number : SW_NONE;
}

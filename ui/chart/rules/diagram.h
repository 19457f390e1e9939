/* One instance as a railroad diagram or a list of patterns, or as a box if it is closed. It is
 * immutable, and can be put anywhere in a scene. */
#pragma once

#include "ui/chart/rules/item.h"
#include "ui/chart/scene.h"

typedef struct
{
  const SwGrammarFacts *facts; /* borrowed */
  const SwRailItem *root;
  double width;
  double height;

  /*< private >*/
  SwArena *arena;
} SwDiagram;

/* `open` is as in rules-view.h. Rows wrap to fit the width where they can. */
SwDiagram *sw_diagram_new (const SwGrammarFacts *facts, SwUse instance, const SwIndices *open,
                           double width);
void sw_diagram_free (SwDiagram *diagram);
/* With its top left corner at a point. The shapes point into the diagram, so the scene's view must
 * keep it. */
void sw_diagram_add_to_scene (SwDiagram *diagram, SwScene *scene, SwPoint corner);
/* The use of its innermost part that holds a use, or SW_NONE. */
guint32 sw_diagram_find_shown (const SwDiagram *diagram, guint32 use);

/* For a view's SwViewFuncs, given a shape that some diagram of the grammar has added. They are in
 * highlight.c, status.c and describe.c. */
SwHighlight sw_diagram_highlight_shape (const SwOverlay *overlay, const SwShape *shape);
void sw_diagram_get_status (const SwGrammarFacts *facts, const SwOverlay *overlay,
                            const SwShape *shape, GString *out);
/* Whether all that an instance has to say is that it waits for a call to return. */
gboolean sw_diagram_only_waits (const SwOverlay *overlay, const SwRailItem *root);
void sw_diagram_describe_shape (const SwGrammarFacts *facts, const SwShape *shape, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwDiagram, sw_diagram_free)

/* Finds the boxes that show some expressions of a grammar, in all their uses.
 *
 * A *box* is a use of a rule or a leaf. Any other expression is shown by the outermost boxes in it.
 */
#pragma once

#include "engine/compile/compilation.h"

/* Each function adds to flags, which has one for each expression of the specification. */

/* The smallest expression that holds a place, or else the mentions of the definition that does.
 * With only_first, just the first box of it. FALSE if the place is in no definition. */
gboolean sw_flag_boxes_at (const SwSpec *spec, SwSpan place, gboolean only_first, guint8 *flags);
/* What an action is embedded in, and the patterns that run it. */
void sw_flag_boxes_of_action (const SwSpec *spec, guint32 action, guint8 *flags);

/* Appends the uses of the flagged expressions, in order, as far as some thousands. */
void sw_find_flagged_uses (const SwCompilation *compilation, const guint8 *flags, SwIndices *uses);
/* Appends the boxes that show one use, in order. */
void sw_find_boxes_of_use (const SwUses *uses, SwUse use, SwIndices *boxes);
/* The outermost rule around a leaf that is only a set of keys, since its parts tell nothing of
 * where in the grammar the leaf is. Or else the leaf. */
guint32 sw_find_box_of_leaf (const SwUses *uses, guint32 leaf);

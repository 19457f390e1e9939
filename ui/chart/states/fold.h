/* Chains of states that spell a word, which a chart draws as one edge.
 *
 * A state inside a chain has one onward edge, which reads the next character. It may also have side
 * exits, such as an error action's or, in a keyword, those into a name, if all states of the chain
 * treat every key but their own character alike. All edges of a word run the same actions, but the
 * first and the last may run more. */
#pragma once

#include "ui/chart/states/contents.h"

/* A longer chain is cut at a state that is drawn. */
#define SW_MAX_CHAIN 24

/* onward is by state. This sets it for each state inside a word, to the edge that spells on. Of the
 * contents' states, none takes part that has it set already, and none that is kept is folded. */
void sw_fold_words (const SwChartContents *contents, const guint32 *in_degrees,
                    const guint8 *is_kept, gboolean shows_bookkeeping, guint32 *onward);

/* Whether an action is named in a label's list. */
static inline gboolean
sw_action_is_listed (const SwMachine *machine, guint32 action, gboolean shows_bookkeeping)
{
  return shows_bookkeeping || machine->actions[action].kind == SW_ACTION_USER;
}

/* Whether an edge has every listed action of another, in the same order. */
gboolean sw_edge_has_actions_of (const SwMachine *machine, guint32 edge, guint32 other,
                                 gboolean shows_bookkeeping);

/* The printable character that alone takes this edge, or 0. A letter that does so in both cases
 * comes back in lower case, and sets is_caseless. */
char sw_edge_get_character (const SwMachine *machine, guint32 edge, gboolean *is_caseless);

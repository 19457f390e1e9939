/* Compares the actions of two runs as a search takes them.
 *
 * The machines are transducers whose outputs are actions, and a scanner may give one some keys
 * later than the other machine does. So each node's note is the *delay*: the outputs that one side
 * has given and the other has not yet. After a head, it lists for each the action's identity and
 * the distance of its position from the end of the input.
 *
 * The end of a token is an output too, but needs no match. One that has none means that the next
 * tokens start at other places, which shows only if they have actions. */
#pragma once

#include "engine/diff/diff-private.h"

/* What the low bits of a node's tag say. The others are left alone. */
enum
{
  SW_TAG_IN_STEP, /* the delay has no action */
  SW_TAG_DELAYED,
  SW_TAG_DIFFERENT,
  SW_TAG_DELAY_BITS = 3,
};

typedef struct
{
  const SwDiffQuery *query;
  SwInterner delays;
  SwIndices delay;
} SwDelays;

void sw_delays_init (SwDelays *self, const SwDiffQuery *query);
void sw_delays_clear (SwDelays *self);
/* For SwSearchVisitor.stepped and .extended. */
void sw_delays_step (SwDelays *self, SwSearchNode *after, guint side, const SwStep *step);
void sw_delays_extend (SwDelays *self, SwSearchNode *node);

static inline gboolean
sw_node_has_parted (const SwSearchNode *node)
{
  return (node->tag & SW_TAG_DELAY_BITS) == SW_TAG_DIFFERENT;
}

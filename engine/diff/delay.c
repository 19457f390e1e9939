#include "engine/diff/delay.h"

#include <string.h>

/* An action may see p this far before the first key that can still be read. */
#define SLACK 2

/* In the place of an action's identity. */
#define TOKEN_END SW_NONE
#define FAILURE (SW_NONE - 1)

enum
{
  HEAD_SIDE,          /* the one that is ahead */
  HEAD_STARTS_DIFFER, /* whether the present tokens started at other places */
  HEAD_LENGTH,
};

void
sw_delays_init (SwDelays *self, const SwDiffQuery *query)
{
  *self = (SwDelays){ .query = query };
  sw_interner_add (&self->delays, (const guint32[HEAD_LENGTH]){ 0 }, HEAD_LENGTH);
}

void
sw_delays_clear (SwDelays *self)
{
  sw_interner_clear (&self->delays);
  sw_vector_clear (&self->delay);
}

static void
load_delay (SwDelays *self, const SwSearchNode *node)
{
  guint32 length;
  const guint32 *words = sw_interner_get (&self->delays, node->note, &length);

  self->delay.length = 0;
  sw_indices_append (&self->delay, words, length);
}

static void
store_delay (SwDelays *self, SwSearchNode *node, gboolean differs)
{
  SwIndices *delay = &self->delay;

  node->note = 0;
  node->tag = (node->tag & ~SW_TAG_DELAY_BITS) | (differs ? SW_TAG_DIFFERENT : SW_TAG_IN_STEP);
  if (differs)
    return;
  for (guint32 i = HEAD_LENGTH; i < delay->length; i += 2)
    if (delay->items[i] != TOKEN_END)
      node->tag |= SW_TAG_DELAYED;
  if (delay->length == HEAD_LENGTH)
    delay->items[HEAD_SIDE] = 0;
  node->note = sw_interner_add (&self->delays, delay->items, delay->length);
}

static void
drop_oldest (SwIndices *delay, gboolean is_matched)
{
  guint32 *oldest = delay->items + HEAD_LENGTH;

  if (oldest[0] == TOKEN_END)
    delay->items[HEAD_STARTS_DIFFER] = !is_matched;
  delay->length -= 2;
  memmove (oldest, oldest + 2, (delay->length - HEAD_LENGTH) * sizeof (guint32));
}

/* Matches an output with the oldest of the other side, or else adds it to the delay. FALSE if the
 * other side gave another. */
static gboolean
add_output (SwIndices *delay, guint side, guint32 identity, gint32 distance)
{
  while (delay->length > HEAD_LENGTH && delay->items[HEAD_SIDE] != side)
    {
      guint32 oldest = delay->items[HEAD_LENGTH];
      gint32 oldest_distance = (gint32) delay->items[HEAD_LENGTH + 1];

      if (oldest == identity && oldest_distance == distance)
        {
          drop_oldest (delay, TRUE);
          return identity >= FAILURE || !delay->items[HEAD_STARTS_DIFFER];
        }
      if (oldest != TOKEN_END || (identity == TOKEN_END && distance > oldest_distance))
        return delay->items[HEAD_STARTS_DIFFER] = identity == TOKEN_END;
      drop_oldest (delay, FALSE);
    }
  delay->items[HEAD_SIDE] = side;
  sw_vector_push (delay, identity);
  sw_vector_push (delay, (guint32) distance);
  return TRUE;
}

static gboolean
add_outputs (SwDelays *self, const SwSearchNode *after, guint side, const SwStep *step)
{
  const SwDiffPair *pair = self->query->pair;
  const guint32 *numbers = self->query->identities->numbers[side];
  gint64 length = after->input.length;
  gint64 token_end = SW_NO_OFFSET;

  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    {
      guint32 action = sw_diff_get_action (self->query, side, event);
      gint64 p = event->kind == SW_EVENT_ACTION ? event->from : step->p;

      if (event->kind == SW_EVENT_TOKEN && sw_diff_compares_tokens (pair))
        token_end = event->to - 1;
      if (action != SW_NONE && !sw_diff_is_ignored (self->query, side, action)
          && !add_output (&self->delay, side, numbers[action], (gint32) (length - p)))
        return FALSE;
    }
  if (token_end != SW_NO_OFFSET)
    add_output (&self->delay, side, TOKEN_END, (gint32) (length - token_end));
  return step->next != pair->machines[side]->error
         || add_output (&self->delay, side, FAILURE, (gint32) (length - step->next_p));
}

void
sw_delays_step (SwDelays *self, SwSearchNode *after, guint side, const SwStep *step)
{
  if (sw_node_has_parted (after)
      || (step->n_events == 0 && step->next != self->query->pair->machines[side]->error))
    return;
  load_delay (self, after);
  store_delay (self, after, !add_outputs (self, after, side, step));
}

/* The input has grown by a key. An output that is now too old to be matched is a difference. */
void
sw_delays_extend (SwDelays *self, SwSearchNode *node)
{
  gboolean differs = FALSE;
  SwIndices *delay = &self->delay;
  gint64 reach = (gint64) (node->input.length - node->floor) + SLACK;

  if (node->note == 0)
    return;
  load_delay (self, node);
  for (guint32 i = HEAD_LENGTH + 1; i < delay->length; i += 2)
    delay->items[i]++;
  while (delay->length > HEAD_LENGTH && (gint32) delay->items[HEAD_LENGTH + 1] > reach)
    {
      differs |= delay->items[HEAD_LENGTH] != TOKEN_END;
      drop_oldest (delay, FALSE);
    }
  store_delay (self, node, differs);
}

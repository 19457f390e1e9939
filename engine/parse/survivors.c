#include "engine/parse/survivors.h"

#include "engine/base/bisect.h"

/* SW_NONE if an ascending list does not have the value. */
static guint32
find_place (SwList list, guint32 value)
{
  guint32 place = SW_BISECT (i, list.length, list.items[i] < value);

  return place < list.length && list.items[place] == value ? place : SW_NONE;
}

/* A transition's edges come in the order of the items that they leave. */
static SwPruned
prune (SwSurvivors *self, guint32 number, guint32 after)
{
  SwParseSubsets *subsets = self->subsets;
  const SwParseTransition *transition = &subsets->transitions.items[number];
  SwList targets = sw_parse_subsets_get_list (subsets, after);
  SwPruned pruned = { after, .first_edge = self->edges.length, .n_after = MAX (targets.length, 1) };
  g_auto (SwIndices) sources = { 0 };
  g_auto (SwInterner) seen = { 0 };

  for (guint32 i = transition->first_edge; i < transition->end_edge; i++)
    {
      SwParseEdge edge = subsets->edges.items[i];

      edge.to = transition->target == SW_NONE ? 0 : find_place (targets, edge.to);
      if (edge.to == SW_NONE
          || sw_interner_add (&seen, (const guint32[]){ edge.from, edge.to, edge.move }, 3)
                 < pruned.n_edges)
        continue;
      if (sources.length == 0 || sw_vector_last (&sources) != edge.from)
        sw_vector_push (&sources, edge.from);
      edge.from = sources.length - 1;
      sw_vector_push (&self->edges, edge);
      pruned.n_edges++;
    }
  g_assert (sources.length > 0);
  pruned.before = sw_interner_add (&subsets->lists, sources.items, sources.length);
  pruned.n_before = sources.length;
  return pruned;
}

guint32
sw_survivors_prune (SwSurvivors *self, guint32 transition, guint32 after)
{
  SwPruned pruned;

  while (self->firsts.length <= transition)
    sw_vector_push (&self->firsts, SW_NONE);
  for (guint32 i = self->firsts.items[transition]; i != SW_NONE; i = self->pruned.items[i].next)
    if (self->pruned.items[i].after == after)
      return i;
  pruned = prune (self, transition, after);
  pruned.next = self->firsts.items[transition];
  sw_vector_push (&self->pruned, pruned);
  return self->firsts.items[transition] = self->pruned.length - 1;
}

/* A frame, seen backwards. */
typedef struct
{
  guint32 items; /* those that survive */
  guint32 limit; /* its steps from this position on only looked ahead */
} Frame;

typedef SW_VECTOR (Frame) Frames;

static void
pass_mark (SwSurvivors *self, const SwHistoryMark *mark, Frames *frames)
{
  Frame *frame = &sw_vector_last (frames);

  if (mark->kind == SW_HISTORY_RETURN)
    sw_vector_push (frames, (Frame){ 0 });
  else if (mark->kind == SW_HISTORY_CALL)
    frames->length--;
  else if (mark->kind == SW_HISTORY_END || mark->kind == SW_HISTORY_TOKEN)
    {
      guint32 pruned = mark->ending != SW_NONE ? sw_survivors_prune (self, mark->ending, 0) : 0;

      frame->items = mark->ending != SW_NONE ? self->pruned.items[pruned].before : 0;
      frame->limit = mark->kind == SW_HISTORY_TOKEN ? mark->last : mark->position;
    }
}

guint32 *
sw_survivors_prune_history (SwSurvivors *self, const SwHistory *history)
{
  guint32 *result = g_new (guint32, history->steps.length + 1);
  guint32 position = history->steps.length;
  Frames frames = { 0 };

  sw_vector_push (&frames, (Frame){ 0 });
  for (guint32 i = history->marks.length; i-- > 0;)
    {
      const SwHistoryMark *mark = &history->marks.items[i];
      Frame *frame = &sw_vector_last (&frames);

      while (position > mark->position)
        {
          guint32 transition = history->steps.items[--position];

          result[position] = transition == SW_NONE || position >= frame->limit
                                 ? SW_NONE
                                 : sw_survivors_prune (self, transition, frame->items);
          if (result[position] != SW_NONE)
            frame->items = self->pruned.items[result[position]].before;
        }
      pass_mark (self, mark, &frames);
    }
  g_assert (position == 0 && frames.length == 1);
  sw_vector_clear (&frames);
  return result;
}

void
sw_survivors_clear (SwSurvivors *self)
{
  sw_vector_clear (&self->pruned);
  sw_vector_clear (&self->edges);
  sw_indices_clear (&self->firsts);
}

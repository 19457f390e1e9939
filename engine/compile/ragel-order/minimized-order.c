/* Ragel minimises by partition refinement. It sorts the states into blocks by their attributes,
 * then splits each block by the blocks of its states' targets until none changes. The order of the
 * blocks becomes that of the states. This repeats the refinement for that order alone, since
 * minimize.c finds the equivalent states far sooner. */
#include "engine/compile/ragel-order/minimized-order.h"

#include "engine/base/bisect.h"
#include "engine/base/compare.h"
#include "engine/compile/ragel-order/retrace.h"

#include <stdlib.h>

/* This refinement is quadratic on a long chain. So it stops once it has visited each state this
 * often and the build has also used up its extra visits. */
#define VISITS_PER_STATE 8
#define EXTRA_VISITS 1000000
#define MAX_SPLIT_STATES 20000

typedef struct
{
  SwFsmEdge *edge;
  guint32 source;
  guint32 attach_time;
} InEdge;

/* A block of the partition: a range of Refiner.states. */
typedef struct
{
  guint32 first;
  guint32 end;
  gboolean is_waiting;
} Block;

typedef struct
{
  const SwFsm *fsm;
  SwIndices states;
  guint32 *block_of;
  SW_VECTOR (Block) blocks;
  SwIndices waiting; /* the blocks that may need splitting */
  SW_VECTOR (InEdge) in_edges;
} Refiner;

/* Priorities are ordered by where they are written, the implicit ones first, and only then by their
 * ordinals. */
static int
compare_priority_names (const SwAttrTable *table, guint32 a, guint32 b)
{
  int order = SW_COMPARE (sw_priority_is_implicit (table->ranks, b),
                          sw_priority_is_implicit (table->ranks, a));

  return order != 0 ? order : SW_COMPARE (a, b);
}

/* The shorter list first. */
static int
compare_attr (const SwAttrTable *table, guint32 a, guint32 b, SwAttr attr)
{
  SwList x = sw_attrs_get_list (table, a, attr);
  SwList y = sw_attrs_get_list (table, b, attr);
  int order = SW_COMPARE (x.length, y.length);
  gboolean is_priority = attr == SW_ATTR_PRIORITIES || attr == SW_ATTR_LEAVING_PRIORITIES;

  for (guint32 i = 0; i < x.length && order == 0 && x.items != y.items; i++)
    {
      if (is_priority && i % SW_PRIORITY_WIDTH == 0)
        order = compare_priority_names (table, x.items[i + 1], y.items[i + 1]);
      order = order != 0 ? order : SW_COMPARE (x.items[i], y.items[i]);
    }
  return order;
}

/* Here and for edges: at the first key where two states differ, the one with nothing comes first.
 */
static int
compare_guards (const SwAttrTable *table, guint32 a, guint32 b)
{
  SwList x = sw_attrs_get_list (table, a, SW_ATTR_GUARDS);
  SwList y = sw_attrs_get_list (table, b, SW_ATTR_GUARDS);

  for (guint32 i = 0; i < MIN (x.length, y.length); i += SW_GUARD_WIDTH)
    {
      int order = SW_COMPARE (y.items[i], x.items[i]);

      order = order != 0 ? order : SW_COMPARE (x.items[i + 2], y.items[i + 2]);
      order = order != 0 ? order : SW_COMPARE (x.items[i + 1], y.items[i + 1]);
      if (order != 0)
        return order;
    }
  return SW_COMPARE (x.length, y.length);
}

static int
compare_edges (const SwFsm *fsm, SwFsmState a, SwFsmState b)
{
  const SwFsmEdge *x = sw_fsm_get_edges (fsm, a);
  const SwFsmEdge *y = sw_fsm_get_edges (fsm, b);
  guint32 i = 0;
  guint32 j = 0;

  for (SwKey from = G_MININT64; i < a.n_edges && j < b.n_edges;)
    {
      SwKey high = MIN (x[i].high, y[j].high);
      int order = SW_COMPARE (MAX (y[j].low, from), MAX (x[i].low, from));

      for (SwAttr attr = SW_ATTR_TOKENS + 1; attr-- > 0 && order == 0 && x[i].attrs != y[j].attrs;)
        order = compare_attr (fsm->table, x[i].attrs, y[j].attrs, attr);
      if (order != 0)
        return order;
      i += x[i].high == high;
      j += y[j].high == high;
      from = high + (high < G_MAXINT64);
    }
  return SW_COMPARE (a.n_edges - i, b.n_edges - j);
}

static int
compare_states (gconstpointer first, gconstpointer second, gpointer data)
{
  static const SwAttr compared[] = {
    SW_ATTR_EPSILONS,        SW_ATTR_LEAVING_PRIORITIES, SW_ATTR_TO,     SW_ATTR_FROM,
    SW_ATTR_LEAVING_ACTIONS, SW_ATTR_LEAVING_CONDITIONS, SW_ATTR_ERRORS, SW_ATTR_EOF,
  };
  const SwFsm *fsm = ((const Refiner *) data)->fsm;
  SwFsmState a = fsm->states.items[*(const guint32 *) first];
  SwFsmState b = fsm->states.items[*(const guint32 *) second];
  int order = SW_COMPARE (b.flags, a.flags);

  for (guint i = 0; i < G_N_ELEMENTS (compared) && order == 0 && a.attrs != b.attrs; i++)
    order = compare_attr (fsm->table, a.attrs, b.attrs, compared[i]);
  if (order == 0 && a.attrs != b.attrs)
    order = compare_guards (fsm->table, sw_attrs_get_signature (fsm->table, a.attrs),
                            sw_attrs_get_signature (fsm->table, b.attrs));
  return order != 0 ? order : compare_edges (fsm, a, b);
}

static int
compare_targets (gconstpointer first, gconstpointer second, gpointer data)
{
  const Refiner *refiner = data;
  const SwFsm *fsm = refiner->fsm;
  SwFsmState a = fsm->states.items[*(const guint32 *) first];
  SwFsmState b = fsm->states.items[*(const guint32 *) second];
  const SwFsmEdge *x = sw_fsm_get_edges (fsm, a);
  const SwFsmEdge *y = sw_fsm_get_edges (fsm, b);

  for (guint32 i = 0, j = 0; i < a.n_edges && j < b.n_edges;)
    {
      SwKey high = MIN (x[i].high, y[j].high);
      int order = SW_COMPARE (x[i].target != SW_NONE ? refiner->block_of[x[i].target] + 1 : 0,
                              y[j].target != SW_NONE ? refiner->block_of[y[j].target] + 1 : 0);

      if (order != 0)
        return order;
      i += x[i].high == high;
      j += y[j].high == high;
    }
  return 0;
}

static void
split (Refiner *refiner, guint32 number, GCompareDataFunc compare)
{
  Block whole = refiner->blocks.items[number];
  guint32 *states = refiner->states.items;
  guint32 first_new = refiner->blocks.length;

  g_qsort_with_data (states + whole.first, (int) (whole.end - whole.first), sizeof (guint32),
                     compare, refiner);
  for (guint32 i = whole.first + 1; i < whole.end; i++)
    if (compare (&states[i - 1], &states[i], refiner) != 0)
      {
        refiner->blocks.items[number].end = i;
        number = refiner->blocks.length;
        sw_vector_push (&refiner->blocks, (Block){ i, whole.end, FALSE });
      }
  for (number = first_new; number < refiner->blocks.length; number++)
    for (guint32 i = refiner->blocks.items[number].first; i < refiner->blocks.items[number].end;
         i++)
      refiner->block_of[states[i]] = number;
}

static void
enqueue (Refiner *refiner, guint32 number)
{
  Block *block = &refiner->blocks.items[number];

  if (!block->is_waiting && block->end - block->first > 1)
    sw_vector_push (&refiner->waiting, number);
  block->is_waiting = TRUE;
}

/* By target, and then from the latest to the earliest. */
static int
compare_in_edges (const void *first, const void *second)
{
  const InEdge *a = first;
  const InEdge *b = second;
  int order = SW_COMPARE (a->edge->target, b->edge->target);

  order = order != 0 ? order : SW_COMPARE (b->attach_time, a->attach_time);
  return order != 0 ? order : SW_COMPARE (b->edge, a->edge);
}

static void
list_in_edges (Refiner *refiner)
{
  const SwFsm *fsm = refiner->fsm;

  for (guint32 i = 0; i < fsm->states.length; i++)
    {
      SwFsmState state = fsm->states.items[i];

      SW_FOREACH_EDGE (edge, fsm, state)
        sw_vector_push (
            &refiner->in_edges,
            (InEdge){ edge, i, sw_fsm_edge_get_attach_time (fsm->context, state, edge) });
    }
  if (refiner->in_edges.length > 1)
    qsort (refiner->in_edges.items, refiner->in_edges.length, sizeof (InEdge), compare_in_edges);
}

/* The index of the first edge into a state, or into a later one. */
static guint32
find_first_in_edge (const Refiner *refiner, guint32 state)
{
  return SW_BISECT (i, refiner->in_edges.length, refiner->in_edges.items[i].edge->target < state);
}

static void
enqueue_predecessors (Refiner *refiner, guint32 number)
{
  for (guint32 i = refiner->blocks.items[number].first; i < refiner->blocks.items[number].end; i++)
    for (guint32 in = find_first_in_edge (refiner, refiner->states.items[i]),
                 end = find_first_in_edge (refiner, refiner->states.items[i] + 1);
         in < end; in++)
      enqueue (refiner, refiner->block_of[refiner->in_edges.items[in].source]);
}

/* The edges into a state that is merged into another are attached to that one now. */
static void
reattach_in_edges (Refiner *refiner, guint32 state)
{
  SwBuildContext *context = refiner->fsm->context;

  for (guint32 in = find_first_in_edge (refiner, state),
               end = find_first_in_edge (refiner, state + 1);
       in < end; in++)
    sw_fsm_edge_set_attach_time (context, refiner->in_edges.items[in].edge, context->order.clock++);
}

static void
refine (Refiner *refiner)
{
  SwBuildContext *context = refiner->fsm->context;
  gint64 visits = (gint64) refiner->states.length * VISITS_PER_STATE;

  for (guint32 i = 0; i < refiner->blocks.length; i++)
    enqueue (refiner, i);
  if (refiner->waiting.length > 0)
    list_in_edges (refiner);
  for (guint32 next = 0; next < refiner->waiting.length
                         && (visits > 0 || context->order.n_extra_visits < EXTRA_VISITS);
       next++)
    {
      guint32 number = refiner->waiting.items[next];
      guint32 first_new = refiner->blocks.length;
      Block *block = &refiner->blocks.items[number];

      block->is_waiting = FALSE;
      context->order.n_extra_visits += visits > 0 ? 0 : block->end - block->first;
      visits -= block->end - block->first;
      split (refiner, number, compare_targets);
      if (refiner->blocks.length > first_new)
        enqueue_predecessors (refiner, number);
      for (guint32 i = first_new; i < refiner->blocks.length; i++)
        enqueue_predecessors (refiner, i);
    }
}

void
sw_fsm_assign_minimized_order (SwFsm *fsm)
{
  g_autofree guint32 *block_of = g_new0 (guint32, fsm->states.length);
  Refiner refiner = { .fsm = fsm, .block_of = block_of };

  fsm->context->order.plain_size_tracked +=
      fsm->features == 0 ? fsm->states.length + fsm->edges.length : 0;
  sw_fsm_list_by_position (fsm, &refiner.states);
  sw_vector_push (&refiner.blocks, (Block){ 0, fsm->states.length, FALSE });
  split (&refiner, 0, compare_states);
  if (fsm->states.length <= MAX_SPLIT_STATES)
    refine (&refiner);
  fsm->n_positions = 0;
  for (const Block *block = refiner.blocks.items; block <= &sw_vector_last (&refiner.blocks);
       block++)
    for (guint32 i = block->first; i < block->end; i++)
      {
        fsm->states.items[refiner.states.items[i]].position = fsm->n_positions++;
        if (i > block->first && fsm->context->order.records_attach_times && sw_fsm_is_tracked (fsm))
          reattach_in_edges (&refiner, refiner.states.items[i]);
      }
  g_free (refiner.in_edges.items);
  g_free (refiner.states.items);
  g_free (refiner.blocks.items);
  g_free (refiner.waiting.items);
}

void
sw_fsm_choose_representatives (SwFsm *fsm, const guint32 *classes, guint32 n_classes)
{
  g_autofree SwFsmState **firsts = g_new0 (SwFsmState *, n_classes);

  for (guint32 i = 0; i < fsm->states.length; i++)
    {
      SwFsmState *first = firsts[classes[i]];
      SwFsmState state = fsm->states.items[i];

      if (first == NULL)
        firsts[classes[i]] = &fsm->states.items[i];
      else if (state.position < first->position)
        {
          fsm->states.items[i] = *first;
          *first = state;
        }
    }
}

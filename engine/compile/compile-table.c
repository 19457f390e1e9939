#include "engine/compile/compile-table.h"

#include "engine/base/compare.h"
#include "engine/base/interner.h"
#include "engine/compile/fsm/range-merge.h"
#include "engine/machine/draft.h"

#include <string.h>

/* A condition such as \w has hundreds of ranges. States with more than this share them. */
#define MAX_UNSHARED_RANGES 32

/* States have the same shape if they have the same conditions, and the same rows share an edge.
 * They can then share one array of transitions. */
typedef struct
{
  guint32 model; /* the first such state */
  /* A range of Builder.row_orders: the place among the state's rows of each that takes a key, by
   * lowest key. SW_NONE stands for skipping. */
  guint32 start;
  guint32 end;
} Shape;

typedef struct
{
  const SwTable *table;
  const SwBuildOptions *options;
  gboolean reject_unmatched;
  SwDraft *draft;
  SwMachine *machine;
  SwAction *actions;
  guint32 *action_lists; /* by callback */
  guint32 *origin_lists; /* by row; 0 until the row is known to take a key */
  /* A stack of lists, each sorted by key. A target is the row that takes the keys, or SW_NONE if
   * they are skipped. */
  SwFsmEdges ranges;
  SwRangeMerge merge;
  SwIndices live_rows;
  SwInterner shape_numbers;
  SW_VECTOR (Shape) shapes;
  SwIndices row_orders;
  SW_VECTOR (SwDraftTransition) transitions;
} Builder;

static SwFsmEdge
keep_first (const SwFsmEdge **ranges, G_GNUC_UNUSED guint32 n_ranges, G_GNUC_UNUSED gpointer data)
{
  return *ranges[0];
}

/* Replaces the two lists on top of the stack with one, in which the first wins where they meet. */
static void
merge_top (Builder *builder, guint32 first, guint32 second)
{
  SwFsmEdges *stack = &builder->ranges;
  const SwFsmEdges *result = &builder->merge.result;

  sw_range_merge_add (&builder->merge, stack->items + first, second - first);
  sw_range_merge_add (&builder->merge, stack->items + second, stack->length - second);
  sw_range_merge_run (&builder->merge, keep_first, NULL);
  stack->length = first;
  if (result->length > 0)
    sw_vector_insert (stack, first, result->items, result->length);
}

/* Pushes the list of the keys that each row wins. Halving, as in a merge sort, keeps a state of
 * many rows from being quadratic. */
static void
push_ranges (Builder *builder, const guint32 *rows, guint32 n_rows)
{
  guint32 first = builder->ranges.length;
  guint32 second;

  if (n_rows == 1)
    {
      const SwTableRow *row = &builder->table->rows[rows[0]];

      for (guint32 i = 0; i < row->n_ranges; i++)
        sw_vector_push (&builder->ranges,
                        (SwFsmEdge){ row->ranges[i].low, row->ranges[i].high, *rows, 0 });
    }
  if (n_rows <= 1)
    return;
  push_ranges (builder, rows, n_rows / 2);
  second = builder->ranges.length;
  push_ranges (builder, rows + n_rows / 2, n_rows - n_rows / 2);
  merge_top (builder, first, second);
}

static int
compare_by_edge (gconstpointer a, gconstpointer b, gpointer table)
{
  const SwTableRow *first = &((const SwTable *) table)->rows[*(const guint32 *) a];
  const SwTableRow *second = &((const SwTable *) table)->rows[*(const guint32 *) b];

  if (first->dst != second->dst)
    return first->dst < second->dst ? -1 : 1;
  if (first->callback != second->callback)
    return first->callback < second->callback ? -1 : 1;
  return SW_COMPARE (first, second);
}

/* Gives each row that wins a key the list of all rows on its edge. The draft could unite them one
 * by one, but not in linear time. */
static void
list_origins (Builder *builder)
{
  const SwTableRow *rows = builder->table->rows;
  SwIndices *live = &builder->live_rows;
  gboolean stay_apart = builder->options->origins == SW_ORIGINS_APART;

  live->length = 0;
  for (guint32 i = 0; i < builder->ranges.length; i++)
    {
      guint32 row = builder->ranges.items[i].target;

      if (row == SW_NONE || builder->origin_lists[row] != 0)
        continue;
      sw_vector_push (live, row);
      builder->origin_lists[row] = SW_NONE;
    }
  if (live->length > 1)
    qsort_r (live->items, live->length, sizeof (guint32), compare_by_edge,
             (gpointer) builder->table);
  for (guint32 start = 0, end = 1; start < live->length; start = end++)
    {
      const SwTableRow *row = &rows[live->items[start]];
      guint32 list;

      while (end < live->length && !stay_apart && rows[live->items[end]].dst == row->dst
             && rows[live->items[end]].callback == row->callback)
        end++;
      list = sw_draft_add_list (builder->draft, live->items + start, end - start);
      for (guint32 i = start; i < end; i++)
        builder->origin_lists[live->items[i]] = list;
    }
}

/* The state's shape, of which it is the model if that is new. NULL if sharing would not pay. */
static Shape *
find_shape (Builder *builder, guint32 state, const guint32 *rows, guint32 n_rows)
{
  g_auto (SwInterner) edges = { 0 };
  g_auto (SwIndices) words = { 0 };
  gsize n_ranges = 0;
  guint32 number;

  for (guint32 i = 0; i < n_rows; i++)
    n_ranges += builder->table->rows[rows[i]].n_ranges;
  if (n_ranges <= n_rows + MAX_UNSHARED_RANGES)
    return NULL;
  for (guint32 i = 0; i < n_rows; i++)
    {
      const SwTableRow *row = &builder->table->rows[rows[i]];
      guint64 address = (guintptr) row->ranges;

      sw_vector_push (&words, (guint32) address);
      sw_vector_push (&words, (guint32) (address >> 32));
      sw_vector_push (&words, sw_interner_add (&edges, (guint32[]){ row->dst, row->callback }, 2));
    }
  number = sw_interner_add (&builder->shape_numbers, words.items, words.length);
  if (number == builder->shapes.length)
    sw_vector_push (&builder->shapes, (Shape){ .model = state });
  return &builder->shapes.items[number];
}

static void
note_row_order (Builder *builder, Shape *shape, guint32 n_rows)
{
  g_autofree gboolean *is_seen = g_new0 (gboolean, n_rows + 1);

  shape->start = builder->row_orders.length;
  for (guint32 i = 0; i < builder->ranges.length; i++)
    {
      guint32 row = builder->ranges.items[i].target;
      guint32 place = row != SW_NONE ? builder->table->rows[row].place : SW_NONE;

      if (!is_seen[MIN (place, n_rows)])
        sw_vector_push (&builder->row_orders, place);
      is_seen[MIN (place, n_rows)] = TRUE;
    }
  shape->end = builder->row_orders.length;
}

/* One made-up key for each row gives the state its edges, in the model's order. */
static void
push_placeholders (Builder *builder, const Shape *shape, const guint32 *rows)
{
  for (guint32 i = shape->start; i < shape->end; i++)
    {
      guint32 place = builder->row_orders.items[i];

      sw_vector_push (&builder->ranges,
                      (SwFsmEdge){ i, i, place != SW_NONE ? rows[place] : SW_NONE, 0 });
    }
}

static SwDraftTransition
make_transition (Builder *builder, guint32 state, const SwFsmEdge *range)
{
  SwDraftTransition transition = { range->low, range->high, SW_NONE, .target = state };
  const SwTableRow *row;

  transition.is_skip = range->target == SW_NONE;
  if (transition.is_skip)
    return transition;
  row = &builder->table->rows[range->target];
  transition.target = row->dst;
  transition.origins = builder->origin_lists[range->target];
  if (row->callback != SW_NONE)
    {
      transition.actions = builder->action_lists[row->callback];
      builder->actions[row->callback].is_used = TRUE;
    }
  return transition;
}

static void
add_state (Builder *builder, guint32 number)
{
  SwState state = { .eof_target = SW_NONE, .name = builder->table->states[number].name };
  guint32 n_rows;
  const guint32 *rows = sw_table_get_rows (builder->table, number, &n_rows);
  Shape *shape = find_shape (builder, number, rows, n_rows);
  gboolean has_model = shape != NULL && shape->model != number;

  builder->ranges.length = builder->transitions.length = 0;
  if (has_model)
    push_placeholders (builder, shape, rows);
  else
    {
      push_ranges (builder, rows, n_rows);
      if (number != builder->machine->error && !builder->reject_unmatched)
        {
          /* A last range with no row takes the keys that the others leave. */
          sw_vector_push (&builder->ranges,
                          (SwFsmEdge){ 0, builder->machine->alphabet.max, SW_NONE, 0 });
          merge_top (builder, 0, builder->ranges.length - 1);
        }
      if (shape != NULL)
        note_row_order (builder, shape, n_rows);
    }
  list_origins (builder);
  for (guint32 i = 0; i < builder->ranges.length; i++)
    sw_vector_push (&builder->transitions,
                    make_transition (builder, number, &builder->ranges.items[i]));
  sw_draft_add_state (builder->draft, &state, builder->transitions.items,
                      builder->transitions.length);
  if (has_model)
    sw_draft_share_transitions (builder->draft, shape->model);
}

static void
describe_machine (SwMachine *machine, const SwTable *table)
{
  g_autofree char *name = g_path_get_basename (table->source->location);
  const char *dot = strrchr (name, '.');
  SwKey max = table->n_events > 0 ? table->n_events - 1 : SW_LAST_CODE_POINT;

  machine->name =
      sw_arena_strndup (machine->arena, name, dot ? (gsize) (dot - name) : strlen (name));
  machine->reads = table->n_events > 0 ? SW_READS_EVENTS : SW_READS_CHARACTERS;
  machine->has = (SwFeatures){ .state_names = TRUE, .unmatched_rule = TRUE };
  machine->alphabet = (SwAlphabet){ "unsigned int", 0, max, 4, FALSE };
  machine->start = table->start;
  machine->error = 0;
  machine->first_final = table->first_final;
}

static void
add_names (Builder *builder)
{
  const SwTable *table = builder->table;
  SwMachine *machine = builder->machine;
  SwKeyName *events = sw_arena_new0 (machine->arena, SwKeyName, table->n_events);
  SwOrigin *origins = sw_arena_new0 (machine->arena, SwOrigin, table->n_rows);
  const char **conditions = sw_arena_new0 (machine->arena, const char *, table->n_rows);

  builder->actions = sw_arena_new0 (machine->arena, SwAction, table->n_callbacks);
  for (guint32 i = 0; i < table->n_callbacks; i++)
    {
      builder->actions[i].name = table->callbacks[i].name;
      builder->actions[i].span = table->callbacks[i].span;
      builder->action_lists[i] = sw_draft_add_list (builder->draft, &i, 1);
    }
  for (guint32 i = 0; i < table->n_events; i++)
    events[i] = (SwKeyName){ table->events[i].name, i, FALSE };
  for (guint32 i = 0; i < table->n_rows; i++)
    origins[i] = (SwOrigin){ table->rows[i].condition_span, table->rows[i].span, SW_NONE, i };
  for (guint32 i = 0; i < table->n_rows; i++)
    conditions[i] = table->rows[i].condition;
  machine->row_conditions = conditions;
  machine->actions = builder->actions;
  machine->n_actions = table->n_callbacks;
  machine->key_names = events;
  machine->n_key_names = table->n_events;
  machine->origins = origins;
  machine->n_origins = table->n_rows;
}

static gboolean
add_states (Builder *builder, GPtrArray *diagnostics)
{
  const SwBuildOptions *options = builder->options;

  for (guint32 i = 0; i < builder->table->n_states; i++)
    {
      SwSpan span = builder->table->states[i].span;

      add_state (builder, i);
      if (g_cancellable_is_cancelled (options->cancellable))
        {
          sw_diagnostics_add_cancelled (diagnostics, span);
          return FALSE;
        }
      if (sw_arena_get_size (builder->machine->arena)
          > sw_limits_get (options->limits, SW_LIMIT_MEMORY))
        {
          sw_diagnostics_add_limit (diagnostics, span, options->limits, SW_LIMIT_MEMORY);
          return FALSE;
        }
    }
  return TRUE;
}

SwMachine *
sw_build_table (const SwTable *table, const SwBuildOptions *options, gboolean reject_unmatched,
                GPtrArray *diagnostics)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  g_autoptr (SwDraft) draft =
      sw_draft_new (sources, table->arena, options->origins == SW_ORIGINS_APART);
  g_autofree guint32 *action_lists = g_new0 (guint32, table->n_callbacks);
  g_autofree guint32 *origin_lists = g_new0 (guint32, table->n_rows);
  Builder builder = {
    .table = table,
    .options = options,
    .reject_unmatched = reject_unmatched,
    .draft = draft,
    .machine = sw_draft_get_machine (draft),
    .action_lists = action_lists,
    .origin_lists = origin_lists,
  };
  gboolean is_built;

  g_ptr_array_add (sources, sw_source_ref (table->source));
  describe_machine (builder.machine, table);
  add_names (&builder);
  is_built = add_states (&builder, diagnostics);
  sw_vector_clear (&builder.ranges);
  sw_range_merge_clear (&builder.merge);
  sw_vector_clear (&builder.live_rows);
  sw_interner_clear (&builder.shape_numbers);
  sw_vector_clear (&builder.shapes);
  sw_vector_clear (&builder.row_orders);
  sw_vector_clear (&builder.transitions);
  return is_built ? sw_draft_finish (g_steal_pointer (&draft)) : NULL;
}

#include "engine/compile/table-machine.h"

#include "engine/base/compare.h"
#include "engine/base/interner.h"
#include "engine/machine/draft.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A condition such as \w has hundreds of ranges. States with more than this share them. */
#define MAX_UNSHARED_RANGES 32

/* Keys that one row takes, or with no row, that are skipped. */
typedef struct
{
  SwKey low;
  SwKey high;
  guint32 row;
} Claim;

typedef SW_VECTOR (Claim) Claims;

/* States have the same shape if they have the same conditions, and the same rows share an edge. */
typedef struct
{
  guint32 model; /* the first such state */
  guint32
      start;   /* the stretch of Builder.outlines that lists the places, among the state's rows, */
  guint32 end; /* of those that take a key, by lowest key; SW_NONE stands for skipping */
} Shape;

typedef struct
{
  const SwTable *table;
  const SwCompileOptions *options;
  SwDraft *draft;
  SwMachine *machine;
  SwAction *actions;
  guint32 *action_lists; /* by callback */
  guint32 *origin_lists; /* by row; 0 until the row is known to take a key */
  Claims claims;         /* a stack of lists, each sorted by key */
  SwIndices live_rows;
  SwInterner shape_numbers;
  SW_VECTOR (Shape) shapes;
  SwIndices outlines;
  SW_VECTOR (SwDraftTransition) transitions;
} Builder;

/* Replaces the two lists on top of the stack with one, in which the first wins where they meet. */
static void
overlay (Claims *claims, guint32 first, guint32 second)
{
  guint32 end = claims->length;
  Claim *a;
  Claim *b;
  Claim *out;

  sw_vector_reserve (claims, end + 2 * (gsize) (end - first));
  a = claims->items + first;
  b = claims->items + second;
  out = claims->items + end;
  for (SwKey next = 0; a < claims->items + second || b < claims->items + end;)
    {
      gboolean has_a = a < claims->items + second;
      gboolean has_b = b < claims->items + end;

      if (has_b && b->high < next)
        {
          b++;
          continue;
        }
      if (!has_b || (has_a && a->low <= MAX (b->low, next)))
        *out = *a++;
      else
        *out = (Claim){ MAX (b->low, next), has_a ? MIN (b->high, a->low - 1) : b->high, b->row };
      next = out++->high + 1;
    }
  claims->length = first + (guint32) (out - (claims->items + end));
  memmove (claims->items + first, claims->items + end, (claims->length - first) * sizeof (Claim));
}

/* Pushes the list of what each row wins. Halving keeps a state of many rows from being quadratic.
 */
static void
push_claims (Builder *builder, const guint32 *rows, guint32 n_rows)
{
  guint32 first = builder->claims.length;
  guint32 second;

  if (n_rows == 1)
    {
      const SwTableRow *row = &builder->table->rows[rows[0]];

      for (guint32 i = 0; i < row->n_ranges; i++)
        sw_vector_push (&builder->claims,
                        (Claim){ row->ranges[i].low, row->ranges[i].high, *rows });
    }
  if (n_rows <= 1)
    return;
  push_claims (builder, rows, n_rows / 2);
  second = builder->claims.length;
  push_claims (builder, rows + n_rows / 2, n_rows - n_rows / 2);
  overlay (&builder->claims, first, second);
}

static gboolean
share_edge (const SwTableRow *a, const SwTableRow *b)
{
  return a->dst == b->dst && a->callback == b->callback;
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
  for (guint32 i = 0; i < builder->claims.length; i++)
    {
      guint32 row = builder->claims.items[i].row;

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
      guint32 list;

      while (end < live->length && !stay_apart
             && share_edge (&rows[live->items[start]], &rows[live->items[end]]))
        end++;
      list = sw_draft_add_list (builder->draft, live->items + start, end - start);
      for (guint32 i = start; i < end; i++)
        builder->origin_lists[live->items[i]] = list;
    }
}

/* Adds a claim for each gap between the claims. */
static void
claim_skips (Builder *builder)
{
  Claims *claims = &builder->claims;
  guint32 n_taken = claims->length;
  SwKey next = 0;

  for (guint32 i = 0; i < n_taken; i++)
    {
      Claim claim = claims->items[i];

      if (next < claim.low)
        sw_vector_push (claims, (Claim){ next, claim.low - 1, SW_NONE });
      sw_vector_push (claims, claim);
      next = claim.high + 1;
    }
  if (next <= builder->machine->alphabet.max)
    sw_vector_push (claims, (Claim){ next, builder->machine->alphabet.max, SW_NONE });
  claims->length -= n_taken;
  memmove (claims->items, claims->items + n_taken, claims->length * sizeof (Claim));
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
note_outline (Builder *builder, Shape *shape, guint32 n_rows)
{
  g_autofree gboolean *is_seen = g_new0 (gboolean, n_rows + 1);

  shape->start = builder->outlines.length;
  for (guint32 i = 0; i < builder->claims.length; i++)
    {
      guint32 row = builder->claims.items[i].row;
      guint32 place = row != SW_NONE ? builder->table->rows[row].place : SW_NONE;

      if (!is_seen[MIN (place, n_rows)])
        sw_vector_push (&builder->outlines, place);
      is_seen[MIN (place, n_rows)] = TRUE;
    }
  shape->end = builder->outlines.length;
}

/* One made-up key for each row gives the state its edges, in the model's order. */
static void
claim_outline (Builder *builder, const Shape *shape, const guint32 *rows)
{
  for (guint32 i = shape->start; i < shape->end; i++)
    {
      guint32 place = builder->outlines.items[i];

      sw_vector_push (&builder->claims, (Claim){ i, i, place != SW_NONE ? rows[place] : SW_NONE });
    }
}

static SwDraftTransition
make_transition (Builder *builder, guint32 state, const Claim *claim)
{
  SwDraftTransition transition = { claim->low, claim->high, SW_NONE, .target = state };
  const SwTableRow *row;

  transition.is_skip = claim->row == SW_NONE;
  if (transition.is_skip)
    return transition;
  row = &builder->table->rows[claim->row];
  transition.target = row->dst;
  transition.origins = builder->origin_lists[claim->row];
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

  builder->claims.length = builder->transitions.length = 0;
  if (has_model)
    claim_outline (builder, shape, rows);
  else
    {
      push_claims (builder, rows, n_rows);
      if (number != builder->machine->error && !builder->options->reject_unmatched)
        claim_skips (builder);
      if (shape != NULL)
        note_outline (builder, shape, n_rows);
    }
  list_origins (builder);
  for (guint32 i = 0; i < builder->claims.length; i++)
    sw_vector_push (&builder->transitions,
                    make_transition (builder, number, &builder->claims.items[i]));
  sw_draft_add_state (builder->draft, &state, builder->transitions.items,
                      builder->transitions.length);
  if (has_model)
    sw_draft_share_transitions (builder->draft, shape->model);
}

static void
describe_machine (SwMachine *machine, const SwTable *table)
{
  g_autofree char *name = g_path_get_basename (table->source->path);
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
      builder->actions[i].name = sw_arena_strdup (machine->arena, table->callbacks[i].name);
      builder->actions[i].span = table->callbacks[i].span;
      builder->action_lists[i] = sw_draft_add_list (builder->draft, &i, 1);
    }
  for (guint32 i = 0; i < table->n_events; i++)
    events[i] = (SwKeyName){ sw_arena_strdup (machine->arena, table->events[i].name), i, FALSE };
  for (guint32 i = 0; i < table->n_rows; i++)
    origins[i] = (SwOrigin){ table->rows[i].condition_span, table->rows[i].span, SW_NONE, i };
  for (guint32 i = 0; i < table->n_rows; i++)
    conditions[i] = sw_arena_strdup (machine->arena, table->rows[i].condition);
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
  const SwCompileOptions *options = builder->options;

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
sw_build_table (const SwTable *table, const SwCompileOptions *options, GPtrArray *diagnostics)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  g_autoptr (SwDraft) draft = sw_draft_new (sources, options->origins == SW_ORIGINS_APART);
  g_autofree guint32 *action_lists = g_new0 (guint32, table->n_callbacks);
  g_autofree guint32 *origin_lists = g_new0 (guint32, table->n_rows);
  Builder builder = {
    .table = table,
    .options = options,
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
  sw_vector_clear (&builder.claims);
  sw_vector_clear (&builder.live_rows);
  sw_interner_clear (&builder.shape_numbers);
  sw_vector_clear (&builder.shapes);
  sw_vector_clear (&builder.outlines);
  sw_vector_clear (&builder.transitions);
  return is_built ? sw_draft_finish (g_steal_pointer (&draft)) : NULL;
}

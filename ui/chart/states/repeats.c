/* Finds repeats: chains of like states, as in graph{1,255} or (xdigit{2} ':'){5}.
 *
 * Every round reads the same keys and runs the same actions, though the first edge may run more.
 * The states between rounds have the same exits, or none until some round and the same from there
 * on. Those within a round have none. All of them fail in the same way.
 *
 * A sequence, such as '1' digit, is a single short round. */
#include "engine/base/columns.h"
#include "engine/base/interner.h"
#include "ui/chart/states/fold.h"
#include "ui/chart/states/summary-private.h"

#define MAX_PERIOD 8
#define MIN_EDGES 3
/* Fewer characters are better read as a word. */
#define MIN_CHARACTERS 12
#define MAX_SEQUENCE 4
#define MAX_SEQUENCE_COLUMNS 26
/* The number of the empty list. */
#define NOTHING 0

typedef struct
{
  const SwChartSummary *summary;
  const SwMachine *machine;
  const SwStateRows *rows;
  const guint32 *in_degrees;
  const guint8 *is_kept;
  const guint32 *onward;
  guint32 *keys;    /* by edge: the number of its keys, plus one, once that is known */
  SwInterner lists; /* of keys, and of exits */
  SwIndices words;
} Finder;

typedef struct
{
  SwIndices edges;
  guint period;
  guint min_rounds;
} Repeat;

/* What a state has besides its onward edge, as numbers of lists. */
typedef struct
{
  guint32 exits;
  guint32 failure;
} Rest;

static guint32
number_keys (Finder *self, guint32 index)
{
  const SwEdge *edge = &self->machine->edges[index];
  const SwState *state = &self->machine->states[edge->source];
  g_auto (SwIndices) words = { 0 };

  if (self->keys[index] != 0)
    return self->keys[index];
  for (const SwTransition *at = state->transitions + edge->first_transition;
       at < state->transitions + edge->end_transition; at++)
    if (sw_state_get_edge (state, at) == index)
      sw_indices_append (&words,
                         (guint32[]){ (guint32) at->low, (guint32) ((guint64) at->low >> 32),
                                      (guint32) at->high, (guint32) ((guint64) at->high >> 32),
                                      at->conditions, at->outcome },
                         6);
  return self->keys[index] = 1 + sw_interner_add (&self->lists, words.items, words.length);
}

static Rest
get_rest (Finder *self, guint32 state, guint32 onward)
{
  Rest rest = { NOTHING, NOTHING };

  self->words.length = 0;
  /* In a scanner, a token's action says all that a double circle would. */
  if (sw_machine_is_final (self->machine, state)
      && self->machine->states[state].eof_target == SW_NONE)
    sw_vector_push (&self->words, SW_NONE);
  for (guint32 i = self->rows->first[state]; i < self->rows->end[state]; i++)
    {
      const SwChartRow *row = &self->rows->rows.items[i];
      guint32 words[] = { row->kind, row->target, sw_chart_row_get_actions (self->machine, row),
                          row->has_eof,
                          row->n_edges > 0 && !row->is_fallback ? number_keys (self, *row->edges)
                                                                : 0 };

      if (row->is_fallback)
        rest.failure = sw_interner_add (&self->lists, words, G_N_ELEMENTS (words));
      else if (row->n_edges == 0 || *row->edges != onward)
        sw_vector_push (&self->words, sw_interner_add (&self->lists, words, G_N_ELEMENTS (words)));
    }
  sw_indices_make_set (&self->words);
  if (self->words.length > 0)
    rest.exits = sw_interner_add (&self->lists, self->words.items, self->words.length);
  return rest;
}

static gboolean
can_lie_inside (const Finder *self, guint32 state)
{
  return self->summary->contents->is_shown[state] && self->in_degrees[state] == 1
         && !self->is_kept[state] && self->onward[state] == SW_NONE
         && self->machine->states[state].name == NULL;
}

/* A state's edge with the keys of another, or with any keys if that is SW_NONE. */
static guint32
find_onward_edge (Finder *self, guint32 state, guint32 like)
{
  for (guint32 i = self->rows->first[state]; i < self->rows->end[state]; i++)
    {
      const SwChartRow *row = &self->rows->rows.items[i];

      if (row->kind == SW_ROW_EDGE && !row->is_fallback && !row->ends_token && row->target != state
          && self->summary->contents->is_shown[row->target]
          && (like == SW_NONE || number_keys (self, *row->edges) == number_keys (self, like)))
        return *row->edges;
    }
  return SW_NONE;
}

static gboolean
acts_alike (const Finder *self, const Repeat *repeat, guint32 edge)
{
  gboolean shows_all = self->summary->shows_bookkeeping;
  guint32 before;

  if (repeat->edges.length < repeat->period)
    return TRUE;
  before = repeat->edges.items[repeat->edges.length - repeat->period];
  return sw_edge_has_actions_of (self->machine, before, edge, shows_all)
         && (repeat->edges.length == repeat->period
             || sw_edge_has_actions_of (self->machine, edge, before, shows_all));
}

/* Follows the first edge of a repeat through as many whole rounds as there are. */
static void
extend (Finder *self, Repeat *repeat)
{
  SwIndices *edges = &repeat->edges;
  Rest usual = { NOTHING, NOTHING };
  guint first_exit = 0; /* the round after which the states have usual.exits */
  guint32 state;

  while (can_lie_inside (self, state = self->machine->edges[sw_vector_last (edges)].target))
    {
      guint32 edge = find_onward_edge (
          self, state,
          edges->length >= repeat->period ? edges->items[edges->length - repeat->period] : SW_NONE);
      Rest rest;

      if (edge == SW_NONE || !acts_alike (self, repeat, edge))
        break;
      rest = get_rest (self, state, edge);
      if (edges->length > 1 && rest.failure != usual.failure)
        break;
      usual.failure = rest.failure;
      if (edges->length % repeat->period == 0 && usual.exits == NOTHING && rest.exits != NOTHING)
        {
          usual.exits = rest.exits;
          first_exit = edges->length / repeat->period;
        }
      if (rest.exits != (edges->length % repeat->period == 0 ? usual.exits : NOTHING))
        break;
      sw_vector_push (edges, edge);
    }
  edges->length -= edges->length % repeat->period;
  repeat->min_rounds = edges->length / repeat->period;
  if (first_exit == 0 || first_exit >= repeat->min_rounds)
    return;
  if (get_rest (self, self->machine->edges[sw_vector_last (edges)].target, SW_NONE).exits
      == usual.exits)
    repeat->min_rounds = first_exit;
  else if (first_exit > 1 || repeat->period > 1)
    /* Its label could not say which states have the exits. */
    edges->length = (repeat->min_rounds = first_exit) * repeat->period;
}

static gboolean
is_worthwhile (const Finder *self, const Repeat *repeat)
{
  guint n_rounds = repeat->edges.length / repeat->period;
  gboolean is_word = repeat->min_rounds == n_rounds;
  gboolean is_caseless;

  if (n_rounds < 2 || repeat->edges.length < MIN_EDGES)
    return FALSE;
  for (guint i = 0; is_word && i < repeat->period; i++)
    is_word = sw_edge_get_character (self->machine, repeat->edges.items[i], &is_caseless) != 0;
  return !is_word || repeat->edges.length >= MIN_CHARACTERS;
}

/* The longest repeat that starts with an edge. It has no edges if there is none. */
static Repeat
find_repeat (Finder *self, guint32 edge)
{
  Repeat best = { 0 };

  for (guint period = 1; period <= MAX_PERIOD; period++)
    {
      Repeat own = { .period = period };

      sw_vector_push (&own.edges, edge);
      extend (self, &own);
      if (own.edges.length > best.edges.length && is_worthwhile (self, &own))
        {
          sw_vector_clear (&best.edges);
          best = own;
        }
      else
        sw_vector_clear (&own.edges);
    }
  return best;
}

static Finder
start_finder (const SwChartSummary *summary, const SwStateRows *rows, const guint32 *in_degrees,
              const guint8 *is_kept, const guint32 *onward)
{
  Finder self = { .summary = summary,
                  .machine = summary->machine,
                  .rows = rows,
                  .in_degrees = in_degrees,
                  .is_kept = is_kept,
                  .onward = onward,
                  .keys = g_new0 (guint32, summary->machine->n_edges) };

  sw_interner_add (&self.lists, &(guint32){ 0 }, 0);
  return self;
}

static void
finish_finder (Finder *self)
{
  g_free (self->keys);
  sw_interner_clear (&self->lists);
  sw_vector_clear (&self->words);
}

void
sw_fold_repeats (const SwChartSummary *summary, SwStateRows *rows, const guint32 *in_degrees,
                 guint8 *is_kept, guint32 *onward)
{
  const SwMachine *machine = summary->machine;
  Finder self = start_finder (summary, rows, in_degrees, is_kept, onward);

  for (SwChartRow *row = rows->rows.items; row < rows->rows.items + rows->rows.length; row++)
    {
      Repeat repeat;

      if (row->kind != SW_ROW_EDGE || row->is_fallback || onward[row->source] != SW_NONE
          || !can_lie_inside (&self, row->target))
        continue;
      /* A cycle that nothing leads into must not swallow its own start. */
      is_kept[row->source]++;
      repeat = find_repeat (&self, *row->edges);
      is_kept[row->source] = is_kept[row->source] > 1 || repeat.edges.length > 0;
      if (repeat.edges.length == 0)
        continue;
      row->period = repeat.period;
      row->min_rounds = repeat.min_rounds;
      for (guint32 i = 1; i < repeat.edges.length; i++)
        onward[machine->edges[repeat.edges.items[i]].source] = repeat.edges.items[i];
      is_kept[machine->edges[sw_vector_last (&repeat.edges)].target] = TRUE;
      sw_vector_clear (&repeat.edges);
    }
  finish_finder (&self);
}

/* The edge of a state that has no other row but its fallback, or SW_NONE. */
static guint32
find_only_edge (const Finder *self, guint32 state)
{
  guint32 edge = SW_NONE;

  for (guint32 i = self->rows->first[state]; i < self->rows->end[state]; i++)
    {
      const SwChartRow *row = &self->rows->rows.items[i];

      if (row->is_fallback)
        continue;
      if (edge != SW_NONE || row->kind != SW_ROW_EDGE || row->has_eof
          || !self->summary->contents->is_shown[row->target]
          || self->onward[row->target] != SW_NONE)
        return SW_NONE;
      edge = *row->edges;
    }
  return edge;
}

/* Returns FALSE, and appends nothing, if there is no room. */
static gboolean
append_item (GString *keys, const SwChartSummary *summary, guint32 edge)
{
  g_autoptr (GString) item = g_string_new (NULL);

  sw_chart_summary_append_keys (item, summary, &edge, 1, SW_KEYS_IN_CHAIN);
  if (strchr (item->str, ' ') != NULL)
    g_string_append_c (g_string_prepend_c (item, '('), ')');
  if (keys->len > 0)
    g_string_prepend_c (item, ' ');
  if (sw_text_count_columns (keys->str, -1) + sw_text_count_columns (item->str, -1)
      > MAX_SEQUENCE_COLUMNS)
    return FALSE;
  g_string_append (keys, item->str);
  return TRUE;
}

static void
fold_sequence (Finder *self, SwChartRow *first, guint32 *onward)
{
  g_autoptr (GString) keys = g_string_new (NULL);
  guint8 stops[MAX_SEQUENCE];
  guint n_inner = 0;
  guint32 state = first->target;
  guint32 failure = NOTHING;

  while (n_inner + 1 < MAX_SEQUENCE && state != first->source && can_lie_inside (self, state))
    {
      guint32 edge = find_only_edge (self, state);
      Rest rest;

      if (edge == SW_NONE || (n_inner == 0 && !append_item (keys, self->summary, *first->edges)))
        break;
      rest = get_rest (self, state, edge);
      stops[n_inner] = (guint8) sw_text_count_columns (keys->str, -1);
      if (rest.exits != NOTHING || (n_inner > 0 && rest.failure != failure)
          || !append_item (keys, self->summary, edge))
        break;
      failure = rest.failure;
      onward[state] = edge;
      n_inner++;
      state = self->machine->edges[edge].target;
      /* Only the first and the last edge may have actions. */
      if (self->machine->edges[edge].actions != 0)
        break;
    }
  if (n_inner == 0)
    return;
  first->keys = sw_arena_strdup (self->summary->arena, keys->str);
  first->stops = sw_arena_copy (self->summary->arena, stops, n_inner);
}

void
sw_fold_sequences (const SwChartSummary *summary, SwStateRows *rows, const guint32 *in_degrees,
                   const guint8 *is_kept, guint32 *onward)
{
  Finder self = start_finder (summary, rows, in_degrees, is_kept, onward);

  for (SwChartRow *row = rows->rows.items; row < rows->rows.items + rows->rows.length; row++)
    if (row->kind == SW_ROW_EDGE && !row->is_fallback && !row->has_eof
        && onward[row->source] == SW_NONE)
      fold_sequence (&self, row, onward);
  finish_finder (&self);
}

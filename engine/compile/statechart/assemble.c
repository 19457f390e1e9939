/* Numbers an exploration's states, and gives them their edges. */
#include "engine/base/compare.h"
#include "engine/compile/statechart/declarations.h"
#include "engine/compile/statechart/exploration.h"
#include "engine/machine/draft.h"

#include <stdlib.h>

/* One list of moves, in the forms that edges need. */
typedef struct
{
  SwMacrostep macrostep;
  guint32 actions;
  guint32 origins;
} Moves;

/* An edge of the state in hand. */
typedef struct
{
  guint32 moves;       /* of its first reaction */
  guint32 origins;     /* of them all */
  guint32 last_member; /* the latest of those reactions */
  gboolean is_listed;  /* it has its macrostep in the flattening */
} Edge;

/* The place of a reaction in its edge. */
typedef struct
{
  guint32 edge;
  guint32 earlier; /* the one before it, or SW_NONE */
} Member;

/* A transition of the state in hand, and the edge that it belongs to. */
typedef struct
{
  SwDraftTransition transition;
  guint32 edge;
} Piece;

typedef struct
{
  SwExploration *exploration;
  gboolean merges_rows;
  SwDraft *draft;
  SwMachine *machine;
  SwFlattening *flattening;
  guint32 *numbers; /* by snapshot: its state */
  Moves *moves;     /* by macrostep */
  SW_VECTOR (SwMacrostep) macrosteps;
  SwIndices overflows;
  /* States can share their transitions if they have one partition, and the same classes share an
   * edge. */
  SwInterner shapes;
  SwIndices models; /* by shape: the first such state */

  /* Of the state in hand. */
  const SwReaction *reactions;
  guint32 n_reactions;
  SW_VECTOR (Edge) edges;
  SW_VECTOR (Member) members; /* by reaction */
  SwIndices class_starts;
  SW_VECTOR (Piece) pieces;
  SW_VECTOR (SwDraftTransition) transitions;
  SW_VECTOR (SwGuard) guards;
  SwIndices words;
  GString *name;
} Assembler;

static guint32
add_list_of (Assembler *self, SwMacrostep macrostep, SwChartMoveKind kind)
{
  self->words.length = 0;
  for (guint32 i = 0; i < macrostep.n_moves; i++)
    if (macrostep.moves[i].kind == kind)
      sw_vector_push (&self->words, macrostep.moves[i].index);
  if (kind == SW_CHART_MOVE_TRANSITION && self->words.length > 1)
    sw_indices_make_set (&self->words);
  for (guint32 i = 0; kind == SW_CHART_MOVE_ACTION && i < self->words.length; i++)
    ((SwAction *) self->machine->actions)[self->words.items[i]].is_used = TRUE;
  return self->words.length > 0
             ? sw_draft_add_list (self->draft, self->words.items, self->words.length)
             : 0;
}

static void
add_moves (Assembler *self)
{
  const SwInterner *macrosteps = &self->exploration->macrosteps;

  self->moves = g_new (Moves, sw_interner_count (macrosteps));
  for (guint32 i = 0; i < sw_interner_count (macrosteps); i++)
    {
      guint32 length;
      const guint32 *words = sw_interner_get (macrosteps, i, &length);
      SwChartMove *moves = sw_arena_new0 (self->machine->arena, SwChartMove, length / 2);
      SwMacrostep macrostep = { moves, length / 2 };

      for (guint32 j = 0; j < length; j += 2)
        moves[j / 2] = (SwChartMove){ words[j], words[j + 1] };
      self->moves[i].macrostep = macrostep;
      self->moves[i].actions = add_list_of (self, macrostep, SW_CHART_MOVE_ACTION);
      self->moves[i].origins = add_list_of (self, macrostep, SW_CHART_MOVE_TRANSITION);
    }
}

static void
add_condition_sets (Assembler *self)
{
  const SwInterner *interner = &self->exploration->condition_sets;
  SwMachine *machine = self->machine;
  SwConditionSet *sets =
      sw_arena_new0 (machine->arena, SwConditionSet, sw_interner_count (interner));
  SwKey base = machine->alphabet.max + 1;

  machine->condition_sets = sets;
  machine->n_condition_sets = sw_interner_count (interner);
  for (guint32 i = 0; i < machine->n_condition_sets; i++)
    {
      guint32 length;
      const guint32 *words = sw_interner_get (interner, i, &length);
      guint32 n_guards = *words++;

      self->words.length = 0;
      for (guint32 j = 0; j < n_guards; j++)
        {
          sw_vector_push (&self->words, self->flattening->first_guard + words[j]);
          ((SwAction *) machine->actions)[sw_vector_last (&self->words)].is_used = TRUE;
        }
      sets[i] =
          (SwConditionSet){ sw_draft_add_list (self->draft, self->words.items, n_guards), base,
                            sw_arena_copy (machine->arena, words + n_guards,
                                           (length - 1 - n_guards) * sizeof *words) };
      base = MIN (base + ((machine->alphabet.max + 1) << n_guards), G_MAXINT64 / 2);
    }
}

static gboolean
is_final (Assembler *self, guint32 snapshot)
{
  const SwStatechart *chart = self->exploration->chart;
  SwInterpreter *interpreter = &self->exploration->interpreter;
  const SwIndices *active = &interpreter->held[SW_HELD_ACTIVE];
  gboolean accepts = !chart->has_accepting;

  sw_interpreter_load (interpreter, &self->exploration->snapshots, snapshot);
  for (guint32 i = 0; i < active->length; i++)
    accepts |= chart->vertices[active->items[i]]->is_accepting;
  return accepts && interpreter->phase == SW_CHART_STABLE;
}

/* The error state is 0, and the final states come last. Returns the snapshot of each state. */
static guint32 *
number_states (Assembler *self)
{
  guint32 n = self->exploration->states.length, next = 1;
  guint32 *snapshots = g_new (guint32, n + 1);

  self->numbers = g_new0 (guint32, n);
  for (gboolean is_rest = FALSE; is_rest <= TRUE; is_rest++)
    {
      self->machine->first_final = next;
      for (guint32 i = 0; i < n; i++)
        if (is_rest ? self->numbers[i] == 0 : !is_final (self, i))
          snapshots[self->numbers[i] = next++] = i;
    }
  self->machine->start = self->numbers[self->exploration->start];
  return snapshots;
}

static gboolean
is_skip (const SwReaction *reaction, const SwExploredState *state, guint32 snapshot)
{
  return reaction->moves == 0 && reaction->target == snapshot && state->partition != SW_NONE;
}

/* Groups the reactions into edges as the draft will. It could also unite their origins, but not in
 * linear time. */
static void
find_edges (Assembler *self, const SwExploredState *state, guint32 snapshot)
{
  g_auto (SwInterner) keys = { 0 };

  self->edges.length = self->members.length = 0;
  for (guint32 i = 0; i < self->n_reactions; i++)
    {
      const SwReaction *reaction = &self->reactions[i];
      const Moves *moves = &self->moves[reaction->moves];
      guint32 words[] = { reaction->target, moves->actions, is_skip (reaction, state, snapshot),
                          self->merges_rows ? 0 : moves->origins };
      guint32 edge =
          self->n_reactions > 1 ? sw_interner_add (&keys, words, G_N_ELEMENTS (words)) : 0;

      if (edge == self->edges.length)
        sw_vector_push (&self->edges, (Edge){ reaction->moves, moves->origins, SW_NONE, FALSE });
      sw_vector_push (&self->members, (Member){ edge, self->edges.items[edge].last_member });
      self->edges.items[edge].last_member = i;
    }
}

static void
unite_origins (Assembler *self, Edge *edge)
{
  if (self->members.items[edge->last_member].earlier == SW_NONE)
    return;
  self->words.length = 0;
  for (guint32 i = edge->last_member; i != SW_NONE; i = self->members.items[i].earlier)
    {
      SwMacrostep macrostep = self->moves[self->reactions[i].moves].macrostep;

      for (guint32 j = 0; j < macrostep.n_moves; j++)
        if (macrostep.moves[j].kind == SW_CHART_MOVE_TRANSITION)
          sw_vector_push (&self->words, macrostep.moves[j].index);
    }
  sw_indices_make_set (&self->words);
  edge->origins = sw_draft_add_list (self->draft, self->words.items, self->words.length);
}

/* An earlier state whose transitions this one can share, or SW_NONE. */
static guint32
find_model (Assembler *self, const SwExploredState *state, guint32 number)
{
  guint32 shape;

  if (state->partition == SW_NONE
      || !self->exploration->partitions.all.items[state->partition].is_shared)
    return SW_NONE;
  self->words.length = 0;
  sw_vector_push (&self->words, state->partition);
  for (guint32 i = 0; i < self->n_reactions; i++)
    {
      if (self->reactions[i].conditions != SW_NONE)
        return SW_NONE;
      sw_vector_push (&self->words, self->reactions[i].class);
      sw_vector_push (&self->words, self->members.items[i].edge);
    }
  shape = sw_interner_add (&self->shapes, self->words.items, self->words.length);
  if (shape < self->models.length)
    return self->models.items[shape];
  sw_vector_push (&self->models, number);
  return SW_NONE;
}

static void
add_piece (Assembler *self, guint32 snapshot, guint32 index, SwKey low, SwKey high)
{
  const SwReaction *reaction = &self->reactions[index];
  guint32 edge = self->members.items[index].edge;
  SwDraftTransition transition = {
    low,
    high,
    reaction->conditions,
    reaction->outcome,
    self->numbers[reaction->target],
    self->moves[reaction->moves].actions,
    self->edges.items[edge].origins,
    is_skip (reaction, &self->exploration->states.items[snapshot], snapshot),
  };

  sw_vector_push (&self->pieces, (Piece){ transition, edge });
}

/* The reactions of class c are those from class_starts[c] up to class_starts[c + 1]. */
static void
add_range (Assembler *self, guint32 snapshot, const SwFsmEdge *range)
{
  guint32 start = self->class_starts.items[range->target];
  guint32 end = self->class_starts.items[range->target + 1];

  for (guint32 i = start; i < end; i++)
    add_piece (self, snapshot, i, range->low, range->high);
  if (start < end && self->reactions[start].conditions != SW_NONE)
    sw_vector_push (&self->guards,
                    (SwGuard){ range->low, range->high, self->reactions[start].conditions });
}

static int
compare_pieces (const void *a, const void *b)
{
  const SwDraftTransition *first = a, *second = b;

  if (first->conditions != second->conditions)
    return SW_COMPARE (first->conditions + 1, second->conditions + 1);
  return first->outcome != second->outcome ? SW_COMPARE (first->outcome, second->outcome)
                                           : SW_COMPARE (first->low, second->low);
}

static void
list_pieces (Assembler *self, guint32 snapshot)
{
  const SwPartitions *partitions = &self->exploration->partitions;
  guint32 number = self->exploration->states.items[snapshot].partition;
  const SwPartition *partition = number != SW_NONE ? &partitions->all.items[number] : NULL;

  self->class_starts.length = 0;
  for (guint32 class = 0, i = 0; class <= (partition != NULL ? partition->n_classes : 1); class ++)
    {
      while (i < self->n_reactions && self->reactions[i].class < class)
        i++;
      sw_vector_push (&self->class_starts, i);
    }
  if (partition == NULL)
    add_range (self, snapshot, &(SwFsmEdge){ 0, self->machine->alphabet.max, 0, 0 });
  for (guint32 i = 0; partition != NULL && i < partition->n_ranges; i++)
    add_range (self, snapshot, &partitions->ranges.items[partition->first_range + i]);
  if (self->guards.length > 0)
    qsort (self->pieces.items, self->pieces.length, sizeof (Piece), compare_pieces);
}

/* Gives the state its active vertices and its name. */
static SwState
describe_state (Assembler *self, guint32 number, guint32 snapshot)
{
  SwInterpreter *interpreter = &self->exploration->interpreter;
  const SwIndices *active = &interpreter->held[SW_HELD_ACTIVE];
  SwList *listed = (SwList *) &self->flattening->active[number];
  SwArena *arena = self->machine->arena;

  sw_interpreter_load (interpreter, &self->exploration->snapshots, snapshot);
  if (active->length > 1)
    *listed =
        (SwList){ sw_arena_copy (arena, active->items + 1, (active->length - 1) * sizeof (guint32)),
                  active->length - 1 };
  if (interpreter->phase == SW_CHART_OVERFLOW)
    sw_vector_push (&self->overflows, number);
  sw_flattening_name_state (g_string_truncate (self->name, 0), self->flattening, number);
  return (SwState){ .eof_target = SW_NONE,
                    .is_transient = interpreter->phase != SW_CHART_STABLE,
                    .name = sw_arena_strndup (arena, self->name->str, self->name->len) };
}

static void
add_state (Assembler *self, guint32 number, guint32 snapshot)
{
  const SwExploredState *explored = &self->exploration->states.items[snapshot];
  SwState state = describe_state (self, number, snapshot);
  guint32 model;

  self->n_reactions = explored->n_reactions;
  self->reactions =
      self->n_reactions > 0 ? &self->exploration->reactions.items[explored->first_reaction] : NULL;
  find_edges (self, explored, snapshot);
  for (guint32 i = 0; self->merges_rows && i < self->edges.length; i++)
    unite_origins (self, &self->edges.items[i]);

  self->pieces.length = self->guards.length = self->transitions.length = 0;
  model = find_model (self, explored, number);
  if (model == SW_NONE)
    list_pieces (self, snapshot);
  /* One made-up key for each class gives the state its edges, in the model's order. */
  for (guint32 i = 0; model != SW_NONE && i < self->n_reactions; i++)
    add_piece (self, snapshot, i, i, i);
  for (guint32 i = 0; i < self->pieces.length; i++)
    {
      Edge *edge = &self->edges.items[self->pieces.items[i].edge];

      sw_vector_push (&self->transitions, self->pieces.items[i].transition);
      if (!edge->is_listed)
        sw_vector_push (&self->macrosteps, self->moves[edge->moves].macrostep);
      edge->is_listed = TRUE;
    }
  state.guards = self->guards.items;
  state.n_guards = self->guards.length;
  sw_draft_add_state (self->draft, &state, self->transitions.items, self->transitions.length);
  if (model != SW_NONE)
    sw_draft_share_transitions (self->draft, model);
}

static gboolean
add_states (Assembler *self)
{
  SwExploration *exploration = self->exploration;
  g_autofree guint32 *snapshots = number_states (self);
  SwArena *arena = self->machine->arena;

  self->flattening->active = sw_arena_new0 (arena, SwList, exploration->states.length + 1);
  sw_draft_add_state (self->draft, &(SwState){ .eof_target = SW_NONE, .name = "(error)" }, NULL, 0);
  for (guint32 i = 1; i <= exploration->states.length; i++)
    {
      add_state (self, i, snapshots[i]);
      if (g_cancellable_is_cancelled (exploration->cancellable))
        {
          sw_diagnostics_add_cancelled (exploration->diagnostics,
                                        exploration->chart->vertices[0]->name_span);
          return FALSE;
        }
      if (sw_arena_get_size (arena) > sw_limits_get (exploration->limits, SW_LIMIT_MEMORY))
        {
          sw_exploration_refuse (exploration, SW_LIMIT_MEMORY);
          return FALSE;
        }
    }
  if (exploration->is_internal != NULL)
    self->flattening->is_internal =
        sw_arena_copy (arena, exploration->is_internal, exploration->chart->n_events);
  self->flattening->limit_for_all_events = exploration->limit_for_all_events;
  self->flattening->start = self->moves[exploration->start_moves].macrostep;
  self->flattening->macrosteps =
      sw_arena_copy (arena, self->macrosteps.items, self->macrosteps.length * sizeof (SwMacrostep));
  self->flattening->overflows = (SwList){ sw_arena_copy (arena, self->overflows.items,
                                                         self->overflows.length * sizeof (guint32)),
                                          self->overflows.length };
  return TRUE;
}

static void
assembler_clear (Assembler *self)
{
  g_clear_pointer (&self->draft, sw_draft_free);
  g_free (self->numbers);
  g_free (self->moves);
  sw_vector_clear (&self->macrosteps);
  sw_vector_clear (&self->overflows);
  sw_interner_clear (&self->shapes);
  sw_vector_clear (&self->models);
  sw_vector_clear (&self->edges);
  sw_vector_clear (&self->members);
  sw_vector_clear (&self->class_starts);
  sw_vector_clear (&self->pieces);
  sw_vector_clear (&self->transitions);
  sw_vector_clear (&self->guards);
  sw_vector_clear (&self->words);
  g_string_free (self->name, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Assembler, assembler_clear)

SwMachine *
sw_exploration_assemble (SwExploration *exploration, gboolean keeps_rows_apart)
{
  const SwStatechart *chart = exploration->chart;
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  g_auto (Assembler)
      self = { exploration, chart->is_table && !keeps_rows_apart, .name = g_string_new (NULL) };

  g_ptr_array_add (sources, sw_source_ref (chart->source));
  self.draft = sw_draft_new (sources, chart->arena, !self.merges_rows);
  self.machine = sw_draft_get_machine (self.draft);
  self.flattening = sw_declare_statechart (self.machine, chart);
  for (guint32 i = 0; i < chart->n_actions; i++)
    sw_draft_add_list (self.draft, &i, 1);
  add_condition_sets (&self);
  add_moves (&self);
  return add_states (&self) ? sw_draft_finish (g_steal_pointer (&self.draft)) : NULL;
}

#include "engine/compile/statechart/exploration.h"
#include "engine/compile/statechart/index-set.h"

/* The search is breadth first among so many states, so that low numbers are near the start. Going
 * on from the newest state finds more with each step, and so reaches a limit sooner. */
#define MAX_BREADTH_FIRST 2048
/* What a reaction will take in the machine. */
#define REACTION_SIZE 128
#define N_SAMPLES 3
#define MANY_GUARDED 64

typedef struct
{
  SwExploration *exploration;
  SwIndices waiting; /* the snapshots from `next` on are not expanded yet */
  guint32 next;
  SwIndices transitions;
  SwIndices candidates;
  SwIndices is_sent; /* by class: the input can have one of its events */
  guint32 n_expanded;
  guint32 n_guarded[N_SAMPLES]; /* the reactions that guards added to the last states */
} Search;

static void
search_clear (Search *search)
{
  sw_vector_clear (&search->waiting);
  sw_vector_clear (&search->transitions);
  sw_vector_clear (&search->candidates);
  sw_vector_clear (&search->is_sent);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

static gboolean
is_within_limits (SwExploration *self)
{
  guint64 n_states = sw_interner_count (&self->snapshots);
  guint64 size = sw_interner_get_size (&self->snapshots) + sw_interner_get_size (&self->macrosteps)
                 + sw_interner_get_size (&self->condition_sets)
                 + (guint64) self->reactions.length * REACTION_SIZE
                 + (guint64) self->partitions.ranges.length * sizeof (SwFsmEdge);

  if (g_cancellable_is_cancelled (self->cancellable))
    sw_diagnostics_add_cancelled (self->diagnostics, self->chart->vertices[0]->name_span);
  else if (n_states > sw_limits_get (self->limits, SW_LIMIT_STATES) && !self->chart->is_table)
    sw_exploration_refuse (self, SW_LIMIT_STATES);
  else if (n_states > sw_limits_get (self->limits, SW_LIMIT_COMBINATIONS) + self->chart->n_vertices)
    sw_exploration_refuse (self, SW_LIMIT_COMBINATIONS);
  else if (size > sw_limits_get (self->limits, SW_LIMIT_MEMORY))
    sw_exploration_refuse (self, SW_LIMIT_MEMORY);
  else
    return TRUE;
  return FALSE;
}

static void
find_sent_classes (Search *search, const SwPartition *partition)
{
  const SwExploration *self = search->exploration;

  search->is_sent.length = 0;
  for (guint32 i = 0; i < partition->n_classes; i++)
    sw_vector_push (&search->is_sent, FALSE);
  for (guint32 i = 0; i < partition->n_ranges; i++)
    {
      const SwFsmEdge *range = &self->partitions.ranges.items[partition->first_range + i];

      for (SwKey key = range->low; key <= range->high; key++)
        search->is_sent.items[range->target] |= !self->is_internal[key];
    }
}

/* Guards in parallel regions multiply a state's reactions, and finding those is slow. If the states
 * that wait are like the last few, there is no need to go on until the limit is reached. */
static gboolean
is_hopeless (Search *search, guint32 n_guarded)
{
  SwExploration *self = search->exploration;
  guint64 fewest = G_MAXUINT32;

  search->n_guarded[search->n_expanded++ % N_SAMPLES] = n_guarded;
  for (guint i = 0; i < N_SAMPLES; i++)
    fewest = MIN (fewest, search->n_guarded[i]);
  if (fewest < MANY_GUARDED
      || fewest * sw_interner_count (&self->snapshots) * 4 * REACTION_SIZE
             <= sw_limits_get (self->limits, SW_LIMIT_MEMORY))
    return FALSE;
  sw_exploration_refuse (self, SW_LIMIT_MEMORY);
  return TRUE;
}

static gboolean
expand (Search *search, guint32 snapshot)
{
  SwExploration *self = search->exploration;
  const SwIndices *active = &self->interpreter.held[SW_HELD_ACTIVE];
  SwExploredState state = { SW_NONE, self->reactions.length, 0 };
  const SwPartition *partition = NULL;

  sw_interpreter_load (&self->interpreter, &self->snapshots, snapshot);
  if (self->interpreter.phase == SW_CHART_STABLE)
    {
      search->transitions.length = 0;
      for (guint32 i = 0; i < active->length; i++)
        sw_list_transitions_tried (&search->transitions, self->chart,
                                   self->chart->vertices[active->items[i]], TRUE);
      state.partition =
          sw_partitions_add (&self->partitions, sw_indices_as_list (&search->transitions));
      partition = &self->partitions.all.items[state.partition];
      if (self->is_internal != NULL)
        find_sent_classes (search, partition);
    }
  self->states.items[snapshot] = state;
  if (partition == NULL && !sw_exploration_react (self, snapshot, 0, (SwList){ 0 }))
    return FALSE;
  for (guint32 class = 0; partition != NULL && class < partition->n_classes; class ++)
    {
      sw_partitions_list_candidates (&self->partitions, partition, class, &search->candidates);
      if (self->is_internal != NULL && !search->is_sent.items[class])
        search->candidates.length = 0;
      if (!sw_exploration_react (self, snapshot, class, sw_indices_as_list (&search->candidates))
          || (self->chart->n_guards > 0 && !is_within_limits (self)))
        return FALSE;
    }
  state.n_reactions = self->reactions.length - state.first_reaction;
  self->states.items[snapshot] = state;
  return is_within_limits (self)
         && !is_hopeless (search,
                          state.n_reactions
                              - MIN (state.n_reactions, partition ? partition->n_classes : 1));
}

static gboolean
expand_all (Search *search)
{
  SwExploration *self = search->exploration;

  for (;;)
    {
      while (self->states.length < sw_interner_count (&self->snapshots))
        {
          sw_vector_push (&search->waiting, self->states.length);
          sw_vector_push (&self->states, (SwExploredState){ 0 });
        }
      if (search->next == search->waiting.length)
        return TRUE;
      if (!expand (search, search->next < MAX_BREADTH_FIRST + self->chart->n_vertices
                               ? search->waiting.items[search->next++]
                               : search->waiting.items[--search->waiting.length]))
        return FALSE;
    }
}

/* In a chart with no nesting, each state that can wait for an event is one of the machine's, in the
 * author's order, whether or not a run can reach it. */
static void
add_flat_states (SwExploration *self)
{
  const SwVertex *root = self->chart->vertices[0];

  if (root->kind == SW_VERTEX_PARALLEL || root->n_children + 1 < self->chart->n_vertices)
    return;
  self->plain_snapshots = g_new (guint32, self->chart->n_vertices);
  self->plain_snapshots[0] = SW_NONE;
  for (guint32 i = 1; i < self->chart->n_vertices; i++)
    {
      const SwVertex *vertex = self->chart->vertices[i];
      guint32 snapshot;

      self->plain_snapshots[i] = SW_NONE;
      if (sw_vertex_is_pseudostate (vertex))
        continue;
      sw_interpreter_place (&self->interpreter, (SwList){ &i, 1 });
      if (self->interpreter.phase != SW_CHART_STABLE)
        continue;
      snapshot = sw_interpreter_save (&self->interpreter, &self->snapshots);
      if (self->chart->is_table && vertex->kind == SW_VERTEX_STATE && vertex->on_entry == NULL
          && vertex->on_exit == NULL)
        self->plain_snapshots[i] = snapshot;
    }
}

/* The start is transient only if there is something to report or ask before the first event. */
static void
add_start (SwExploration *self)
{
  SwInterpreter *interpreter = &self->interpreter;
  gboolean is_quiet;

  sw_interpreter_reset (interpreter);
  interpreter->max_askings = 1;
  sw_interpreter_run (interpreter, (SwList){ 0 }, FALSE);
  is_quiet = interpreter->open_guard == SW_NONE;
  for (guint32 i = 0; i < interpreter->moves.length; i += 2)
    is_quiet &= interpreter->moves.items[i] != SW_CHART_MOVE_ACTION;
  if (is_quiet)
    self->start_moves =
        sw_interner_add (&self->macrosteps, interpreter->moves.items, interpreter->moves.length);
  else
    sw_interpreter_reset (interpreter);
  self->start = sw_interpreter_save (interpreter, &self->snapshots);
}

static gboolean
is_reached (SwExploration *self, SwList vertices)
{
  for (guint32 i = 0; i < self->states.length; i++)
    {
      guint32 n_active = 0;

      sw_interpreter_load (&self->interpreter, &self->snapshots, i);
      while (n_active < vertices.length
             && sw_set_has (&self->interpreter.held[SW_HELD_ACTIVE], vertices.items[n_active]))
        n_active++;
      if (n_active == vertices.length)
        return TRUE;
    }
  return FALSE;
}

gboolean
sw_explore_statechart (SwExploration *self, SwList entry)
{
  g_auto (Search) search = { .exploration = self };

  sw_interpreter_init (&self->interpreter, self->chart);
  self->partitions.chart = self->chart;
  self->partitions.max_key = self->reject_unmatched          ? -1
                             : self->chart->reads_characters ? SW_LAST_CODE_POINT
                                                             : (SwKey) self->chart->n_events - 1;
  sw_interner_add (&self->macrosteps, NULL, 0);
  sw_exploration_find_internal_events (self);
  add_flat_states (self);
  add_start (self);
  if (!expand_all (&search))
    return FALSE;
  if (is_reached (self, entry))
    return TRUE;
  sw_interpreter_place (&self->interpreter, entry);
  sw_interpreter_save (&self->interpreter, &self->snapshots);
  return expand_all (&search);
}

void
sw_exploration_clear (SwExploration *self)
{
  sw_interpreter_clear (&self->interpreter);
  sw_partitions_clear (&self->partitions);
  sw_interner_clear (&self->snapshots);
  sw_vector_clear (&self->states);
  sw_vector_clear (&self->reactions);
  sw_interner_clear (&self->macrosteps);
  sw_interner_clear (&self->condition_sets);
  g_free (self->is_internal);
  g_free (self->plain_snapshots);
}

/* One microstep: which transitions fire, what they exit, and what they enter. This is the algorithm
 * in the appendix of the SCXML recommendation, and each place where XState or UML differs says so.
 *
 * In UML a fork may make several children of one state active. A transition then exits only the one
 * that it starts from. */
#include "engine/compile/statechart/index-set.h"
#include "engine/compile/statechart/interpreter.h"

static gboolean
follows (const SwInterpreter *self, SwSemantics semantics)
{
  return self->chart->semantics == semantics;
}

static const SwVertex *
get_active (const SwInterpreter *self, guint32 place)
{
  return self->chart->vertices[self->held[SW_HELD_ACTIVE].items[place]];
}

static gboolean
is_active (const SwInterpreter *self, const SwVertex *vertex)
{
  return sw_set_has (&self->held[SW_HELD_ACTIVE], vertex->index);
}

static gboolean
has_active (const SwInterpreter *self, guint32 low, guint32 high)
{
  return sw_set_has_any (&self->held[SW_HELD_ACTIVE], low, high);
}

static gboolean
is_history (const SwVertex *vertex)
{
  return vertex->kind == SW_VERTEX_HISTORY || vertex->kind == SW_VERTEX_DEEP_HISTORY;
}

static gboolean
is_inside (const SwVertex *inner, const SwVertex *outer)
{
  return inner != outer && sw_vertex_contains (outer, inner);
}

/* Whether each of its regions, or else its active child, has reached a final state. */
static gboolean
is_complete (const SwInterpreter *self, const SwVertex *vertex)
{
  const SwIndices *active = &self->held[SW_HELD_ACTIVE];

  if (vertex->kind == SW_VERTEX_PARALLEL)
    {
      for (guint32 i = 0; i < vertex->n_children; i++)
        if (!sw_vertex_is_pseudostate (vertex->children[i])
            && !is_complete (self, vertex->children[i]))
          return FALSE;
      return vertex->n_children > 0;
    }
  if (vertex->kind == SW_VERTEX_FINAL)
    return is_active (self, vertex);
  for (guint32 i = sw_set_find (active, vertex->index + 1);
       i < active->length && active->items[i] < vertex->end; i++)
    if (get_active (self, i)->kind != SW_VERTEX_FINAL)
      return FALSE;
  return has_active (self, vertex->index + 1, vertex->end);
}

/* The transition by which a run goes straight through an initial or a history, or NULL. One that
 * has a choice of transitions, or a trigger, is entered like a state. */
static const SwChartTransition *
find_default (const SwInterpreter *self, const SwVertex *vertex)
{
  const SwChartTransition *only;

  if (vertex->transitions.length != 1)
    return NULL;
  only = &self->chart->transitions[vertex->transitions.items[0]];
  for (guint32 i = 0; i < only->n_targets; i++)
    if (!is_inside (only->targets[i], vertex->parent)
        || (only->targets[i]->parent == vertex->parent
            && (only->targets[i]->kind == SW_VERTEX_INITIAL
                || (is_history (vertex) && is_history (only->targets[i])))))
      return NULL;
  return only->n_keys == 0 && only->condition == NULL && only->n_targets > 0 ? only : NULL;
}

/* The same for a history. In XState one with no transition has that of its parent's initial. */
static const SwChartTransition *
find_fallback (const SwInterpreter *self, const SwVertex *history)
{
  const SwVertex *initial = self->facts[history->parent->index].initial;
  const SwChartTransition *borrowed =
      follows (self, SW_SEMANTICS_XSTATE) && initial != NULL ? find_default (self, initial) : NULL;

  if (history->transitions.length == 0 && borrowed != NULL && !is_history (borrowed->targets[0]))
    return borrowed;
  return find_default (self, history);
}

/* Joins */

static const SwVertex *
find_join (const SwChartTransition *transition)
{
  return transition->n_targets == 1 && transition->targets[0]->kind == SW_VERTEX_JOIN
             ? transition->targets[0]
             : NULL;
}

/* Whether a transition from within a vertex has yet to reach the join. Of those from one state, any
 * will do. */
static gboolean
awaits_arrival (const SwInterpreter *self, const SwVertex *join, const SwVertex *within)
{
  const SwIndices *incoming = &self->facts[join->index].incoming;

  for (guint32 i = 0; i < incoming->length; i++)
    {
      const SwVertex *source = self->chart->transitions[incoming->items[i]].source;
      gboolean has_arrived = FALSE;

      for (guint32 j = 0; j < incoming->length && !has_arrived; j++)
        has_arrived = self->chart->transitions[incoming->items[j]].source == source
                      && sw_set_has (&self->held[SW_HELD_ARRIVALS], incoming->items[j]);
      if (!has_arrived && sw_vertex_contains (within, source))
        return TRUE;
    }
  return FALSE;
}

/* It does not wait if it is the only active leaf, since nothing could come. */
static gboolean
is_waiting (const SwInterpreter *self, const SwVertex *join)
{
  return self->held[SW_HELD_ACTIVE].length > join->depth + 1
         && awaits_arrival (self, join, self->chart->vertices[0]);
}

/* A transition to a join leaves the regions alone from which others have yet to come. */
static void
spare_regions (const SwInterpreter *self, SwSelected *selected, const SwVertex *join)
{
  for (const SwVertex *at = self->chart->transitions[selected->transition].source;
       at->index > selected->low; at = at->parent)
    if ((has_active (self, at->parent->index + 1, at->index)
         || has_active (self, at->end, at->parent->end))
        && awaits_arrival (self, join, at->parent))
      {
        *selected = (SwSelected){ selected->transition, at->index, at->end };
        return;
      }
}

/* Selection */

/* Whether a transition enters only what is inside a vertex, once its histories are resolved. */
static gboolean
stays_inside (const SwInterpreter *self, const SwChartTransition *transition,
              const SwVertex *vertex, gboolean or_at)
{
  const SwIndices *history = &self->held[SW_HELD_HISTORY];

  for (guint32 i = 0; i < transition->n_targets; i++)
    {
      const SwVertex *target = transition->targets[i];
      const SwChartTransition *fallback = NULL;
      gboolean is_resolved = FALSE;

      if (is_history (target) && !follows (self, SW_SEMANTICS_UML))
        fallback = find_fallback (self, target);
      for (guint32 j = 0; j < history->length && !follows (self, SW_SEMANTICS_UML); j += 2)
        if (history->items[j] == target->index)
          {
            const SwVertex *remembered = self->chart->vertices[history->items[j + 1]];

            if (!is_inside (remembered, vertex) && !(or_at && remembered == vertex))
              return FALSE;
            is_resolved = TRUE;
          }
      if (!is_resolved
          && (fallback != NULL ? !stays_inside (self, fallback, vertex, or_at)
                               : !is_inside (target, vertex) && !(or_at && target == vertex)))
        return FALSE;
    }
  return TRUE;
}

/* The innermost vertex that a transition does not leave. */
static const SwVertex *
find_domain (const SwInterpreter *self, const SwChartTransition *transition)
{
  gboolean is_xstate = follows (self, SW_SEMANTICS_XSTATE);
  const SwVertex *domain = transition->source;

  if (transition->is_internal
      && (domain->kind == SW_VERTEX_STATE || !follows (self, SW_SEMANTICS_SCXML))
      && stays_inside (self, transition, domain, !follows (self, SW_SEMANTICS_SCXML)))
    return domain;
  while (domain->parent != NULL)
    {
      domain = domain->parent;
      /* In XState it may be a parallel state. */
      if ((domain->kind != SW_VERTEX_PARALLEL || is_xstate)
          && stays_inside (self, transition, domain, FALSE))
        break;
    }
  return domain;
}

static SwSelected
find_exits (const SwInterpreter *self, guint32 index)
{
  const SwChartTransition *transition = &self->chart->transitions[index];
  const SwVertex *domain, *child = transition->source;

  if (transition->n_targets == 0)
    return (SwSelected){ index, 0, 0 };
  domain = find_domain (self, transition);
  if (follows (self, SW_SEMANTICS_XSTATE) && domain == child && !transition->is_internal)
    return (SwSelected){ index, domain->index, domain->end };
  if (!follows (self, SW_SEMANTICS_UML) || domain == child || domain->kind == SW_VERTEX_PARALLEL)
    return (SwSelected){ index, domain->index + 1, domain->end };
  while (child->parent != domain)
    child = child->parent;
  return (SwSelected){ index, child->index, child->end };
}

static gboolean
conflict (const SwInterpreter *self, const SwSelected *a, const SwSelected *b)
{
  const SwChartTransition *first = &self->chart->transitions[a->transition];
  const SwChartTransition *second = &self->chart->transitions[b->transition];

  return has_active (self, MAX (a->low, b->low), MIN (a->high, b->high))
         && !(first->source == second->source && first->source->kind == SW_VERTEX_FORK)
         && !(find_join (first) != NULL && find_join (first) == find_join (second));
}

/* Of two that exit the same state, the earlier wins, unless the later starts inside its source. */
static void
add_unless_preempted (SwInterpreter *self, guint32 index)
{
  const SwChartTransition *transitions = self->chart->transitions;
  SwSelected added = find_exits (self, index), *others = self->selected.items;
  guint32 n_kept = 0;

  for (guint32 i = 0; i < self->selected.length; i++)
    if (conflict (self, &others[i], &added)
        && !is_inside (transitions[index].source, transitions[others[i].transition].source))
      {
        sw_vector_push (&self->preempted, others[i].transition);
        sw_vector_push (&self->preempted, index);
        return;
      }
  for (guint32 i = 0; i < self->selected.length; i++)
    if (!conflict (self, &others[i], &added))
      others[n_kept++] = others[i];
  self->selected.length = n_kept;
  sw_vector_push (&self->selected, added);
}

/* Selects the vertex's first candidate whose condition holds, or all those of a fork. */
static gboolean
select_from (SwInterpreter *self, const SwVertex *vertex, SwList candidates, gboolean is_eventless)
{
  gboolean is_found = FALSE;

  if (vertex->kind == SW_VERTEX_JOIN && is_waiting (self, vertex))
    return FALSE;
  /* UML's completion transition. */
  if (is_eventless && follows (self, SW_SEMANTICS_UML) && self->facts[vertex->index].has_final
      && !is_complete (self, vertex))
    return FALSE;
  for (guint32 i = 0; i < candidates.length && (!is_found || vertex->kind == SW_VERTEX_FORK); i++)
    {
      const SwChartTransition *transition = &self->chart->transitions[candidates.items[i]];

      if (transition->source != vertex || !sw_interpreter_test (self, transition->condition)
          || (is_found && transition->condition != NULL
              && transition->condition->kind == SW_CONDITION_ELSE))
        continue;
      is_found = TRUE;
      if (sw_set_add (&self->scratch, candidates.items[i]))
        add_unless_preempted (self, candidates.items[i]);
    }
  return is_found;
}

/* UML, and XState on an event: a state is tried only if none inside it has a transition. Returns
 * whether any has, and moves the place past the state's active descendants. */
static gboolean
select_innermost (SwInterpreter *self, guint32 *place, SwList candidates, gboolean is_eventless)
{
  const SwIndices *active = &self->held[SW_HELD_ACTIVE];
  const SwVertex *vertex = get_active (self, (*place)++);
  gboolean is_found = FALSE;

  while (*place < active->length && active->items[*place] < vertex->end)
    is_found |= select_innermost (self, place, candidates, is_eventless);
  return is_found || select_from (self, vertex, candidates, is_eventless);
}

gboolean
sw_interpreter_select (SwInterpreter *self, SwList candidates, gboolean is_eventless)
{
  const SwIndices *active = &self->held[SW_HELD_ACTIVE];

  self->selected.length = self->preempted.length = self->known.length = self->scratch.length = 0;
  if (candidates.length == 0)
    return FALSE;

  const SwChartTransition *first = &self->chart->transitions[candidates.items[0]];
  /* Where only one state has any, as is usual, all rules come to the same. */
  if (first->source == self->chart->transitions[candidates.items[candidates.length - 1]].source)
    return select_from (self, first->source, candidates, is_eventless);
  if (follows (self, SW_SEMANTICS_UML) || (follows (self, SW_SEMANTICS_XSTATE) && !is_eventless))
    return select_innermost (self, &(guint32){ 0 }, candidates, is_eventless);
  for (guint32 i = 0; i < active->length; i++)
    {
      const SwVertex *vertex = get_active (self, i);

      if (i + 1 < active->length && active->items[i + 1] < vertex->end)
        continue;
      while (vertex != NULL && !select_from (self, vertex, candidates, is_eventless))
        vertex = vertex->parent;
    }
  return self->selected.length > 0;
}

/* Exits */

/* Returns the place where its pairs were. */
static guint32
forget (SwInterpreter *self, guint32 history)
{
  SwIndices *pairs = &self->held[SW_HELD_HISTORY];
  guint32 start = SW_BISECT (i, pairs->length / 2, pairs->items[2 * (gsize) i] < history);
  guint32 end = SW_BISECT (i, pairs->length / 2, pairs->items[2 * (gsize) i] <= history);

  sw_indices_cut (pairs, 2 * start, 2 * (end - start));
  return 2 * start;
}

static void
remember (SwInterpreter *self, const SwVertex *history)
{
  const SwIndices *active = &self->held[SW_HELD_ACTIVE];
  guint32 place = forget (self, history->index);

  self->has_remembered = TRUE;
  for (guint32 i = sw_set_find (active, history->parent->index + 1);
       i < active->length && active->items[i] < history->parent->end; i++)
    {
      const SwVertex *vertex = get_active (self, i);
      guint32 pair[] = { history->index, vertex->index };

      if (history->kind == SW_VERTEX_HISTORY ? vertex->parent != history->parent
                                             : has_active (self, vertex->index + 1, vertex->end))
        continue;
      /* In UML a state that was completed starts afresh. */
      if (follows (self, SW_SEMANTICS_UML) && vertex->parent == history->parent
          && vertex->kind == SW_VERTEX_FINAL)
        continue;
      sw_vector_insert (&self->held[SW_HELD_HISTORY], place, pair, 2);
      place += 2;
    }
}

static gboolean
is_exited (const SwInterpreter *self, guint32 vertex)
{
  for (guint32 i = 0; i < self->selected.length; i++)
    if (vertex >= self->selected.items[i].low && vertex < self->selected.items[i].high)
      return TRUE;
  return FALSE;
}

/* A join that waits is given up with the regions that it waits for. */
static gboolean
is_abandoned (const SwInterpreter *self, const SwVertex *join)
{
  const SwIndices *incoming = &self->facts[join->index].incoming;

  for (guint32 i = 0; i < self->selected.length; i++)
    if (find_join (&self->chart->transitions[self->selected.items[i].transition]) == join)
      return FALSE;
  for (guint32 i = 0; i < incoming->length; i++)
    if (!is_exited (self, self->chart->transitions[incoming->items[i]].source->index))
      return FALSE;
  return incoming->length > 0;
}

static void
exit_states (SwInterpreter *self)
{
  SwIndices *active = &self->held[SW_HELD_ACTIVE];

  for (guint32 i = 0; i < active->length; i++)
    {
      const SwIndices *histories = &self->facts[active->items[i]].histories;

      for (guint32 j = 0; j < histories->length && is_exited (self, active->items[i]); j++)
        remember (self, self->chart->vertices[histories->items[j]]);
    }
  for (guint32 i = active->length; i-- > 0;)
    {
      const SwVertex *vertex = get_active (self, i);
      const SwIndices *incoming = &self->facts[vertex->index].incoming;

      if (!is_exited (self, vertex->index)
          && !(vertex->kind == SW_VERTEX_JOIN && is_abandoned (self, vertex)))
        continue;
      if (vertex->parent != NULL)
        sw_interpreter_note (self, SW_CHART_MOVE_EXIT, vertex->index);
      sw_interpreter_execute (self, vertex->on_exit);
      sw_indices_cut (active, i, 1);
      for (guint32 j = 0; j < incoming->length; j++)
        sw_set_remove (&self->held[SW_HELD_ARRIVALS], incoming->items[j]);
    }
}

/* Entries. Vertices are entered in document order, so those before `first` are done with. */

static void add_targets (SwInterpreter *self, const SwChartTransition *transition, guint32 first);

/* Adds a vertex and its ancestors, up to one that is active and may need its other regions. */
static void
add_with_ancestors (SwInterpreter *self, const SwVertex *vertex, guint32 first)
{
  for (; vertex != NULL && vertex->index >= first; vertex = vertex->parent)
    if (!sw_set_add (&self->pending, vertex->index) || is_active (self, vertex))
      return;
}

/* XState enters what a history gives without the effect of its initial transition, and even if it
 * has not been exited. */
static void
note_restored (SwInterpreter *self, const SwVertex *vertex)
{
  if (!follows (self, SW_SEMANTICS_XSTATE))
    return;
  sw_set_add (&self->restored, vertex->index);
  sw_set_add (&self->quiet, vertex->index);
}

static void
add_target (SwInterpreter *self, const SwVertex *target, guint32 first)
{
  const SwIndices *pairs = &self->held[SW_HELD_HISTORY];
  const SwChartTransition *fallback = is_history (target) ? find_default (self, target) : NULL;
  gboolean is_remembered = FALSE;

  for (guint32 i = 0; i < pairs->length; i += 2)
    if (pairs->items[i] == target->index)
      {
        add_with_ancestors (self, self->chart->vertices[pairs->items[i + 1]], first);
        note_restored (self, self->chart->vertices[pairs->items[i + 1]]);
        is_remembered = TRUE;
      }
  if (!is_remembered && is_history (target) && find_fallback (self, target) != NULL)
    note_restored (self, find_fallback (self, target)->targets[0]);
  if (!is_remembered && fallback == NULL
      && (!is_history (target) || target->transitions.length > 0))
    {
      add_with_ancestors (self, target, first);
      return;
    }
  sw_interpreter_note (self, SW_CHART_MOVE_ENTRY, target->index);
  if (is_remembered)
    return;
  add_with_ancestors (self, target->parent, first);
  if (fallback == NULL)
    {
      if (find_fallback (self, target) != NULL
          && is_active (self, find_fallback (self, target)->targets[0]))
        add_targets (self, find_fallback (self, target), first);
      return;
    }
  sw_set_add (&self->defaults, target->transitions.items[0]);
  add_targets (self, fallback, first);
}

static void
add_targets (SwInterpreter *self, const SwChartTransition *transition, guint32 first)
{
  for (guint32 i = 0; i < transition->n_targets; i++)
    add_target (self, transition->targets[i], first);
}

static void
run_effect (SwInterpreter *self, guint32 transition, gboolean runs)
{
  sw_interpreter_note (self, SW_CHART_MOVE_TRANSITION, transition);
  if (runs)
    sw_interpreter_execute (self, self->chart->transitions[transition].effect);
}

static gboolean
lacks_child (const SwInterpreter *self, const SwVertex *vertex)
{
  return vertex->n_children > 0 && !sw_set_has_any (&self->pending, vertex->index + 1, vertex->end)
         && !has_active (self, vertex->index + 1, vertex->end);
}

/* Adds the children that no target has chosen. Only UML runs the effects on the way to them if the
 * vertex itself was not entered. */
static void
add_children (SwInterpreter *self, const SwVertex *vertex, gboolean is_entered)
{
  const SwVertexFacts *facts = &self->facts[vertex->index];
  gboolean runs =
      (is_entered || follows (self, SW_SEMANTICS_UML)) && !sw_set_has (&self->quiet, vertex->index);
  /* XState also skips them in the regions beside one that has a target. */
  gboolean are_regions_quiet = follows (self, SW_SEMANTICS_XSTATE)
                               && sw_set_has_any (&self->pending, vertex->index + 1, vertex->end);

  for (guint32 i = 0; vertex->kind == SW_VERTEX_PARALLEL && i < vertex->n_children; i++)
    if (!sw_vertex_is_pseudostate (vertex->children[i]) && !is_active (self, vertex->children[i])
        && sw_set_add (&self->pending, vertex->children[i]->index) && are_regions_quiet)
      sw_set_add (&self->quiet, vertex->children[i]->index);
  if (facts->initial != NULL && lacks_child (self, vertex))
    {
      const SwChartTransition *initial = find_default (self, facts->initial);

      if (initial != NULL)
        {
          sw_interpreter_note (self, SW_CHART_MOVE_ENTRY, facts->initial->index);
          run_effect (self, facts->initial->transitions.items[0], runs);
          add_targets (self, initial, vertex->index + 1);
        }
      else if (facts->initial->transitions.length > 0)
        sw_set_add (&self->pending, facts->initial->index);
    }
  if (facts->first_state != NULL && lacks_child (self, vertex))
    sw_set_add (&self->pending, facts->first_state->index);
  for (guint32 i = 0; i < self->defaults.length; i++)
    if (self->chart->transitions[self->defaults.items[i]].source->parent == vertex)
      run_effect (self, self->defaults.items[i], runs);
}

/* SCXML looks no further than the grandparent of a final state. */
static void
raise_done_events (SwInterpreter *self, const SwVertex *final)
{
  const SwVertex *at = final->parent;

  if (at->kind != SW_VERTEX_PARALLEL)
    {
      if (follows (self, SW_SEMANTICS_UML) && !is_complete (self, at))
        return;
      sw_interpreter_raise (self, SW_HELD_INTERNAL, at->done_event);
      at = at->parent;
    }
  for (; at != NULL && at->kind == SW_VERTEX_PARALLEL && is_complete (self, at);
       at = follows (self, SW_SEMANTICS_SCXML) ? NULL : at->parent)
    sw_interpreter_raise (self, SW_HELD_INTERNAL, at->done_event);
}

static void
enter_states (SwInterpreter *self)
{
  while (self->pending.length > 0)
    {
      const SwVertex *vertex = self->chart->vertices[self->pending.items[0]];
      const SwIndices *histories = &self->facts[vertex->index].histories;
      gboolean is_entered = sw_set_add (&self->held[SW_HELD_ACTIVE], vertex->index)
                            || sw_set_has (&self->restored, vertex->index);

      sw_indices_cut (&self->pending, 0, 1);
      if (is_entered && vertex->parent != NULL)
        sw_interpreter_note (self, SW_CHART_MOVE_ENTRY, vertex->index);
      if (is_entered)
        sw_interpreter_execute (self, vertex->on_entry);
      add_children (self, vertex, is_entered);
      if (is_entered && vertex->kind == SW_VERTEX_FINAL)
        raise_done_events (self, vertex);
      /* What will be overwritten before it is read would only multiply the states. */
      for (guint32 i = 0; i < histories->length; i++)
        if (!self->facts[histories->items[i]].is_read_inside)
          forget (self, histories->items[i]);
    }
  self->defaults.length = self->restored.length = self->quiet.length = 0;
}

void
sw_interpreter_enter (SwInterpreter *self, SwList vertices)
{
  sw_set_add (&self->pending, 0);
  for (guint32 i = 0; i < vertices.length; i++)
    add_target (self, self->chart->vertices[vertices.items[i]], 0);
  enter_states (self);
}

/* It exits nothing, so another transition may take its state away in the same microstep. */
static gboolean
stays_in_leaf (const SwChartTransition *transition)
{
  return transition->is_internal && transition->n_targets == 1
         && transition->targets[0] == transition->source && transition->source->n_children == 0;
}

void
sw_interpreter_take_microstep (SwInterpreter *self)
{
  const SwChartTransition *transitions = self->chart->transitions;
  SwSelected *selected = self->selected.items;

  for (guint32 i = 0; i < self->selected.length; i++)
    if (find_join (&transitions[selected[i].transition]) != NULL)
      sw_set_add (&self->held[SW_HELD_ARRIVALS], selected[i].transition);
  for (guint32 i = 0; i < self->selected.length; i++)
    if (find_join (&transitions[selected[i].transition]) != NULL)
      spare_regions (self, &selected[i], find_join (&transitions[selected[i].transition]));
  exit_states (self);
  for (guint32 i = 0; i < self->selected.length; i++)
    run_effect (self, selected[i].transition, TRUE);
  for (guint32 i = 0; i < self->selected.length; i++)
    if (!stays_in_leaf (&transitions[selected[i].transition]))
      add_targets (self, &transitions[selected[i].transition], 0);
  enter_states (self);
}

/* A diagram's final state merely has no way out. */
gboolean
sw_interpreter_has_halted (const SwInterpreter *self)
{
  return !follows (self, SW_SEMANTICS_UML) && is_complete (self, self->chart->vertices[0]);
}

/* The states stay active, so that a run shows where it ended. */
void
sw_interpreter_halt (SwInterpreter *self)
{
  for (guint32 i = self->held[SW_HELD_ACTIVE].length; i-- > 0;)
    sw_interpreter_execute (self, get_active (self, i)->on_exit);
  for (SwHeld list = SW_HELD_HISTORY; list < SW_N_HELD; list++)
    self->held[list].length = 0;
}

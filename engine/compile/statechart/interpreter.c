#include "engine/compile/statechart/interpreter.h"

#include "engine/compile/statechart/index-set.h"

#define MAX_MICROSTEPS 1000
/* A transient state may hold this many queued events, or one for each place that queues any. */
#define MIN_WAITING 12

static gboolean
is_else (const SwChartTransition *transition)
{
  return transition->condition != NULL && transition->condition->kind == SW_CONDITION_ELSE;
}

void
sw_list_transitions_tried (SwIndices *out, const SwStatechart *chart, const SwVertex *vertex,
                           gboolean have_triggers)
{
  for (gboolean are_last = FALSE; are_last <= TRUE; are_last++)
    for (guint32 i = 0; i < vertex->transitions.length; i++)
      {
        const SwChartTransition *transition = &chart->transitions[vertex->transitions.items[i]];

        if ((transition->n_keys > 0 || transition->trigger != NULL) == have_triggers
            && is_else (transition) == are_last)
          sw_vector_push (out, vertex->transitions.items[i]);
      }
}

static void
note_raised (SwInterpreter *self, guint32 event)
{
  self->events[event].is_raised = TRUE;
  self->max_waiting++;
}

static void
study_statements (SwInterpreter *self, const SwStatement *statements)
{
  for (const SwStatement *at = statements; at != NULL; at = at->next)
    if (at->kind == SW_STATEMENT_IF)
      {
        study_statements (self, at->then);
        study_statements (self, at->otherwise);
      }
    else if (at->kind != SW_STATEMENT_ACTION)
      note_raised (self, at->name);
}

/* Its children come first. */
static void
study_vertex (SwInterpreter *self, const SwVertex *vertex)
{
  SwVertexFacts *parent = &self->facts[vertex->parent != NULL ? vertex->parent->index : 0];

  sw_list_transitions_tried (&self->facts[vertex->index].eventless, self->chart, vertex, FALSE);
  self->has_eventless |= self->facts[vertex->index].eventless.length > 0;
  study_statements (self, vertex->on_entry);
  study_statements (self, vertex->on_exit);
  if (vertex->done_event != SW_NONE)
    note_raised (self, vertex->done_event);
  if (vertex->parent == NULL)
    return;
  parent->has_final |=
      vertex->kind == SW_VERTEX_FINAL
      || (vertex->parent->kind == SW_VERTEX_PARALLEL && self->facts[vertex->index].has_final);
  if (vertex->kind == SW_VERTEX_INITIAL)
    parent->initial = vertex;
  else if (vertex->kind == SW_VERTEX_HISTORY || vertex->kind == SW_VERTEX_DEEP_HISTORY)
    sw_vector_push (&parent->histories, vertex->index);
  else if (parent->first_state == NULL || !sw_vertex_is_pseudostate (vertex))
    parent->first_state = vertex;
}

void
sw_interpreter_init (SwInterpreter *self, const SwStatechart *chart)
{
  *self = (SwInterpreter){ chart, .facts = g_new0 (SwVertexFacts, chart->n_vertices),
                           .events = g_new0 (SwEventFacts, chart->n_events) };
  for (guint32 i = chart->n_vertices; i-- > 0;)
    study_vertex (self, chart->vertices[i]);
  for (guint32 i = 0; i < chart->n_transitions; i++)
    {
      const SwChartTransition *transition = &chart->transitions[i];

      study_statements (self, transition->effect);
      for (guint32 j = 0; j < transition->n_targets; j++)
        {
          const SwVertex *target = transition->targets[j];

          if (target->kind == SW_VERTEX_JOIN)
            sw_vector_push (&self->facts[target->index].incoming, i);
          if (target->parent != NULL && sw_vertex_contains (target->parent, transition->source))
            self->facts[target->index].is_read_inside = TRUE;
        }
    }
  self->max_waiting = MAX (self->max_waiting, MIN_WAITING);
}

void
sw_interpreter_clear (SwInterpreter *self)
{
  for (guint32 i = 0; i < self->chart->n_vertices; i++)
    {
      sw_vector_clear (&self->facts[i].eventless);
      sw_vector_clear (&self->facts[i].incoming);
      sw_vector_clear (&self->facts[i].histories);
    }
  for (guint32 i = 0; i < self->chart->n_events; i++)
    sw_vector_clear (&self->events[i].triggered);
  g_free (self->facts);
  g_free (self->events);
  for (SwHeld list = 0; list < SW_N_HELD; list++)
    sw_vector_clear (&self->held[list]);
  sw_vector_clear (&self->answers);
  sw_vector_clear (&self->moves);
  sw_vector_clear (&self->known);
  sw_vector_clear (&self->candidates);
  sw_vector_clear (&self->selected);
  sw_vector_clear (&self->preempted);
  sw_vector_clear (&self->pending);
  sw_vector_clear (&self->defaults);
  sw_vector_clear (&self->restored);
  sw_vector_clear (&self->quiet);
  sw_vector_clear (&self->scratch);
  sw_vector_clear (&self->snapshot);
  sw_vector_clear (&self->seen);
}

void
sw_interpreter_reset (SwInterpreter *self)
{
  self->phase = SW_CHART_UNSTARTED;
  for (SwHeld list = 0; list < SW_N_HELD; list++)
    self->held[list].length = 0;
}

/* The phase, then each list after its length. Empty lists at the end are left out. */
guint32
sw_interpreter_save (SwInterpreter *self, SwInterner *snapshots)
{
  SwIndices *words = &self->snapshot;
  SwHeld end = SW_N_HELD;

  while (end > 0 && self->held[end - 1].length == 0)
    end--;
  words->length = 0;
  sw_vector_push (words, self->phase);
  for (SwHeld list = 0; list < end; list++)
    {
      sw_vector_push (words, self->held[list].length);
      for (guint32 i = 0; i < self->held[list].length; i++)
        sw_vector_push (words, self->held[list].items[i]);
    }
  return sw_interner_add (snapshots, words->items, words->length);
}

void
sw_interpreter_load (SwInterpreter *self, const SwInterner *snapshots, guint32 number)
{
  guint32 length;
  const guint32 *at = sw_interner_get (snapshots, number, &length), *end = at + length;

  sw_interpreter_reset (self);
  self->phase = *at++;
  for (SwIndices *list = self->held; at < end; list++)
    for (guint32 n = *at++; n > 0; n--)
      sw_vector_push (list, *at++);
}

static gboolean
has_trigger (const SwChartTransition *transition, guint32 event)
{
  guint32 place = SW_BISECT (k, transition->n_keys, transition->keys[k].high < event);

  return place < transition->n_keys && transition->keys[place].low <= event;
}

/* All the transitions that an event fires, by source and in the order in which they are tried. */
static const SwIndices *
list_triggered (SwInterpreter *self, guint32 event)
{
  const SwStatechart *chart = self->chart;
  SwEventFacts *facts = &self->events[event];

  if (facts->is_listed)
    return &facts->triggered;
  facts->is_listed = TRUE;
  self->scratch.length = 0;
  for (guint32 i = 0; i < chart->n_vertices; i++)
    sw_list_transitions_tried (&self->scratch, chart, chart->vertices[i], TRUE);
  for (guint32 i = 0; i < self->scratch.length; i++)
    if (has_trigger (&chart->transitions[self->scratch.items[i]], event))
      sw_vector_push (&facts->triggered, self->scratch.items[i]);
  return &facts->triggered;
}

/* Those of them that leave an active vertex. */
static SwList
list_candidates (SwInterpreter *self, guint32 event)
{
  const SwIndices *triggered = list_triggered (self, event);

  self->candidates.length = 0;
  for (guint32 i = 0; i < triggered->length; i++)
    if (sw_set_has (&self->held[SW_HELD_ACTIVE],
                    self->chart->transitions[triggered->items[i]].source->index))
      sw_vector_push (&self->candidates, triggered->items[i]);
  return sw_indices_as_list (&self->candidates);
}

static SwList
list_eventless (SwInterpreter *self)
{
  const SwIndices *active = &self->held[SW_HELD_ACTIVE];

  self->candidates.length = 0;
  for (guint32 i = 0; self->has_eventless && i < active->length; i++)
    {
      const SwIndices *eventless = &self->facts[active->items[i]].eventless;

      if (eventless->length > 0)
        sw_indices_append (&self->candidates, eventless->items, eventless->length);
    }
  return sw_indices_as_list (&self->candidates);
}

SwList
sw_interpreter_list_conflicts (SwInterpreter *self, guint32 event)
{
  while (self->answers.length < self->chart->n_guards)
    sw_vector_push (&self->answers, TRUE);
  self->n_askings = 0;
  sw_interpreter_select (self,
                         event != SW_NONE ? list_candidates (self, event) : list_eventless (self),
                         event == SW_NONE);
  return sw_indices_as_list (&self->preempted);
}

static guint32
count_waiting (const SwInterpreter *self)
{
  return self->held[SW_HELD_INTERNAL].length + self->held[SW_HELD_EXTERNAL].length;
}

static gboolean
may_move (SwInterpreter *self)
{
  return count_waiting (self) > 0
         || (self->phase == SW_CHART_RUNNING && list_eventless (self).length > 0);
}

void
sw_interpreter_place (SwInterpreter *self, SwList vertices)
{
  sw_interpreter_reset (self);
  self->moves.length = self->answers.length = self->n_askings = 0;
  sw_interpreter_enter (self, vertices);
  self->held[SW_HELD_INTERNAL].length = self->held[SW_HELD_EXTERNAL].length = 0;
  self->phase = SW_CHART_RUNNING;
  if (sw_interpreter_has_halted (self) || !may_move (self))
    self->phase = SW_CHART_STABLE;
}

/* XState stops taking eventless transitions once they leave the active states as they were, and
 * write no history. */
static void
take_eventless (SwInterpreter *self)
{
  const SwIndices *active = &self->held[SW_HELD_ACTIVE];
  g_auto (SwIndices) before = { 0 };

  sw_indices_append (&before, active->items, active->length);
  self->has_remembered = FALSE;
  sw_interpreter_take_microstep (self);
  if (self->chart->semantics == SW_SEMANTICS_XSTATE && !self->has_remembered
      && before.length == active->length
      && memcmp (before.items, active->items, before.length * sizeof (guint32)) == 0)
    self->phase = SW_CHART_DRAINING;
}

/* Takes the eventless transitions, or else the next queued event. FALSE if there is neither. */
static gboolean
advance (SwInterpreter *self)
{
  SwIndices *queue =
      &self->held[self->held[SW_HELD_INTERNAL].length > 0 ? SW_HELD_INTERNAL : SW_HELD_EXTERNAL];
  guint32 event;

  if (self->phase == SW_CHART_RUNNING && sw_interpreter_select (self, list_eventless (self), TRUE))
    {
      take_eventless (self);
      return TRUE;
    }
  if (queue->length == 0)
    return FALSE;
  event = queue->items[0];
  sw_indices_cut (queue, 0, 1);
  self->phase = SW_CHART_RUNNING;
  if (sw_interpreter_select (self, list_candidates (self, event), FALSE))
    sw_interpreter_take_microstep (self);
  return TRUE;
}

/* Whether the macrostep has been here before. A collision would only end it early. */
static gboolean
has_come_back (SwInterpreter *self)
{
  guint64 hash = self->phase;

  for (SwHeld list = 0; list < SW_N_HELD; list++)
    {
      for (guint32 i = 0; i < self->held[list].length; i++)
        hash = hash * 1000003 + self->held[list].items[i];
      hash = sw_hash_mix (hash, self->held[list].length);
    }
  for (guint32 i = 0; i < self->seen.length; i++)
    if (self->seen.items[i] == hash)
      return TRUE;
  sw_vector_push (&self->seen, hash);
  return FALSE;
}

/* Whether to leave the rest of the macrostep to a transient state. */
static gboolean
must_pause (SwInterpreter *self)
{
  if (!has_come_back (self) && self->n_askings < self->max_askings
      && self->seen.length <= MAX_MICROSTEPS && count_waiting (self) <= 8 * self->max_waiting)
    return FALSE;
  if (count_waiting (self) > self->max_waiting)
    {
      self->phase = SW_CHART_OVERFLOW;
      self->held[SW_HELD_INTERNAL].length = self->held[SW_HELD_EXTERNAL].length = 0;
    }
  return TRUE;
}

static void
run_to_completion (SwInterpreter *self)
{
  self->seen.length = 0;
  while (!sw_interpreter_has_halted (self) && may_move (self))
    {
      if (self->open_guard != SW_NONE || must_pause (self))
        return;
      if (!advance (self))
        break;
    }
  if (sw_interpreter_has_halted (self))
    sw_interpreter_halt (self);
  self->phase = SW_CHART_STABLE;
}

void
sw_interpreter_run (SwInterpreter *self, SwList candidates, gboolean rejects)
{
  self->moves.length = self->n_askings = 0;
  self->open_guard = SW_NONE;
  self->is_taken = self->phase != SW_CHART_STABLE;
  switch (self->phase)
    {
    case SW_CHART_STABLE:
      if (sw_interpreter_has_halted (self))
        return;
      self->is_taken = sw_interpreter_select (self, candidates, FALSE);
      /* SCXML and XState try the eventless transitions again even after an event that they ignore.
       */
      if (!self->is_taken && (rejects || self->chart->semantics == SW_SEMANTICS_UML))
        return;
      sw_interpreter_take_microstep (self);
      self->phase = SW_CHART_RUNNING;
      break;
    case SW_CHART_UNSTARTED:
      sw_interpreter_enter (self, (SwList){ 0 });
      self->phase = SW_CHART_RUNNING;
      break;
    case SW_CHART_RUNNING:
    case SW_CHART_DRAINING:
      break;
    case SW_CHART_OVERFLOW:
      return;
    }
  run_to_completion (self);
}

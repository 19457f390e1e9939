#include "engine/parse/history.h"

#include "engine/host/sites.h"
#include "engine/parse/endings.h"
#include "engine/run/run-private.h"
#include "engine/run/step/step-private.h"

#include <glib/gi18n-lib.h>

#define STEPS_BETWEEN_CHECKS 16384
/* The run's lazy DFA is worth starting only after this many steps that merely read on. */
#define MIN_PLAIN_STEPS 6

typedef struct
{
  SwHistory *history;
  SwParseSubsets *subsets;
  const SwMachine *machine;
  SwRun *run;
  gboolean is_kept;
  gboolean *captures; /* by action: whether it may capture text */
  guint32 *left_in;   /* by state: the subset that the run last jumped away from there */
  SwInterner jumps;   /* a transition and an action */
  SwIndices endings;  /* by jump: twice its ending, plus one if that is complete */

  guint32 subset;
  guint32 caller;
  guint32 token_start; /* the position where the frame began, or its last token ended */
  gint64 p;            /* where the next step is expected */
  gint64 token_p;      /* in a lexer, where the match that is under way starts */
} Follower;

gboolean
sw_check_tree_size (const SwLimits *limits, guint64 size, GError **error)
{
  g_autofree char *limit = NULL;

  if (size <= sw_limits_get (limits, SW_LIMIT_TREE_SIZE))
    return TRUE;
  limit = sw_limits_describe_need (limits, SW_LIMIT_TREE_SIZE, size);
  /* Translators: as in "the parse tree is past the limit of 32M keys or nodes in a tree" */
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE, _ ("the parse tree is %s"), limit);
  return FALSE;
}

static const SwParseSubset *
get_subset (const Follower *self)
{
  return &self->subsets->subsets.items[self->subset];
}

static guint32
clamp_offset (const Follower *self, gint64 offset)
{
  return (guint32) CLAMP (offset, 0, self->run->setup.input->length);
}

/* Fills in the position and the frame. */
static void
add_mark (Follower *self, SwHistoryMarkKind kind, gint64 p, SwHistoryMark mark)
{
  mark.position = self->history->steps.length;
  mark.p = clamp_offset (self, p);
  mark.subset = self->subset;
  mark.caller = self->caller;
  mark.kind = kind;
  if (self->is_kept)
    sw_vector_push (&self->history->marks, mark);
}

static void
add_step (Follower *self, guint32 transition)
{
  if (self->is_kept)
    sw_vector_push (&self->history->steps, transition);
  if (transition != SW_NONE)
    self->subset = self->subsets->transitions.items[transition].target;
}

static void
begin (Follower *self, guint32 subset, gint64 p)
{
  self->subset = subset;
  self->token_start = self->history->steps.length;
  add_mark (self, SW_HISTORY_BEGIN, p, (SwHistoryMark){ 0 });
}

/* A program that jumps to a state which is no entry point has saved it earlier. */
static void
begin_at (Follower *self, guint32 state, gint64 p)
{
  guint32 subset = sw_parse_subsets_enter (self->subsets, state);

  if (subset == SW_LOST_SUBSET && state < self->machine->n_states
      && self->left_in[state] != SW_LOST_SUBSET)
    subset = sw_parse_subsets_resume (self->subsets, self->left_in[state]);
  begin (self, subset, p);
}

static gboolean
is_between_tokens (const Follower *self)
{
  const SwParseSubset *subset = get_subset (self);

  return subset->instance != NULL && subset->instance->is_scanner
         && sw_parse_subsets_get_item (self->subsets, subset, 0)->site == SW_NONE;
}

/* Ends the frame's readings where they stand: as complete ones if they may be, and can. */
static void
end (Follower *self, gboolean may_be_complete, gint64 p)
{
  const SwParseSubset *subset = get_subset (self);
  SwHistoryMark mark = { .ending = SW_NONE };

  if (subset->instance != NULL)
    self->left_in[subset->state] = self->subset;
  if (!self->is_kept)
    return;
  if (may_be_complete && subset->instance != NULL && !subset->instance->is_scanner
      && sw_machine_is_final (self->machine, subset->state))
    mark.ending = sw_parse_subsets_accept (self->subsets, self->subset, 0);
  mark.is_complete = mark.ending != SW_NONE || (may_be_complete && is_between_tokens (self));
  if (mark.ending == SW_NONE)
    mark.ending = sw_parse_subsets_stop (self->subsets, self->subset);
  add_mark (self, SW_HISTORY_END, p, mark);
}

/* The same for an action that leaves the frame, after the transition that read the step's key. */
static void
end_by_action (Follower *self, guint32 transition, guint32 action, gint64 p)
{
  guint32 jump;

  if (!self->is_kept || transition == SW_NONE || transition == SW_LOST_TRANSITION)
    {
      end (self, TRUE, p);
      return;
    }
  jump = sw_interner_add (&self->jumps, (const guint32[]){ transition, action }, 2);
  if (jump == self->endings.length)
    {
      gboolean is_complete;
      guint32 ending = sw_parse_subsets_jump (self->subsets, transition, action, &is_complete);

      sw_vector_push (&self->endings, 2 * ending + is_complete);
    }
  self->left_in[get_subset (self)->state] = self->subset;
  add_mark (self, SW_HISTORY_END, p,
            (SwHistoryMark){ .ending = self->endings.items[jump] / 2,
                             .is_complete = self->endings.items[jump] % 2 });
}

/* The token is the longest match of its pattern, so its last key is the last after which that
 * pattern accepts. */
static void
end_token (Follower *self, const SwEvent *token, gint64 next_p)
{
  const SwIndices *steps = &self->history->steps;
  SwHistoryMark mark = { .ending = SW_NONE,
                         .last = steps->length,
                         .next_p = clamp_offset (self, next_p),
                         .pattern = token->index };

  for (; mark.last > self->token_start; mark.last--)
    {
      guint32 transition = steps->items[mark.last - 1];

      if (transition != SW_NONE)
        mark.ending = sw_parse_subsets_accept (
            self->subsets, self->subsets->transitions.items[transition].target, token->index);
      if (mark.ending != SW_NONE)
        break;
    }
  self->subset =
      sw_parse_subsets_enter (self->subsets, get_subset (self)->instance->nfa->root.state);
  self->token_start = steps->length;
  add_mark (self, SW_HISTORY_TOKEN, token->to, mark);
}

static void
call (Follower *self, guint32 state, gint64 p)
{
  SwHistory *history = self->history;

  /* With nothing kept, the callers are just a stack. */
  if (!self->is_kept)
    history->callers.length = self->caller + 1;
  sw_vector_push (&history->callers, (SwHistoryCaller){ self->subset, self->caller,
                                                        history->marks.length, self->token_start });
  self->caller = history->callers.length - 1;
  add_mark (self, SW_HISTORY_CALL, p, (SwHistoryMark){ 0 });
  begin_at (self, state, p);
}

static void
return_to_caller (Follower *self, gint64 p)
{
  SwHistoryCaller caller = self->history->callers.items[self->caller];

  self->subset = caller.subset;
  self->caller = caller.caller;
  self->token_start = caller.token_start;
  add_mark (self, SW_HISTORY_RETURN, p, (SwHistoryMark){ 0 });
}

/* Whether two states are the starts of one start condition. */
static gboolean
are_twin_starts (const Follower *self, guint32 a, guint32 b)
{
  const SwLexerEffects *lexer = self->run->setup.effects->lexer;

  return lexer != NULL && a != b && MAX (a, b) < self->machine->n_states
         && lexer->conditions[a] != SW_NONE && lexer->conditions[a] == lexer->conditions[b];
}

/* Catches up with what the host did between two steps. */
static void
arrive (Follower *self, guint32 state, gint64 p)
{
  if (are_twin_starts (self, state, get_subset (self)->state))
    {
      self->subset = sw_parse_subsets_enter (self->subsets, state);
      add_mark (self, SW_HISTORY_MOVE, p, (SwHistoryMark){ 0 });
    }
  else if (state != get_subset (self)->state && self->subset != SW_LOST_SUBSET
           && state != self->machine->error)
    {
      end (self, TRUE, self->p);
      begin_at (self, state, p);
    }
  else if (p != self->p)
    add_mark (self, SW_HISTORY_MOVE, p, (SwHistoryMark){ 0 });
  self->p = p;
}

/* The DFA has read a key that no reading can, as where Ragel builds what was not written. */
static guint32
lose_track (Follower *self, gint64 p)
{
  end (self, FALSE, p);
  begin (self, SW_LOST_SUBSET, p);
  return SW_LOST_TRANSITION;
}

static gboolean
reads_key (const SwMachine *machine, const SwStep *step)
{
  SwList actions;

  if (step->edge == SW_NONE || step->target == machine->error)
    return FALSE;
  actions = machine->lists[machine->edges[step->edge].actions];
  /* With one of these, a scanner has only looked at the key. */
  for (guint32 i = 0; i < actions.length; i++)
    if (machine->actions[actions.items[i]].kind > SW_ACTION_LAST)
      return FALSE;
  return TRUE;
}

/* transition is that which the frame has just taken, or SW_NONE. An instance that the step leaves
 * ends at end_p. Returns whether the frame is still as that transition left it. */
static gboolean
follow_event (Follower *self, const SwEvent *event, guint32 transition, gint64 end_p)
{
  switch (event->kind)
    {
    case SW_EVENT_CAPTURE:
      if (self->is_kept)
        sw_vector_push (&self->history->captures,
                        (SwHistoryCapture){ event->index, clamp_offset (self, event->from),
                                            clamp_offset (self, event->to) });
      return TRUE;
    case SW_EVENT_TOKEN:
      if (self->subset != SW_LOST_SUBSET && get_subset (self)->instance->is_scanner)
        end_token (self, event, self->p);
      else
        {
          end (self, FALSE, event->to);
          begin_at (self, self->run->stepper->step.target, self->p);
        }
      return FALSE;
    case SW_EVENT_CALL:
      call (self, (guint32) event->to, self->p);
      return FALSE;
    case SW_EVENT_RETURN:
    case SW_EVENT_NEXT:
    case SW_EVENT_GOTO:
      if (event->kind != SW_EVENT_RETURN && is_between_tokens (self)
          && event->to == get_subset (self)->state)
        return FALSE;
      end_by_action (self, transition, event->index, end_p);
      if (self->caller != SW_NONE
          && (event->kind == SW_EVENT_RETURN || (event->effect != NULL && event->effect->pops)))
        return_to_caller (self, self->p);
      else
        begin_at (self, (guint32) event->to, self->p);
      return FALSE;
    default:
      return TRUE;
    }
}

/* A lexer's start conditions follow each other, whatever its stack holds. After REJECT, the next
 * token starts where the last one did. Returns whether the step had any event. */
static gboolean
follow_lexer_events (Follower *self, const SwStep *step)
{
  const SwEvent *token = NULL;

  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind == SW_EVENT_TOKEN && self->subset != SW_LOST_SUBSET)
      {
        if (token != NULL)
          end_token (self, token, self->token_p);
        token = event;
      }
  if (token != NULL)
    end_token (self, token, self->p);
  if (self->run->setup.effects->lexer
          ->conditions[step->target != self->machine->error ? step->target : step->cs]
      == SW_NONE)
    return step->n_events > 0;
  self->token_p = self->p;
  if (step->choice == SW_NONE && step->next != self->machine->error)
    (self->subset == SW_LOST_SUBSET ? begin_at : arrive) (self, step->next, self->p);
  return TRUE;
}

/* Returns whether the step did no more than read on. */
static gboolean
follow_step (Follower *self, const SwStep *step, const SwConfig *after)
{
  SwHistory *history = self->history;
  gboolean is_read = reads_key (self->machine, step);
  guint32 transition = SW_NONE;
  gboolean is_plain = is_read;
  guint32 n_marks;

  arrive (self, step->cs, step->p);
  history->subset = self->subset;
  history->caller = self->caller;
  if (is_read)
    transition = step->conditions == SW_NONE
                     ? sw_parse_subsets_step (self->subsets, self->subset, step->key)
                     : sw_parse_subsets_find_transition (self->subsets, self->subset, step);
  if (is_read && transition == SW_NONE)
    transition = lose_track (self, step->p);
  add_step (self, transition);
  if (step->target == self->machine->error || (!is_read && step->next == self->machine->error))
    add_mark (self, SW_HISTORY_FAIL, step->p, (SwHistoryMark){ 0 });
  if (step->target == self->machine->error && !step->is_eof && self->is_kept)
    sw_vector_push (&history->failures, (SwHistoryFailure){ history->steps.length, step->key });

  n_marks = history->marks.length;
  self->p = step->next_p + (after->is_on_key && is_read && after->stop == SW_STOP_LEAVE);
  if (self->machine->lexer != NULL)
    is_plain &= !follow_lexer_events (self, step);
  for (const SwEvent *event = step->events;
       event < step->events + step->n_events && self->machine->lexer == NULL; event++)
    is_plain &= follow_event (self, event, is_plain ? transition : SW_NONE,
                              is_read ? self->p : MIN (step->p, self->p));
  if (history->marks.length == n_marks && (!is_read || self->p != step->p + 1))
    add_mark (self, SW_HISTORY_MOVE, self->p, (SwHistoryMark){ 0 });
  return is_plain && self->p == step->p + 1;
}

/* An SwStepFilter: all steps are wanted but those that follow_keys() can take. */
static gboolean
is_wanted (const SwStep *step, gpointer data)
{
  const Follower *self = data;

  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind == SW_EVENT_ACTION ? self->captures[event->index]
                                       : event->kind >= SW_EVENT_TOKEN)
      return TRUE;
  return step->conditions != SW_NONE || step->next_p != step->p + 1
         || !reads_key (self->machine, step);
}

/* Lets the run take as many plain steps as it has cached, and follows their keys. */
static void
follow_keys (Follower *self, guint64 max_position)
{
  SwRun *run = self->run;
  guint64 position = run->state.position;

  if (run->state.config.stop != SW_STOP_NONE)
    return;
  arrive (self, run->state.config.cs, run->state.config.p);
  sw_run_take_cached_steps (run, max_position);
  g_assert (run->state.config.p - self->p == (gint64) (run->state.position - position));
  for (; self->p < run->state.config.p; self->p++)
    {
      guint32 transition = sw_parse_subsets_step (self->subsets, self->subset,
                                                  sw_input_chunk_get (&run->chunk, self->p));

      add_step (self, transition != SW_NONE ? transition : lose_track (self, self->p));
    }
}

static gboolean
check_limits (const Follower *self, GError **error)
{
  const SwLimits *limits = self->run->setup.limits;
  g_autofree char *limit = NULL;

  if (sw_parse_subsets_get_size (self->subsets) <= sw_limits_get (limits, SW_LIMIT_MEMORY))
    return !self->is_kept
           || sw_check_tree_size (
               limits, MAX (self->run->state.position, (guint64) self->run->setup.input->length),
               error);
  limit = sw_limits_describe (limits, SW_LIMIT_MEMORY);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE, _ ("the parse tree is %s"), limit);
  return FALSE;
}

static gboolean
follow_steps (Follower *self, GCancellable *cancellable, GError **error)
{
  SwRun *run = self->run;
  guint64 next_check = 0;
  guint n_plain = 0;

  for (gboolean is_first = TRUE; !run->has_ended; is_first = FALSE)
    {
      const SwStep *step;

      if (run->state.position >= next_check)
        {
          if (g_cancellable_set_error_if_cancelled (cancellable, error)
              || !check_limits (self, error))
            return FALSE;
          next_check = run->state.position + STEPS_BETWEEN_CHECKS;
        }
      if (n_plain >= MIN_PLAIN_STEPS && run->state.position >= SW_CACHE_STEPS_FROM)
        follow_keys (self, next_check);
      step = sw_run_step (run);
      /* Until the first step, the host program may yet choose where to start. */
      if (is_first)
        {
          self->p = self->token_p = step != NULL ? step->p : run->state.config.p;
          begin_at (self, step != NULL ? step->cs : run->state.config.cs, self->p);
        }
      if (step != NULL)
        n_plain = follow_step (self, step, &run->state.config) && !is_wanted (step, self)
                      ? n_plain + 1
                      : 0;
    }
  return TRUE;
}

/* A lexer that asks in an action has matched its token all the same. Returns whether it has. */
static gboolean
follow_unanswered_step (Follower *self)
{
  SwStep step = self->run->stepper->step;
  const SwEvent *token = NULL;

  for (guint32 i = 0; step.choice != SW_NONE && self->machine->lexer != NULL && i < step.n_events;
       i++)
    token = step.events[i].kind == SW_EVENT_TOKEN ? &step.events[i] : token;
  if (token == NULL)
    return FALSE;
  step.next_p = token->to;
  follow_step (self, &step, &self->run->state.config);
  return TRUE;
}

/* Notes the frame that the result speaks of, and closes all frames. */
static void
finish (Follower *self, const SwResult *result)
{
  SwHistory *history = self->history;
  gint64 p = self->p;

  if (follow_unanswered_step (self))
    p = self->p;
  else if (result->verdict != SW_VERDICT_REJECTED)
    {
      arrive (self, result->cs, self->p);
      history->subset = self->subset;
      history->caller = self->caller;
    }
  else if (history->steps.length > 0 && sw_vector_last (&history->steps) != SW_NONE)
    p = MAX (p, result->last_p + 1);
  history->n_run_marks = history->marks.length;
  end (self, result->verdict == SW_VERDICT_ACCEPTED, p);
  while (self->caller != SW_NONE)
    {
      return_to_caller (self, p);
      end (self, FALSE, p);
    }
}

static gboolean *
list_capturing_actions (const SwEffects *effects)
{
  gboolean *captures = g_new0 (gboolean, effects->machine->n_actions + 1);

  for (guint32 i = 0; i < effects->machine->n_actions; i++)
    for (guint j = 0; j < effects->actions[i].n_effects; j++)
      captures[i] |= effects->actions[i].effects[j].kind == SW_EFFECT_CAPTURE;
  return captures;
}

gboolean
sw_history_follow (SwHistory *history, SwParseSubsets *subsets, SwRun *run, gboolean is_kept,
                   GCancellable *cancellable, GError **error)
{
  const SwMachine *machine = subsets->machine;
  Follower self = { history, subsets, machine, run, is_kept, .caller = SW_NONE };
  gboolean has_ended;

  g_assert (run->state.position == 0 && run->machine->n_states == machine->n_states);
  *history = (SwHistory){ subsets, .subset = SW_LOST_SUBSET, .caller = SW_NONE };
  self.captures = is_kept ? list_capturing_actions (run->setup.effects)
                          : g_new0 (gboolean, machine->n_actions + 1);
  self.left_in = g_new0 (guint32, machine->n_states);
  run->filter = is_wanted;
  run->filter_data = &self;
  sw_stepper_set_all_marks (run->stepper, is_kept);
  has_ended = follow_steps (&self, cancellable, error);
  if (has_ended && run->result.error != NULL)
    g_propagate_error (error, g_error_copy (run->result.error));
  else if (has_ended)
    finish (&self, &run->result);
  run->filter = NULL;
  g_free (self.captures);
  g_free (self.left_in);
  sw_interner_clear (&self.jumps);
  sw_indices_clear (&self.endings);
  return has_ended && run->result.error == NULL;
}

void
sw_history_clear (SwHistory *history)
{
  sw_indices_clear (&history->steps);
  sw_vector_clear (&history->marks);
  sw_vector_clear (&history->callers);
  sw_vector_clear (&history->captures);
  sw_vector_clear (&history->failures);
}

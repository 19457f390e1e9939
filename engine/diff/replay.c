#include "engine/diff/replay.h"

guint32
sw_diff_get_action (const SwDiffQuery *query, guint side, const SwEvent *event)
{
  const SwChoice *choice;

  if (event->kind != SW_EVENT_ANSWER && event->kind != SW_EVENT_KNOWN)
    return event->kind == SW_EVENT_ACTION ? event->index : SW_NONE;
  choice = &query->pair->effects[side]->choices[event->index];
  return choice->kind == SW_CHOICE_CONDITION && query->identities->is_watched[side][choice->action]
             ? choice->action
             : SW_NONE;
}

/* Error actions also run where the file ends in a state that is not final. */
gboolean
sw_diff_recovers (const SwDiffPair *pair, guint side, const SwStep *step)
{
  const SwMachine *machine = pair->machines[side];

  if (!step->is_eof || step->next == machine->error)
    return step->target == machine->error && step->next != machine->error;
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind >= SW_EVENT_NEXT && event->kind <= SW_EVENT_RETURN
        && pair->is_error_action[side][event->index])
      return !sw_machine_is_final (machine, step->cs);
  return FALSE;
}

static gboolean
starts_token (const SwMachine *machine, const SwStep *step)
{
  SwList list = machine->lists[step->is_eof ? 0 : machine->states[step->cs].from_actions];

  for (guint32 i = 0; i < list.length; i++)
    if (machine->actions[list.items[i]].kind == SW_ACTION_SET_TS)
      return TRUE;
  return FALSE;
}

static gboolean
steers (const SwMachine *machine, const SwEvent *event)
{
  return ((event->kind >= SW_EVENT_NEXT && event->kind <= SW_EVENT_LEAVE)
          || event->kind == SW_EVENT_ABORT || event->kind == SW_EVENT_MOVE)
         && event->index < machine->n_actions
         && machine->actions[event->index].kind == SW_ACTION_USER;
}

static void
add_step (const SwDiffQuery *query, guint side, const SwStep *step, gint64 ts, SwReplay *run)
{
  const SwMachine *machine = query->pair->machines[side];
  SwReplayStep kept = {
    step->p,
    step->next_p,
    step->key,
    step->cs,
    step->edge,
    step->next,
    .steerer = SW_NONE,
    .jump = SW_NONE,
    .is_end = step->is_eof,
    .recovers = sw_diff_recovers (query->pair, side, step),
  };

  kept.fails = kept.recovers || step->target == machine->error;
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    {
      guint32 action = sw_diff_get_action (query, side, event);
      gint64 p = event->kind == SW_EVENT_ACTION ? event->from : step->p;

      if (action != SW_NONE)
        sw_vector_push (&run->outputs, (SwReplayOutput){ action, run->steps.length, p,
                                                         ts != SW_NO_OFFSET ? ts : p });
      if (event->kind == SW_EVENT_TOKEN)
        {
          kept.pattern = event->index;
          kept.token[0] = event->from;
          kept.token[1] = event->to;
        }
      if (!steers (machine, event) || (event->kind == SW_EVENT_MOVE && kept.steerer != SW_NONE))
        continue;
      kept.steerer = event->index;
      kept.control = event->kind;
      if (event->kind >= SW_EVENT_NEXT && event->kind <= SW_EVENT_CALL)
        kept.jump = (guint32) event->to;
    }
  sw_vector_push (&run->steps, kept);
}

SwReplay
sw_replay (const SwDiffQuery *query, guint side, const SwSearchNode *last, gboolean has_answers,
           const SwOtherKey *other)
{
  SwEffects *effects = query->pair->effects[side];
  SwSymbolicInput input = last->input;
  SwReplay self = { .setup = { effects, .start = query->starts[last->origin].states[side],
                               .no_eof = query->pair->options.no_eof, .resume = query->resumes } };
  g_autoptr (SwRun) run = NULL;
  const SwResult *result;
  gint64 ts = SW_NO_OFFSET;

  input.answer = has_answers ? input.answer : SW_NONE;
  self.witness = sw_search_dup_witness (query->search, input, side);
  if (other)
    self.witness->keys[other->position] = other->key;
  self.witness->is_complete = !has_answers;
  if (has_answers && query->follows_values)
    sw_witness_defer_to_code (self.witness, &self.setup);

  run = sw_witness_start_run (self.witness, &self.setup);
  for (const SwStep *step; (step = sw_run_step (run)); ts = sw_run_get_config (run)->ts)
    add_step (query, side, step, starts_token (effects->machine, step) ? step->p : ts, &self);
  result = sw_run_get_result (run);
  self.verdict = result->verdict;
  self.stop = result->stop;
  self.p = result->p;
  self.last_p = result->stop != SW_STOP_END ? result->last_p : input.length;
  if (self.steps.length == 0 || (self.stop == SW_STOP_END && !sw_vector_last (&self.steps).is_end))
    sw_vector_push (&self.steps,
                    (SwReplayStep){ self.p, self.p, 0, result->cs, SW_NONE, result->cs,
                                    .steerer = SW_NONE, .jump = SW_NONE, .is_end = TRUE });
  return self;
}

void
sw_replay_clear (SwReplay *run)
{
  sw_witness_free (run->witness);
  sw_vector_clear (&run->steps);
  sw_vector_clear (&run->outputs);
}

/* The first step from one on that gets to a position, or else the last. */
static guint32
find_step_at (const SwReplay *run, guint32 from, gint64 p)
{
  while (from + 1 < run->steps.length && run->steps.items[from].p < p)
    from++;
  return MIN (from, run->steps.length - 1);
}

static gboolean
find_edited_outputs (const SwCodeEdit *edit, const SwReplay runs[2], SwParting *parting)
{
  for (guint side = 0; side < 2; side++)
    {
      guint32 i = 0;

      while (i < runs[side].outputs.length
             && runs[side].outputs.items[i].action != edit->actions[side])
        i++;
      if (i == runs[side].outputs.length)
        return FALSE;
      parting->outputs[side] = &runs[side].outputs.items[i];
      parting->steps[side] = parting->outputs[side]->step;
    }
  parting->p = parting->outputs[1]->p;
  return parting->outputs[0]->p == parting->p;
}

static const SwReplayOutput *
next_output (const SwDiffQuery *query, guint side, const SwReplay *run, guint32 *index)
{
  while (*index < run->outputs.length
         && sw_diff_is_ignored (query, side, run->outputs.items[*index].action))
    ++*index;
  return *index < run->outputs.length ? &run->outputs.items[(*index)++] : NULL;
}

/* An action that runs later is no part of this step, unless its token has begun. */
static void
part_at_outputs (const SwReplay runs[2], SwParting *parting)
{
  const SwReplayOutput **outputs = parting->outputs;

  parting->p =
      MIN (outputs[0] ? outputs[0]->p : G_MAXINT64, outputs[1] ? outputs[1]->p : G_MAXINT64);
  for (guint side = 0; side < 2; side++)
    {
      if (outputs[side] && MIN (outputs[side]->p, outputs[side]->ts) > parting->p)
        outputs[side] = NULL;
      parting->steps[side] = outputs[side]
                                 ? outputs[side]->step
                                 : find_step_at (&runs[side], parting->steps[side], parting->p);
    }
}

gboolean
sw_find_other_actions (const SwDiffQuery *query, const SwReplay runs[2], SwParting *parting)
{
  guint32 *const *numbers = query->identities->numbers;
  const SwReplayOutput **outputs = parting->outputs;
  guint32 indices[] = { 0, 0 };

  *parting = (SwParting){ 0 };
  if (query->edit)
    return find_edited_outputs (query->edit, runs, parting);
  while (TRUE)
    {
      for (guint side = 0; side < 2; side++)
        outputs[side] = next_output (query, side, &runs[side], &indices[side]);
      if (!outputs[0] || !outputs[1]
          || numbers[0][outputs[0]->action] != numbers[1][outputs[1]->action]
          || outputs[0]->p != outputs[1]->p
          || (sw_diff_compares_tokens (query->pair) && outputs[0]->ts != outputs[1]->ts))
        break;
      for (guint side = 0; side < 2; side++)
        parting->steps[side] = outputs[side]->step;
    }
  /* A run that would never end has more outputs than were seen. */
  if (!outputs[0] ? !outputs[1] || runs[0].stop == SW_STOP_CYCLE
                  : !outputs[1] && runs[1].stop == SW_STOP_CYCLE)
    return FALSE;
  part_at_outputs (runs, parting);
  return TRUE;
}

/* The next step that does more than read a key, or NULL. */
static const SwReplayStep *
next_turn (const SwReplay *run, guint32 index)
{
  while (index < run->steps.length && !run->steps.items[index].fails
         && run->steps.items[index].steerer == SW_NONE)
    index++;
  return index < run->steps.length ? &run->steps.items[index] : NULL;
}

static gboolean
is_same_turn (const SwDiffPair *pair, const SwReplayStep *const turns[2])
{
  const char *names[2];
  SwEventKind controls[2];

  for (guint side = 0; side < 2; side++)
    {
      names[side] = sw_machine_find_entry_name (pair->machines[side], turns[side]->jump);
      controls[side] = turns[side]->control == SW_EVENT_NEXT ? SW_EVENT_GOTO : turns[side]->control;
    }
  return turns[0]->fails == turns[1]->fails && turns[0]->next_p == turns[1]->next_p
         && controls[0] == controls[1] && g_strcmp0 (names[0], names[1]) == 0;
}

/* Where the text begins that a step decides on. */
static gint64
get_start (const SwReplayStep *step)
{
  return step->pattern != 0 ? step->token[0] : step->p;
}

static gint64
get_position (const SwReplayStep *step)
{
  return step->pattern != 0 ? MAX (step->token[0], step->token[1] - 1) : step->p;
}

/* The step that ends the token which a step is in, unless the run fails or turns before that. */
static guint32
find_token_end (const SwReplay *run, guint32 from)
{
  for (guint32 i = from; i < run->steps.length; i++)
    {
      const SwReplayStep *step = &run->steps.items[i];

      if (step->pattern != 0 || step->fails || step->steerer != SW_NONE)
        return step->pattern != 0 && step->token[0] <= run->steps.items[from].p ? i : from;
    }
  return from;
}

SwParting
sw_find_other_control (const SwDiffPair *pair, const SwReplay runs[2])
{
  SwParting parting = { .p = MIN (runs[0].last_p, runs[1].last_p) };
  const SwReplayStep *turns[2];

  while (TRUE)
    {
      for (guint side = 0; side < 2; side++)
        turns[side] = next_turn (&runs[side], parting.steps[side]);
      if (!turns[0] || !turns[1] || !is_same_turn (pair, turns))
        break;
      for (guint side = 0; side < 2; side++)
        parting.steps[side] = (guint32) (turns[side] - runs[side].steps.items) + 1;
    }
  if (turns[0] || turns[1])
    parting.p = MIN (turns[0] ? get_position (turns[0]) : G_MAXINT64,
                     turns[1] ? get_position (turns[1]) : G_MAXINT64);
  for (guint side = 0; side < 2; side++)
    parting.steps[side] = turns[side] && get_start (turns[side]) <= parting.p
                              ? (guint32) (turns[side] - runs[side].steps.items)
                              : find_step_at (&runs[side], parting.steps[side], parting.p);
  for (guint side = 0; side < 2; side++)
    if (runs[1 - side].steps.items[parting.steps[1 - side]].pattern != 0)
      parting.steps[side] = find_token_end (&runs[side], parting.steps[side]);
  return parting;
}

#include "engine/run/run-private.h"
#include "engine/run/step/step-private.h"

#include <glib/gi18n-lib.h>

/* A shorter run is over before sprinting would pay for its table. */
#define SPRINT_FROM 512
#define STEPS_BETWEEN_CHECKS (1 << 20)
#define MAX_CYCLE_STEPS 8
#define MAX_DECIDED_STALLS 1000000

void
sw_run_state_copy (SwRunState *target, const SwRunState *source, const SwEffects *effects)
{
  SwRunState old = *target;

  *target = *source;
  target->config = old.config;
  target->lap = old.lap;
  sw_config_copy (&target->config, &source->config);
  sw_config_copy (&target->lap, &source->lap);
  target->askings = g_memdup2 (source->askings, effects->n_choices * sizeof (guint));
  g_free (old.askings);
  if (target->unless != NULL)
    g_array_ref (target->unless);
  g_clear_pointer (&old.unless, g_array_unref);
}

void
sw_run_state_clear (SwRunState *state)
{
  sw_config_clear (&state->config);
  sw_config_clear (&state->lap);
  g_clear_pointer (&state->askings, g_free);
  g_clear_pointer (&state->unless, g_array_unref);
}

void
sw_run_setup_copy (SwRunSetup *target, SwLimits *limits, const SwRunSetup *source)
{
  for (guint i = 0; i < SW_N_LIMITS; i++)
    limits->values[i] = sw_limits_get (source->limits, i);
  *target = *source;
  target->limits = limits;
  target->answers = sw_answers_copy (source->answers);
  sw_effects_ref (target->effects);
  sw_input_ref (target->input);
  if (target->script != NULL)
    sw_script_ref (target->script);
}

void
sw_run_setup_clear (SwRunSetup *setup)
{
  g_clear_pointer (&setup->effects, sw_effects_unref);
  g_clear_pointer (&setup->input, sw_input_unref);
  g_clear_pointer (&setup->script, sw_script_unref);
  sw_answers_free ((SwAnswers *) g_steal_pointer (&setup->answers));
}

static const SwScript *
get_recording (const SwRun *run)
{
  return run->setup.script != NULL && run->setup.script->is_recording ? run->setup.script : NULL;
}

/* The turn that comes before the next step, or NULL. */
static const SwTurn *
find_turn (SwRun *run)
{
  const GArray *turns = run->setup.script->turns;

  for (guint *i = &run->state.script_turn; *i < turns->len; ++*i)
    if (g_array_index (turns, SwTurn, *i).position >= run->state.position)
      return g_array_index (turns, SwTurn, *i).position == run->state.position
                 ? &g_array_index (turns, SwTurn, *i)
                 : NULL;
  return NULL;
}

static void
follow_turn (SwRun *run)
{
  const SwTurn *turn = find_turn (run);

  if (turn != NULL)
    {
      run->state.config.p = turn->p;
      run->state.config.cs = turn->cs;
    }
}

SwRun *
sw_run_new (const SwRunSetup *setup)
{
  SwRun *run = g_new0 (SwRun, 1);
  SwInput *input = setup->input;

  sw_run_setup_copy (&run->setup, &run->limits, setup);
  run->machine = setup->effects->machine;
  run->stepper = sw_stepper_new (setup->effects, setup->limits);
  run->stepper->input = input;
  sw_stepper_set_all_marks (run->stepper, TRUE);
  if (input->is_open && setup->effects->reads_pe)
    while (input->is_open)
      sw_input_receive (input, 0);
  /* In a recording, each buffer had a pe of its own. */
  if (!input->is_open && get_recording (run) == NULL)
    sw_stepper_set_pe (run->stepper, input->length);

  sw_config_init (&run->state.config, get_recording (run) ? setup->script->start : setup->start);
  run->follows_caller = sw_run_setup_follows_caller (setup);
  sw_run_connect_answers (run);
  if (run->follows_caller)
    sw_run_enter (run);

  if (get_recording (run) != NULL)
    follow_turn (run);
  run->state.last_state = run->state.config.cs;
  run->state.highest = run->state.last_p = -1;
  return run;
}

void
sw_run_free (SwRun *run)
{
  if (run == NULL)
    return;
  sw_sprinter_free (run->sprinter);
  sw_result_clear (&run->result);
  sw_run_state_clear (&run->state);
  sw_window_clear (&run->window);
  sw_stepper_free (run->stepper);
  g_ptr_array_unref (run->replies);
  sw_run_setup_clear (&run->setup);
  g_free (run);
}

void
sw_run_restore (SwRun *run, const SwRunState *state)
{
  sw_run_state_copy (&run->state, state, run->setup.effects);
  sw_result_clear (&run->result);
  sw_run_restore_answers (run);
  run->has_ended = FALSE;
}

/* A stack that has only grown since the lap will grow in the same way again. */
static gboolean
repeats_lap (const SwRun *run)
{
  const SwConfig *lap = &run->state.lap;
  SwConfig now = run->state.config;
  SwConfig then = *lap;

  if (now.p != then.p || now.cs != then.cs)
    return FALSE;
  while (now.stack != NULL && now.stack->depth > sw_config_get_depth (lap))
    now.stack = now.stack->below;
  if (now.stack != then.stack)
    now.stack = run->state.config.stack;
  now.n_marks = MIN (now.n_marks, run->setup.effects->n_steering_marks);
  then.n_marks = MIN (then.n_marks, run->setup.effects->n_steering_marks);
  return sw_config_equal (&now, &then)
         && (!run->state.has_decided || sw_variables_equal (now.variables, then.variables));
}

static void
note_stall (SwRun *run, gint64 p)
{
  SwRunState *state = &run->state;

  state->lowest = MIN (state->lowest, state->config.p);
  if (p > state->highest)
    {
      state->highest = p;
      state->n_stalls = 0;
    }
  state->n_stalls++;
  if (state->n_stalls == 1 || get_recording (run) != NULL)
    return;
  if (state->n_stalls > 2 && repeats_lap (run))
    state->config.stop = SW_STOP_CYCLE;
  else if (state->has_decided && state->n_stalls > MAX_DECIDED_STALLS)
    {
      g_set_error (
          &run->result.error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
          _ ("the run has gone back %d times without getting past offset %lld, while the host’s "
             "variables kept changing; it may never end"),
          MAX_DECIDED_STALLS, (long long) state->highest);
      state->config.stop = SW_STOP_BAD_INPUT;
    }
  else if ((state->n_stalls & (state->n_stalls - 1)) == 0)
    {
      sw_config_copy (&state->lap, &state->config);
      state->lap_position = state->position;
      state->has_decided = FALSE;
    }
}

/* Goes round once more in a run of its own, to list the steps. */
static void
list_cycle (SwRun *run)
{
  SwResult *result = &run->result;
  g_autoptr (SwRun) again = sw_run_new (&run->setup);
  gboolean has_lap = run->state.n_stalls > 2 && run->state.position > run->state.lap_position;
  SwCycleStep last = { run->state.last_p, run->state.last_state };

  result->cycle_length = has_lap ? run->state.position - run->state.lap_position : 1;
  result->cycle = g_array_new (FALSE, FALSE, sizeof (SwCycleStep));
  sw_run_restore (again, &run->state);
  sw_config_copy (&again->state.config, &run->state.lap);
  again->state.n_stalls = 0;
  for (guint64 i = 1; i < MIN (result->cycle_length, MAX_CYCLE_STEPS + 1); i++)
    {
      SwCycleStep step = { again->state.config.p, again->state.config.cs };

      g_array_append_val (result->cycle, step);
      sw_run_step (again);
    }
  if (result->cycle_length <= MAX_CYCLE_STEPS)
    g_array_append_val (result->cycle, last);
}

static SwStop
fail_to_read (SwRun *run)
{
  const SwInput *input = run->setup.input;
  long long p = run->state.config.p;

  if (input->error != NULL)
    run->result.error = g_error_copy (input->error);
  else if (input->held != NULL)
    g_set_error (&run->result.error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("the machine went back to offset %lld, which the pipe no longer holds; save "
                    "the input to a regular file first"),
                 p);
  else
    g_set_error (&run->result.error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                 _ ("cannot read “%s” at offset %lld; it has changed since it was opened"),
                 input->name, p);
  return SW_STOP_BAD_INPUT;
}

/* Brings the key at p into the window, unless p is at the end. */
static SwStop
fetch (SwRun *run)
{
  SwInput *input = run->setup.input;
  gint64 p = run->state.config.p;

  while (input->is_open && p >= input->length)
    sw_input_receive (input, sw_config_get_earliest (&run->state.config, run->setup.effects));
  if (p >= input->length && input->error != NULL)
    return fail_to_read (run);
  if (p < 0 || p > input->length)
    return SW_STOP_OUTSIDE;
  if (p < input->length && !sw_window_move (&run->window, input, p))
    return fail_to_read (run);
  return SW_STOP_NONE;
}

/* A lexer's caller comes back for more, but not once the end of the file has had its turn. */
static gboolean
resumes (SwRun *run)
{
  SwRunState *state = &run->state;
  const SwInput *input = run->setup.input;

  if (!input->is_open && MIN (state->last_p, state->config.p) >= input->length)
    return FALSE;
  if (run->setup.resume)
    return TRUE;
  if (state->n_resumes
      == run->setup.n_resumes + (run->setup.script != NULL ? run->setup.script->n_resumes : 0))
    return FALSE;
  state->n_resumes++;
  state->n_stalls = 0;
  return TRUE;
}

/* Says why there is no next step, or else whether it is at the end of the file. */
static SwStop
prepare (SwRun *run, gboolean *is_eof)
{
  SwConfig *config = &run->state.config;
  const SwScript *recording = get_recording (run);
  SwStop stop;

  if (recording != NULL && run->state.position >= recording->n_steps)
    {
      if (recording->has_left)
        return SW_STOP_ABORT;
      return config->stop != SW_STOP_NONE ? config->stop : SW_STOP_END;
    }
  if (sw_stop_is_pause (config->stop) && (recording != NULL || resumes (run)))
    {
      sw_stepper_reenter (run->stepper, config);
      config->is_on_key &= recording == NULL;
      sw_config_resume (config);
    }
  if (recording != NULL)
    config->stop = SW_STOP_NONE;
  if (config->stop != SW_STOP_NONE)
    return config->stop;
  if (config->cs == run->machine->error)
    return SW_STOP_ERROR;
  if (recording != NULL && find_turn (run) != NULL && find_turn (run)->is_eof)
    {
      *is_eof = TRUE;
      return SW_STOP_NONE;
    }
  if (G_UNLIKELY (config->has_own_end) && recording == NULL && config->p == config->pe)
    {
      *is_eof = config->eof == config->pe && sw_state_acts_at_eof (run->machine, config->cs);
      return *is_eof ? SW_STOP_NONE : SW_STOP_END;
    }
  if (G_LIKELY (sw_window_has (&run->window, config->p)))
    return SW_STOP_NONE;
  stop = fetch (run);
  *is_eof = config->p == run->setup.input->length;
  if (*is_eof && config->has_own_end && recording == NULL)
    return SW_STOP_OUTSIDE;
  if (stop == SW_STOP_NONE && *is_eof
      && (run->stepper->no_eof || !sw_state_acts_at_eof (run->machine, config->cs)))
    return SW_STOP_END;
  return stop;
}

static const SwStep *
stop_at_choice (SwRun *run, guint32 choice)
{
  const SwChoice *asked = &run->setup.effects->choices[choice];
  const SwStepper *stepper = run->stepper;

  sw_run_end (run, SW_STOP_CHOICE);
  run->result.choice = choice;
  if (asked->kind == SW_CHOICE_ENCODING)
    return NULL;
  run->result.asking = sw_run_get_asking (run, choice) - 1;
  run->result.span =
      asked->is_extra && asked->kind != SW_CHOICE_CASE ? stepper->place : asked->span;
  run->result.was_known =
      run->result.asking > 0 && stepper->evaluator != NULL && !sw_run_has_replies (run, choice);
  if (stepper->unknown != NULL)
    {
      GString *name = g_string_new (NULL);

      sw_host_cell_describe (name, stepper->unknown, run->machine->host);
      run->result.unknown = g_string_free (name, strchr (".[", name->str[0]) != NULL
                                                     || stepper->unknown->kind == SW_CELL_LENGTH);
    }
  return NULL;
}

const SwStep *
sw_run_step (SwRun *run)
{
  SwRunState *state = &run->state;
  gboolean is_eof = FALSE;
  const SwStep *step;
  gboolean is_stall;
  gint64 next_p;
  SwStop stop;
  SwKey key = 0;

  if (run->has_ended)
    return NULL;
  stop = prepare (run, &is_eof);
  if (stop != SW_STOP_NONE)
    {
      sw_run_end (run, stop);
      if (stop == SW_STOP_CYCLE)
        list_cycle (run);
      return NULL;
    }
  if (!is_eof)
    key = sw_window_get (&run->window, state->config.p);
  if (key > 127 && run->window.keys == NULL && run->setup.input->encoding == SW_ENCODING_UNKNOWN)
    return stop_at_choice (run, run->setup.effects->encoding_choice);

  step = sw_stepper_step (run->stepper, &state->config, is_eof ? NULL : &key);
  if (run->stepper->evaluator != NULL)
    sw_run_note_evaluation (run);
  if (step->choice != SW_NONE)
    return stop_at_choice (run, step->choice);
  next_p = state->config.p + state->config.is_on_key;
  is_stall = next_p < step->p || (next_p == step->p && step->p == state->last_p);
  state->position++;
  state->last_p = step->p;
  state->last_state = step->cs;
  if (get_recording (run) != NULL)
    follow_turn (run);
  if (state->config.stop == SW_STOP_CYCLE)
    state->n_stalls = 0;
  else if (is_stall
           && (state->config.stop == SW_STOP_NONE || sw_stop_is_pause (state->config.stop)))
    note_stall (run, step->p);
  return step;
}

void
sw_run_advance (SwRun *run, guint64 position)
{
  do
    if (run->state.position >= SPRINT_FROM)
      sw_run_sprint (run, position);
  while (run->state.position < position && sw_run_step (run) != NULL);
}

gboolean
sw_run_finish (SwRun *run, GCancellable *cancellable)
{
  sw_stepper_set_all_marks (run->stepper, FALSE);
  while (!run->has_ended && !g_cancellable_is_cancelled (cancellable))
    sw_run_advance (run, run->state.position + STEPS_BETWEEN_CHECKS);
  return run->has_ended;
}

const SwConfig *
sw_run_get_config (const SwRun *run)
{
  return &run->state.config;
}

gboolean
sw_run_is_waiting (const SwRun *run)
{
  return run->setup.input->is_open && run->state.config.p >= run->setup.input->length;
}

const SwResult *
sw_run_get_result (const SwRun *run)
{
  return run->has_ended ? &run->result : NULL;
}

void
sw_run_drain (SwRun *run)
{
  SwInput *input = run->setup.input;

  sw_input_drain (input);
  if (!run->state.config.has_own_end)
    run->result.pe = input->length;
  run->result.has_more_input = input->is_open;
}

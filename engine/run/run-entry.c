/* Starts a run as the host program starts it: see SwProgramEntry. */
#include "engine/run/run-private.h"
#include "engine/run/step/step-private.h"

static gboolean
has_eof_actions (const SwMachine *machine)
{
  for (guint32 state = 0; state < machine->n_states; state++)
    if (sw_state_acts_at_eof (machine, state))
      return TRUE;
  return FALSE;
}

gboolean
sw_run_setup_depends_on_caller (const SwRunSetup *setup)
{
  const SwRuntime *runtime = setup->effects->runtime;
  const SwMachine *machine = setup->effects->machine;

  if (machine->lexer != NULL)
    return setup->start == machine->start
           && setup->effects->actions[machine->lexer->prologue_action].steering != SW_STEERS_NEVER;
  return runtime != NULL && setup->transcript == NULL && setup->start == machine->start
         && (runtime->entry.state != SW_NONE || runtime->entry.is_state_open
             || runtime->entry.moves_bounds || runtime->entry.has_no_end
             || (runtime->entry.has_no_eof && !setup->no_eof && has_eof_actions (machine)));
}

gboolean
sw_run_setup_follows_caller (const SwRunSetup *setup)
{
  g_autoptr (GArray) replies = NULL;
  const SwReply *reply;

  if (!sw_run_setup_depends_on_caller (setup))
    return FALSE;
  replies = sw_answers_resolve (setup->answers, setup->effects,
                                setup->effects->first_shared + SW_SHARED_CALLER);
  reply = &g_array_index (replies, SwReply, 0);
  return reply->kind == SW_REPLY_OPEN || reply->is_where_unknown ? setup->follows_caller
                                                                 : reply->value != 0;
}

/* Follows the caller over this input. Where its move is not known, the input is taken to be what
 * that leaves. */
static void
evaluate_caller (SwRun *run)
{
  SwConfig *config = &run->state.config;
  g_autoptr (SwVariables) unmoved = sw_variables_ref (config->variables);
  SwStartValues *start = &run->start;

  *start = sw_stepper_enter (run->stepper, config);
  sw_run_note_evaluation (run);
  for (guint i = 0; i < start->top; i++)
    sw_config_push (config, start->stack[i]);
  if (start->move != NULL && (start->p == SW_NOT_KNOWN || start->pe < start->p))
    {
      sw_variables_unref (config->variables);
      config->variables = g_steal_pointer (&unmoved);
      start->p = SW_NOT_KNOWN;
    }
  else if (start->move != NULL)
    {
      config->p = start->p;
      config->pe = start->pe;
      run->stepper->no_eof |= start->eof != SW_NOT_KNOWN && start->eof != start->pe;
      config->eof = run->stepper->no_eof ? SW_NOT_KNOWN : config->pe;
      config->has_own_end = config->pe != run->setup.input->length;
    }
}

guint32
sw_run_ask_start (SwRun *run)
{
  guint32 choice = run->setup.effects->first_shared + SW_SHARED_START;
  SwStepper *stepper = run->stepper;
  const SwHostNode *exec = run->setup.effects->runtime->program->exec.node;
  gint64 state;

  stepper->step.p = run->state.config.p;
  stepper->place = exec != NULL ? exec->span : (SwSpan){ 0 };
  stepper->unknown = NULL;
  if (!stepper->answer (choice, &run->state.config, &state, run))
    return choice;
  run->state.is_start_open = FALSE;
  run->state.last_state = run->state.config.cs = (guint32) state;
  return SW_NONE;
}

void
sw_run_enter (SwRun *run)
{
  const SwProgramEntry *entry = &run->setup.effects->runtime->entry;
  SwInput *input = run->setup.input;
  SwConfig *config = &run->state.config;

  if (run->machine->lexer != NULL)
    {
      config->lexer |= SW_LEXER_RUNS_PROLOGUE;
      return;
    }
  while (input->is_open && (entry->moves_bounds || entry->is_state_open || input->length == 0))
    sw_input_receive (input, 0);
  if (!input->is_open)
    sw_stepper_set_pe (run->stepper, input->length);

  run->stepper->no_eof |=
      entry->has_no_end || (entry->has_no_eof && (!entry->has_zero_eof || input->length > 0));
  run->start.cs = entry->state;
  if (run->stepper->evaluator != NULL)
    evaluate_caller (run);
  if (run->start.cs != SW_NONE)
    config->cs = run->start.cs;
  if (!entry->is_state_open || run->start.cs != SW_NONE)
    return;
  /* If the machine's start is among the program's own, a run from there is one that it makes. */
  run->state.is_start_open = !entry->uses_start && !run->start.may_keep_start;
  if (sw_run_has_replies (run, run->setup.effects->first_shared + SW_SHARED_START))
    sw_run_ask_start (run);
}

void
sw_run_report_entry (const SwRun *run, SwResult *result)
{
  const SwRuntime *runtime = run->setup.effects->runtime;
  const SwMachine *machine = run->machine;
  const SwStep *last = &run->stepper->step;
  guint32 state;

  if (runtime == NULL || run->setup.transcript != NULL)
    return;
  result->follows_caller = run->follows_caller;
  if (machine->lexer != NULL)
    return;
  state = run->follows_caller ? run->start.cs : runtime->entry.state;

  if (run->setup.start == machine->start && state != SW_NONE && state != machine->start)
    result->program_entry = sw_machine_find_entry_name (machine, state);
  if (runtime->entry.has_no_eof && !run->setup.no_eof)
    result->program_has_no_eof = run->follows_caller
                                     ? run->stepper->no_eof && result->stop == SW_STOP_END
                                           && sw_state_acts_at_eof (machine, result->cs)
                                     : last->is_eof && last->n_events > 0;
  result->has_other_starts =
      run->follows_caller && runtime->entry.is_state_open && state == SW_NONE
      && sw_run_get_asking (run, run->setup.effects->first_shared + SW_SHARED_START) == 0;
  result->is_move_known = run->start.p != SW_NOT_KNOWN;
  if (run->start.move != NULL && (run->start.p != 0 || run->start.pe != run->setup.input->length))
    result->program_move = run->start.move->span;
  result->reads_past_end =
      run->follows_caller && runtime->entry.has_no_end && result->stop == SW_STOP_END;
  if (result->reads_past_end && result->verdict == SW_VERDICT_ACCEPTED)
    result->verdict = SW_VERDICT_INCOMPLETE;
}

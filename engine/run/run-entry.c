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

  return runtime != NULL && setup->transcript == NULL && setup->start == machine->start
         && (runtime->entry.state != SW_NONE || runtime->entry.moves_bounds
             || runtime->entry.has_no_end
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

/* Where the caller's move is not known, the input is taken to be what that leaves. */
static void
move_bounds (SwRun *run)
{
  SwConfig *config = &run->state.config;
  g_autoptr (SwVariables) unmoved = sw_variables_ref (config->variables);

  run->bounds = sw_stepper_enter (run->stepper, config);
  if (run->bounds.p == SW_NOT_KNOWN || run->bounds.pe < run->bounds.p)
    {
      sw_variables_unref (config->variables);
      config->variables = g_steal_pointer (&unmoved);
      run->bounds.p = SW_NOT_KNOWN;
      return;
    }
  config->p = run->bounds.p;
  config->pe = run->bounds.pe;
  config->eof = run->stepper->no_eof ? SW_NOT_KNOWN : config->pe;
  config->has_own_end = config->pe != run->setup.input->length;
}

void
sw_run_enter (SwRun *run)
{
  const SwProgramEntry *entry = &run->setup.effects->runtime->entry;
  SwInput *input = run->setup.input;
  SwConfig *config = &run->state.config;

  while (input->is_open && (entry->moves_bounds || input->length == 0))
    sw_input_receive (input, 0);
  if (!input->is_open)
    sw_stepper_set_pe (run->stepper, input->length);
  if (entry->state != SW_NONE)
    config->cs = entry->state;
  run->stepper->no_eof |=
      entry->has_no_end || (entry->has_no_eof && (!entry->has_zero_eof || input->length > 0));
  if (entry->moves_bounds && run->stepper->evaluator != NULL)
    move_bounds (run);
}

void
sw_run_report_entry (const SwRun *run, SwResult *result)
{
  const SwRuntime *runtime = run->setup.effects->runtime;
  const SwMachine *machine = run->machine;
  const SwStep *last = &run->stepper->step;

  if (runtime == NULL || run->setup.transcript != NULL)
    return;
  result->follows_caller = run->follows_caller;
  if (run->setup.start == machine->start && runtime->entry.state != SW_NONE)
    result->program_entry = sw_machine_find_entry_name (machine, runtime->entry.state);
  if (runtime->entry.has_no_eof && !run->setup.no_eof)
    result->program_has_no_eof = run->follows_caller
                                     ? run->stepper->no_eof && result->stop == SW_STOP_END
                                           && sw_state_acts_at_eof (machine, result->cs)
                                     : last->is_eof && last->n_events > 0;
  result->is_move_known = run->bounds.p != SW_NOT_KNOWN;
  if (run->bounds.move != NULL
      && (run->bounds.p != 0 || run->bounds.pe != run->setup.input->length))
    result->program_move = run->bounds.move->span;
  result->reads_past_end =
      run->follows_caller && runtime->entry.has_no_end && result->stop == SW_STOP_END;
  if (result->reads_past_end && result->verdict == SW_VERDICT_ACCEPTED)
    result->verdict = SW_VERDICT_INCOMPLETE;
}

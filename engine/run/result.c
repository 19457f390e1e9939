/* How a run ended, and the words for it. */
#include "engine/base/ranges.h"
#include "engine/machine/describe.h"
#include "engine/run/run-private.h"
#include "engine/run/step-private.h"

#include <glib/gi18n-lib.h>

#define MAX_RANGES_SHOWN 24
#define MAX_KEYS_SHOWN 32

static const struct
{
  const char *id;
  const char *title;
} verdicts[] = {
  [SW_VERDICT_ACCEPTED] = { "accepted", N_ ("Accepted") },
  [SW_VERDICT_REJECTED] = { "rejected", N_ ("Rejected") },
  [SW_VERDICT_INCOMPLETE] = { "incomplete", N_ ("Incomplete") },
  [SW_VERDICT_STUCK] = { "stuck", N_ ("Stuck") },
  [SW_VERDICT_UNDECIDED] = { "undecided", N_ ("Undecided") },
};

const char *
sw_verdict_get_id (SwVerdict verdict)
{
  return verdicts[verdict].id;
}

const char *
sw_verdict_get_title (SwVerdict verdict)
{
  return _ (verdicts[verdict].title);
}

gboolean
sw_verdict_parse (const char *id, SwVerdict *verdict)
{
  for (guint i = 0; i < G_N_ELEMENTS (verdicts); i++)
    if (g_ascii_strcasecmp (id, verdicts[i].id) == 0)
      {
        *verdict = i;
        return TRUE;
      }
  return FALSE;
}

SwVerdict
sw_config_get_verdict (const SwConfig *config, const SwMachine *machine)
{
  switch (config->stop)
    {
    case SW_STOP_CHOICE:
      return SW_VERDICT_UNDECIDED;
    case SW_STOP_EMPTY_STACK:
    case SW_STOP_CALL_DEPTH:
    case SW_STOP_CYCLE:
    case SW_STOP_OUTSIDE:
      return SW_VERDICT_STUCK;
    default:
      if (config->cs == machine->error)
        return SW_VERDICT_REJECTED;
      return sw_machine_is_final (machine, config->cs) ? SW_VERDICT_ACCEPTED
                                                       : SW_VERDICT_INCOMPLETE;
    }
}

/* The keys on which a state goes anywhere but to the error state, under any conditions. */
static GArray *
list_expected (const SwMachine *machine, guint32 state)
{
  GArray *ranges = g_array_new (FALSE, FALSE, sizeof (SwRange));

  for (guint32 i = 0; state < machine->n_states && i < machine->states[state].n_transitions; i++)
    {
      const SwTransition *transition = &machine->states[state].transitions[i];
      const SwEdge *edge = &machine->edges[sw_state_get_edge (&machine->states[state], transition)];
      SwRange range = { transition->low, transition->high };

      if (edge->target != machine->error && !edge->is_skip)
        g_array_append_val (ranges, range);
    }
  return sw_range_array_fuse (ranges);
}

/* The statement of the last step that stopped the machine or sent it astray. */
static SwSpan
find_cause (const SwStep *step, SwStop stop)
{
  if (step->fault != NULL)
    return step->fault->span;
  for (guint32 i = step->n_events; i-- > 0;)
    {
      const SwEvent *event = &step->events[i];

      if (event->effect != NULL
          && (event->kind == SW_EVENT_BREAK || event->kind == SW_EVENT_LEAVE
              || (event->kind == SW_EVENT_MOVE
                  && (stop == SW_STOP_OUTSIDE || stop == SW_STOP_CYCLE))))
        return event->effect->span;
    }
  return (SwSpan){ 0 };
}

void
sw_run_end (SwRun *run, SwStop stop)
{
  const SwRunState *state = &run->state;
  SwResult *result = &run->result;

  run->has_ended = TRUE;
  run->state.config.stop = result->stop = stop;
  result->verdict = sw_config_get_verdict (&state->config, run->machine);
  result->p = state->config.p;
  result->pe = run->setup.input->length;
  result->cs = state->config.cs;
  result->n_steps = state->position;
  result->last_state = result->verdict == SW_VERDICT_REJECTED ? state->last_state : result->cs;
  result->last_p = MAX (state->last_p, 0);
  result->choice = SW_NONE;
  result->rests_on_answers = state->rests_on_answers;
  if (stop != SW_STOP_END && stop != SW_STOP_ERROR)
    result->span = find_cause (&run->stepper->step, stop);
  if (result->verdict == SW_VERDICT_REJECTED || result->verdict == SW_VERDICT_INCOMPLETE)
    result->expected = list_expected (run->machine, result->last_state);
  if (stop == SW_STOP_CALL_DEPTH)
    {
      g_autofree char *limit = sw_limits_describe (run->setup.limits, SW_LIMIT_CALL_DEPTH);

      /* Translators: as in "the call at offset 12 is past the limit of 1000000 nested calls" */
      g_set_error (&result->error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                   _ ("the call at offset %lld is %s"), (long long) state->last_p, limit);
    }
}

void
sw_result_clear (SwResult *result)
{
  g_clear_pointer (&result->expected, g_array_unref);
  g_clear_pointer (&result->cycle, g_array_unref);
  g_clear_error (&result->error);
  *result = (SwResult){ 0 };
}

static void add_sentence (GString *out, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_sentence (GString *out, const char *format, ...)
{
  va_list arguments;

  g_string_append (out, out->len > 0 ? " " : "");
  va_start (arguments, format);
  g_string_append_vprintf (out, format, arguments);
  va_end (arguments);
}

static void
describe_failure (GString *out, const SwResult *result, const SwMachine *machine, SwInput *input)
{
  const SwRange *ranges = (const SwRange *) (gpointer) result->expected->data;
  guint n_ranges = result->expected->len;
  g_autoptr (GString) state = g_string_new (NULL);
  g_autoptr (GString) found = g_string_new (NULL);
  g_autoptr (GString) expected = g_string_new (NULL);
  gboolean was_expected = FALSE;
  SwKey key;

  sw_describe_state (state, machine, result->last_state);
  sw_describe_ranges (expected, machine, ranges, MIN (n_ranges, MAX_RANGES_SHOWN));
  g_string_append (expected, n_ranges > MAX_RANGES_SHOWN ? ", …" : "");
  if (result->verdict == SW_VERDICT_REJECTED && sw_input_read_keys (input, result->last_p, &key, 1))
    {
      sw_describe_key (found, machine, key);
      for (guint i = 0; i < n_ranges; i++)
        was_expected |= key >= ranges[i].low && key <= ranges[i].high;
    }

  if (was_expected && sw_machine_find_conditions (machine, result->last_state, key) != SW_NONE)
    add_sentence (out, _ ("State %s takes %s only under other conditions."), state->str,
                  found->str);
  else if (was_expected)
    add_sentence (out, _ ("An action led to the error state when state %s read %s."), state->str,
                  found->str);
  else if (found->len > 0)
    add_sentence (out, _ ("State %s cannot take %s."), state->str, found->str);
  else if (result->verdict == SW_VERDICT_REJECTED)
    add_sentence (out, _ ("The machine failed in state %s."), state->str);
  else if (result->stop == SW_STOP_END)
    add_sentence (out, _ ("The input ended in state %s, which is not final."), state->str);
  else
    add_sentence (out, _ ("State %s is not final."), state->str);

  if (n_ranges == 0)
    add_sentence (out, _ ("No more input is allowed there."));
  else if (!was_expected)
    add_sentence (out, _ ("Expected %s."), expected->str);
}

static void
describe_cycle (GString *out, const SwResult *result, const SwMachine *machine)
{
  g_autoptr (GString) steps = g_string_new (NULL);

  for (guint i = 0; i < result->cycle->len; i++)
    {
      const SwCycleStep *step = &g_array_index (result->cycle, SwCycleStep, i);

      g_string_append (steps, i > 0 ? " → cs " : "cs ");
      sw_describe_state (steps, machine, step->cs);
      g_string_append_printf (steps, " (p %" G_GINT64_FORMAT ")", step->p);
    }
  g_string_append (steps, result->cycle_length > result->cycle->len ? " → …" : "");
  add_sentence (out,
                ngettext ("The run never ends. It repeats %llu step for ever: %s.",
                          "The run never ends. It repeats %llu steps for ever: %s.",
                          result->cycle_length),
                (unsigned long long) result->cycle_length, steps->str);
}

static void
describe_rest (GString *out, const SwResult *result, const SwMachine *machine, SwInput *input)
{
  g_autofree char *rest =
      sw_input_dup_excerpt (input, machine, result->p, result->pe, MAX_KEYS_SHOWN);
  long long n_unread = result->pe - result->p;

  if (n_unread > 0)
    add_sentence (
        out,
        ngettext ("%lld key is unread: “%s”.", "%lld keys are unread: “%s”.", (gulong) n_unread),
        n_unread, rest);
  else if (n_unread < 0)
    add_sentence (out, _ ("It left p past the end of the input."));
}

char *
sw_result_describe (const SwResult *result, const SwEffects *effects, SwInput *input)
{
  const SwMachine *machine = effects->machine;
  GString *out = g_string_new (NULL);
  g_autoptr (GString) place = g_string_new (NULL);

  sw_describe_place (place, machine, result->span);
  if (result->error != NULL)
    g_string_append (out, result->error->message);
  else if (result->stop == SW_STOP_CHOICE)
    g_string_append (out, effects->choices[result->choice].question);
  else if (result->stop == SW_STOP_CYCLE)
    describe_cycle (out, result, machine);
  else if (result->stop == SW_STOP_EMPTY_STACK)
    add_sentence (out, _ ("The fret at %s has nothing to return to."), place->str);
  else if (result->stop == SW_STOP_OUTSIDE)
    add_sentence (out, _ ("An action moved p to %lld, outside the input."), (long long) result->p);
  else if (result->stop == SW_STOP_BREAK || result->stop == SW_STOP_LEAVE)
    {
      if (result->stop == SW_STOP_BREAK)
        add_sentence (out, _ ("The fbreak at %s stopped the machine."), place->str);
      else
        add_sentence (out, _ ("The host code at %s left the machine."), place->str);
      describe_rest (out, result, machine, input);
    }
  if (result->error == NULL && result->expected != NULL)
    describe_failure (out, result, machine, input);
  if (result->rests_on_answers && result->error == NULL && result->stop != SW_STOP_CHOICE)
    add_sentence (out, _ ("This rests on your answers."));
  return g_string_free (out, FALSE);
}

#include "engine/check/check.h"
#include "engine/emit/dot.h"
#include "tests/fuzz/targets.h"

#define MAX_STEPS 300
#define LONGEST_WALK 24
#define N_WALKS 3

const SwLimits *
sw_fuzz_get_limits (void)
{
  static SwLimits limits;

  if (limits.values[0] == 0)
    sw_limits_init (&limits, "states=500,memory=16M,repetition=30,nesting=100,call-depth=50", NULL);
  return &limits;
}

static void
check_span (SwSpan span)
{
  g_assert_true (span.source == NULL
                 || (span.start <= span.end && span.end <= span.source->length));
}

void
sw_fuzz_check_diagnostics (const GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const SwDiagnostic *diagnostic = g_ptr_array_index (diagnostics, i);

      g_assert_cmpstr (diagnostic->message, !=, "");
      check_span (diagnostic->span);
    }
}

void
sw_fuzz_run (const SwRunSetup *setup)
{
  g_autoptr (SwRun) stepped = sw_run_new (setup);
  g_autoptr (SwRun) fast = sw_run_new (setup);
  g_autofree char *description = NULL;
  const SwResult *result;

  for (guint i = 0; i < MAX_STEPS && sw_run_step (stepped) != NULL;)
    i++;
  result = sw_run_get_result (stepped);
  if (result == NULL || result->error != NULL)
    return;
  description = sw_result_describe (result, NULL, setup->effects, setup->input);
  g_assert_true (g_utf8_validate (description, -1, NULL));
  sw_run_finish (fast, NULL);
  g_assert_cmpint (sw_run_get_result (fast)->verdict, ==, result->verdict);
  if (result->verdict == SW_VERDICT_STUCK)
    return;
  g_assert_cmpint (sw_run_get_result (fast)->p, ==, result->p);
  g_assert_cmpuint (sw_run_get_result (fast)->cs, ==, result->cs);
}

/* Random keys would fail at once, so these follow the machine's own transitions. */
static SwInput *
walk (const SwMachine *machine, guint32 number, GRand *chance)
{
  SwKey keys[LONGEST_WALK];
  gsize n_keys = 0;

  while (n_keys < LONGEST_WALK && machine->states[number].n_transitions > 0)
    {
      const SwState *state = &machine->states[number];
      const SwTransition *transition =
          &state->transitions[g_rand_int (chance) % state->n_transitions];

      keys[n_keys++] = g_rand_boolean (chance) ? transition->low : transition->high;
      number = machine->edges[sw_state_get_edge (state, transition)].target;
    }
  return sw_input_new_from_keys (machine, keys, n_keys);
}

static void
run_walks (const SwCompilation *compilation)
{
  g_autoptr (SwEffects) effects = sw_effects_new (compilation->machine);
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);

  for (guint i = 0; i < N_WALKS; i++)
    {
      g_autoptr (SwInput) input = walk (compilation->machine, compilation->start, chance);
      g_autoptr (SwAnswers) answers = sw_answers_new ();

      sw_answers_assume (answers, i % 2 ? "*=no" : "*=yes,no,yes", NULL);
      sw_fuzz_run (&(SwRunSetup){ .effects = effects,
                                  .input = input,
                                  .start = compilation->start,
                                  .resume = i == 0,
                                  .answers = answers,
                                  .limits = sw_fuzz_get_limits () });
    }
}

static void
use_machine (SwCompilation *compilation)
{
  const SwLimits *limits = sw_fuzz_get_limits ();
  const SwMachine *machine = compilation->machine;
  g_autoptr (SwMachine) apart =
      sw_compilation_rebuild (compilation, SW_ORIGINS_APART, limits, NULL);
  g_autoptr (SwReport) report =
      sw_check (compilation, &(SwCheckOptions){ .with_notes = TRUE, .limits = limits });
  g_autoptr (GString) chart = g_string_new (NULL);

  g_assert_true (apart == NULL || apart->n_origins == machine->n_origins);
  for (guint32 i = 0; i < machine->n_origins; i++)
    check_span (machine->origins[i].span);
  for (guint i = 0; i < report->findings->len; i++)
    check_span (((SwFinding *) report->findings->pdata[i])->span);
  sw_emit_dot (chart, machine, TRUE);
  run_walks (compilation);
}

void
sw_fuzz_compile (const char *path, const char *data, gsize size, SwCompileOptions options)
{
  g_autoptr (SwSource) source = sw_source_new (path, data, size);
  g_autoptr (SwCompilation) compilation = NULL;

  options.origins = SW_ORIGINS_MERGED;
  options.limits = sw_fuzz_get_limits ();
  compilation = sw_compile (source, &options);
  sw_fuzz_check_diagnostics (compilation->diagnostics);
  g_assert_true ((compilation->machine == NULL)
                 == (sw_diagnostics_find_error (compilation->diagnostics) != NULL));
  if (compilation->machine != NULL)
    use_machine (compilation);
}

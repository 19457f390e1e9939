#include "engine/check/analysis/checker.h"

#include "engine/host/eval/runtime.h"

static gboolean
is_finished (const SwEffects *effects)
{
  const SwMachine *machine = effects->machine;
  int lead = 0; /* of the actions with code over the empty ones */

  for (guint32 i = 0; i < machine->n_actions && machine->actions[i].kind == SW_ACTION_USER; i++)
    if (machine->actions[i].is_used)
      lead += effects->actions[i].traits.weight != SW_WEIGHT_NONE ? 1 : -1;
  return lead > 0 && effects->runtime != NULL && effects->runtime->program->n_execs > 0;
}

void
sw_checker_init (SwChecker *checker, SwReport *report, const SwCheckOptions *options)
{
  const SwMachine *machine = report->compilation->machine;
  SwEffects *effects = sw_compilation_get_effects (report->compilation);

  *checker = (SwChecker){
    .compilation = report->compilation,
    .machine = machine,
    .effects = effects,
    .control = sw_control_summary_new (effects),
    .options = options,
    .report = report,
    .causes.numbers = g_hash_table_new (NULL, NULL),
    .is_finished = is_finished (effects),
    .quoter = { machine, g_string_chunk_new (1024) },
  };
  for (guint32 i = 0; i < machine->n_actions && machine->actions[i].kind == SW_ACTION_USER; i++)
    checker->has_actions |= machine->actions[i].is_used && effects->actions[i].condition == SW_NONE;
}

void
sw_checker_clear (SwChecker *checker)
{
  for (guint i = 0; i < SW_N_NEEDS; i++)
    if (checker->analyses[i] != NULL)
      checker->destroys[i](checker->analyses[i]);
  sw_control_summary_free (checker->control);
  g_hash_table_unref (checker->causes.numbers);
  sw_indices_clear (&checker->causes.forest);
  g_string_chunk_free (checker->quoter.strings);
}

gpointer
sw_checker_get_analysis (SwChecker *checker, SwNeeds need, gpointer (*compute) (SwChecker *),
                         GDestroyNotify destroy)
{
  int slot = g_bit_nth_lsf (need, -1);
  guint declared = checker->needs;

  g_assert (declared & need);
  if (checker->analyses[slot] == NULL)
    {
      /* One analysis may build on any other. */
      checker->needs = G_MAXUINT;
      checker->analyses[slot] = compute (checker);
      checker->destroys[slot] = destroy;
      checker->needs = declared;
    }
  return checker->analyses[slot];
}

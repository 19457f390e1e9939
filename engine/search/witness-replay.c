/* Completes a witness: finds the answers with which `trace` does what the search saw.
 *
 * The search ignored the host's variables, and `trace` evaluates them. So the witness is first run
 * as the search ran it, which gives the *reference* run. A run that evaluates is then led along
 * that, step by step, with as few answers as will do. */
#include "engine/base/interner.h"
#include "engine/base/vector.h"
#include "engine/run/run-private.h"
#include "engine/search/guesses.h"
#include "engine/search/witness.h"

/* A run that goes on for this long after the reference has ended is given up. */
#define MAX_FREE_STEPS 4096
#define MAX_FREE_STEPS_PER_KEY 16
#define MIN_SHORTENED_ANSWERS 3

/* A set of overrides has a bit for each answer of the reference's step, and one for not aborting.
 */
#define NO_ABORT ((guint64) 1)
#define BIT_OF_ANSWER(i) ((guint64) 2 << MIN ((i), 62))

/* How far answers may override the host code, in the order in which these are tried. */
typedef enum
{
  FORCE_NOTHING,
  FORCE_CHOICES,
  FORCE_STACK, /* as well: host code leaves pe and the stack alone */
} Force;

typedef SW_VECTOR (SwGivenAnswer) Answers;

typedef struct
{
  guint64 digest;
  guint32 first_answer;
  guint32 n_answers;
} ReferenceStep;

typedef struct
{
  SwWitness *witness;
  const SwRunSetup *setup;
  const SwClaim *claim;

  SW_VECTOR (ReferenceStep) reference;
  Answers reference_answers; /* their offsets are absolute */
  SwStop reference_stop;     /* SW_STOP_NONE if the reference ends at the claim */

  SwRun *run;
  Force force;
  const ReferenceStep *step; /* that is being followed, or NULL */
  guint64 overrides;
  guint *first_askings;          /* of each choice in this step */
  const SwAnswers *open_answers; /* of a search that evaluated host code; else empty */
  guint *n_open_askings;
  Answers given;
} Completion;

static guint64
digest_step (const SwStep *step, const SwConfig *after)
{
  /* Two runs may need different numbers of rounds to detect a cycle. */
  SwStop stop = after->stop == SW_STOP_CYCLE ? SW_STOP_NONE : after->stop;
  guint64 digest = sw_hash_mix ((guint64) step->p, (guint64) step->edge << 32 | step->cs);

  digest = sw_hash_mix (digest, (guint64) step->next_p);
  digest = sw_hash_mix (digest, (guint64) stop << 32 | step->next);
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind == SW_EVENT_ACTION || event->kind == SW_EVENT_CALL)
      digest = sw_hash_mix (digest, (guint64) event->kind << 32 | event->index);
  return digest;
}

static gboolean
meets_claim (const Completion *completion, const SwStep *step)
{
  return completion->claim != NULL && completion->claim->is_met (step, completion->claim->data);
}

static void
record_reference (Completion *completion)
{
  g_autoptr (SwRun) run = sw_witness_start_run (completion->witness, completion->setup);
  const SwStep *step;

  while ((step = sw_run_step (run)) != NULL)
    {
      ReferenceStep reference = { digest_step (step, &run->state.config),
                                  completion->reference_answers.length, 0 };

      for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
        if (event->kind == SW_EVENT_ANSWER)
          sw_vector_push (&completion->reference_answers,
                          (SwGivenAnswer){ event->index, .value = event->from });
      reference.n_answers = completion->reference_answers.length - reference.first_answer;
      sw_vector_push (&completion->reference, reference);
      if (meets_claim (completion, step))
        return;
    }
  completion->reference_stop = run->result.stop;
}

static gboolean
ask_reference (const Completion *completion, SwGivenAnswer *answer)
{
  guint n_earlier = answer->asking - completion->first_askings[answer->choice];

  for (guint32 i = 0; completion->step != NULL && i < completion->step->n_answers; i++)
    {
      const SwGivenAnswer *reference =
          &completion->reference_answers.items[completion->step->first_answer + i];

      if (reference->choice != answer->choice || n_earlier-- > 0)
        continue;
      answer->value = reference->value;
      if (completion->setup->effects->choices[answer->choice].kind == SW_CHOICE_OFFSET)
        answer->value -= completion->run->state.config.p;
      answer->overrides = (completion->overrides & BIT_OF_ANSWER (i)) != 0;
      return TRUE;
    }
  return FALSE;
}

/* These answers count only the askings that the code leaves open. */
static gboolean
take_open_answer (Completion *completion, SwGivenAnswer *answer)
{
  const SwEffects *effects = completion->setup->effects;
  g_autoptr (GArray) replies = NULL;
  guint asking;

  if (sw_answers_find (completion->open_answers, effects->choices[answer->choice].id) == NULL)
    return FALSE;
  replies = sw_answers_resolve (completion->open_answers, effects, answer->choice);
  asking = completion->n_open_askings[answer->choice]++;
  answer->value = g_array_index (replies, SwReply, MIN (asking, replies->len - 1)).value;
  return TRUE;
}

/* Repeats the choice's last answer, which keeps a cycle going. */
static gboolean
repeat_answer (const Completion *completion, SwGivenAnswer *answer)
{
  for (guint32 i = completion->given.length; i-- > 0;)
    if (completion->given.items[i].choice == answer->choice)
      {
        answer->value = completion->given.items[i].value;
        answer->overrides = completion->given.items[i].overrides && completion->step == NULL
                            && completion->reference_stop == SW_STOP_CYCLE;
        return TRUE;
      }
  return FALSE;
}

static gboolean
guess (const Completion *completion, SwGivenAnswer *answer)
{
  g_autoptr (GArray) values =
      sw_list_guesses (completion->setup->effects, answer->choice, &completion->run->state.config);

  answer->value = values->len > 0 ? g_array_index (values, gint64, 0) : 0;
  return values->len > 0;
}

static void
reply_to (guint32 choice, guint asking, gboolean is_needed, SwReply *reply, gpointer user_data)
{
  Completion *completion = user_data;
  const SwEffects *effects = completion->setup->effects;
  SwGivenAnswer answer = { choice, asking, .value = FALSE };

  if (choice == effects->first_shared + SW_SHARED_ABORT)
    answer.overrides = (completion->overrides & NO_ABORT) != 0;
  else if (choice == effects->first_shared + SW_SHARED_STACK)
    answer.overrides = completion->force == FORCE_STACK && completion->step != NULL;
  else if (!ask_reference (completion, &answer)
           && !(is_needed && take_open_answer (completion, &answer))
           && !((is_needed || completion->reference_stop == SW_STOP_CYCLE)
                && repeat_answer (completion, &answer))
           && !(is_needed && guess (completion, &answer)))
    return;
  if (!is_needed && !answer.overrides)
    return;
  answer.overrides &= !is_needed;
  sw_vector_push (&completion->given, answer);
  *reply = sw_guess_get_reply (effects, choice, answer.value);
}

static gboolean
is_at_claim (const Completion *completion)
{
  return completion->reference_stop == SW_STOP_NONE
         && completion->step == &sw_vector_last (&completion->reference);
}

/* Takes a step from a state, and tells whether it does what the reference's did. */
static gboolean
try_step (Completion *completion, const SwRunState *before, guint32 n_given, guint64 overrides)
{
  const SwStep *step;

  sw_run_restore (completion->run, before);
  completion->given.length = n_given;
  completion->overrides = overrides;
  step = sw_run_step (completion->run);
  return step != NULL
         && (is_at_claim (completion)
                 ? meets_claim (completion, step)
                 : digest_step (step, &completion->run->state.config) == completion->step->digest);
}

/* Takes the step of the reference with a minimal set of overrides. FALSE if no set will do. */
static gboolean
force_step (Completion *completion)
{
  g_auto (SwRunState) before = { 0 };
  guint32 n_given = completion->given.length;
  guint64 overrides = (BIT_OF_ANSWER (completion->step->n_answers) - 1) | BIT_OF_ANSWER (62);

  sw_run_state_copy (&before, &completion->run->state, completion->setup->effects);
  if (try_step (completion, &before, n_given, 0))
    return TRUE;
  if (!try_step (completion, &before, n_given, overrides))
    return FALSE;
  for (guint i = 0; i <= MIN (completion->step->n_answers, 63); i++)
    if (try_step (completion, &before, n_given, overrides & ~((guint64) 1 << i)))
      overrides &= ~((guint64) 1 << i);
  return try_step (completion, &before, n_given, overrides);
}

static void
begin_step (Completion *completion, const ReferenceStep *step)
{
  completion->step = step;
  completion->overrides = 0;
  for (guint32 i = 0; step != NULL && i < step->n_answers; i++)
    {
      guint32 choice = completion->reference_answers.items[step->first_answer + i].choice;

      completion->first_askings[choice] = sw_run_get_asking (completion->run, choice);
    }
  /* The reference's answers may yet change, so this is no cycle. */
  if (step != NULL && step->n_answers > 0)
    completion->run->state.n_without_progress = 0;
}

/* Takes a run to its end, or forces it there. Returns whether it shows what the reference does. */
static gboolean
follow (Completion *completion, SwRun *run, Force force)
{
  guint64 max_steps = completion->reference.length + MAX_FREE_STEPS
                      + (guint64) MAX_FREE_STEPS_PER_KEY * completion->witness->length;
  gboolean is_same = TRUE, is_met = FALSE;
  const SwStep *step;
  SwStop stop;

  completion->run = run;
  completion->force = force;
  for (guint64 i = 0; i < max_steps; i++)
    {
      if (run->guess != NULL)
        begin_step (completion, is_same && i < completion->reference.length
                                    ? &completion->reference.items[i]
                                    : NULL);
      if (force != FORCE_NOTHING && i < completion->reference.length)
        {
          if (!force_step (completion))
            return FALSE;
          is_met |= is_at_claim (completion);
          continue;
        }
      if ((step = sw_run_step (run)) == NULL)
        break;
      is_met |= meets_claim (completion, step);
      is_same &= i >= completion->reference.length
                 || digest_step (step, &run->state.config) == completion->reference.items[i].digest;
    }
  if (!run->has_ended || run->result.error != NULL || (stop = run->result.stop) == SW_STOP_CHOICE)
    return FALSE;
  if (completion->reference_stop == SW_STOP_NONE)
    return is_met;
  if (completion->reference_stop == SW_STOP_CYCLE)
    return is_same && stop == SW_STOP_CYCLE;
  return is_same
         && (completion->reference_stop == SW_STOP_CHOICE
                 ? run->state.position >= completion->reference.length
                 : run->state.position == completion->reference.length
                       && stop == completion->reference_stop);
}

/* Returns the witness with the answers that a run needed, if it then replays to the claim. */
static SwWitness *
attempt (Completion *completion, Force force, gboolean must_show, gboolean *is_shown)
{
  SwWitness *witness =
      sw_witness_new (completion->witness->keys, completion->witness->length, NULL);
  g_autoptr (SwRun) run = NULL;
  g_autoptr (SwRun) replay = NULL;

  witness->is_complete = TRUE;
  run = sw_witness_start_run (witness, completion->setup);
  run->guess = reply_to;
  run->guess_data = completion;
  completion->given.length = 0;
  *is_shown = follow (completion, run, force);
  witness->is_complete = run->has_ended && run->result.stop != SW_STOP_CHOICE;
  if (completion->given.length == 0)
    return witness;
  g_strfreev (witness->assumptions);
  witness->assumptions = sw_spell_answers (completion->setup->effects, completion->given.items,
                                           completion->given.length, run->state.askings);
  if (!*is_shown || !must_show)
    return witness;
  replay = sw_witness_start_run (witness, completion->setup);
  *is_shown = follow (completion, replay, FORCE_NOTHING);
  witness->overrides_code = replay->state.overrides_code;
  return witness;
}

static void
find_answers (SwWitness *witness, const SwRunSetup *setup, const SwClaim *claim,
              gboolean may_diverge)
{
  g_autofree guint *first_askings = g_new0 (guint, setup->effects->n_choices);
  g_autofree guint *n_open_askings = g_new0 (guint, setup->effects->n_choices);
  g_autoptr (SwAnswers) open_answers = sw_answers_new ();
  Completion completion = { witness,
                            setup,
                            claim,
                            .first_askings = first_askings,
                            .open_answers = open_answers,
                            .n_open_askings = n_open_askings };
  gboolean is_shown = FALSE;

  if (witness->follows_values)
    sw_answers_add (open_answers, (const char *const *) witness->assumptions, NULL, NULL);
  else
    record_reference (&completion);
  for (Force force = FORCE_NOTHING; force <= FORCE_STACK && !is_shown; force++)
    {
      g_autoptr (SwWitness) found = attempt (&completion, force, !may_diverge, &is_shown);

      if (is_shown || (may_diverge && found->is_complete))
        {
          g_strfreev (witness->assumptions);
          witness->assumptions = g_steal_pointer (&found->assumptions);
          witness->is_complete = found->is_complete;
          witness->overrides_code = found->overrides_code;
        }
      if (may_diverge || witness->follows_values)
        break;
    }
  sw_vector_clear (&completion.reference);
  sw_vector_clear (&completion.reference_answers);
  sw_vector_clear (&completion.given);
}

/* A search starts at the machine's own start, so `trace` has to. */
static void
ignore_caller (SwWitness *witness, const SwRunSetup *setup)
{
  guint n = g_strv_length (witness->assumptions);
  g_autoptr (SwInput) input =
      sw_input_new_from_keys (setup->effects->machine, witness->keys, witness->length);
  SwRunSetup own = *setup;

  own.input = input;
  own.answers = NULL;
  if (!sw_run_is_changed_by_caller (&own)
      || g_strv_contains ((const char *const *) witness->assumptions, SW_IGNORE_CALLER))
    return;
  witness->assumptions = g_renew (char *, witness->assumptions, n + 2);
  witness->assumptions[n] = g_strdup (SW_IGNORE_CALLER);
  witness->assumptions[n + 1] = NULL;
}

static gboolean
complete (SwWitness *witness, const SwRunSetup *setup, const SwClaim *claim, gboolean may_diverge)
{
  witness->is_complete |= !setup->effects->may_ask && !setup->effects->needs_values;
  if (!witness->is_complete)
    find_answers (witness, setup, claim, may_diverge);
  ignore_caller (witness, setup);
  return witness->is_complete;
}

gboolean
sw_witness_complete (SwWitness *witness, const SwRunSetup *setup, const SwClaim *claim)
{
  return complete (witness, setup, claim, FALSE);
}

gboolean
sw_witness_defer_to_code (SwWitness *witness, const SwRunSetup *setup)
{
  return complete (witness, setup, NULL, TRUE);
}

static guint64
digest_run (const SwWitness *witness, const SwRunSetup *setup)
{
  g_autoptr (SwRun) run = sw_witness_start_run (witness, setup);
  guint64 digest = 0;

  for (const SwStep *step; (step = sw_run_step (run)) != NULL;)
    digest = sw_hash_mix (digest, digest_step (step, &run->state.config));
  return sw_hash_mix (digest, (guint64) run->result.stop << 1 | !run->state.overrides_code);
}

void
sw_witness_shorten_answers (SwWitness *witness, const SwRunSetup *setup)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  SwWitness shorter = *witness;
  guint n_dropped = 0;

  for (char **answer = witness->assumptions; *answer != NULL; answer++)
    if (!g_str_equal (*answer, SW_IGNORE_CALLER)
        && (g_str_has_suffix (*answer, "=" SW_WHERE_UNKNOWN "no")
            || g_str_has_suffix (*answer, "=no")))
      n_dropped++;
    else
      g_strv_builder_add (builder, *answer);
  if (n_dropped < MIN_SHORTENED_ANSWERS)
    return;
  g_strv_builder_add (builder, "*=" SW_WHERE_UNKNOWN "no");
  shorter.assumptions = g_strv_builder_end (builder);
  if (digest_run (&shorter, setup) != digest_run (witness, setup))
    g_strfreev (shorter.assumptions);
  else
    {
      g_strfreev (witness->assumptions);
      witness->assumptions = shorter.assumptions;
    }
}

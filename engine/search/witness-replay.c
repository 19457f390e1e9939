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

typedef struct
{
  guint32 choice;
  guint asking;
  gint64 value; /* the reference's offsets are absolute, and the run's relative to p */
  gboolean overrides;
} Answer;

typedef SW_VECTOR (Answer) Answers;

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
  Answers reference_answers;
  SwStop reference_stop; /* SW_STOP_NONE if the reference ends at the claim */

  SwRun *run;
  Force force;
  const ReferenceStep *step; /* that is being followed, or NULL */
  guint64 overrides;
  guint *first_askings;          /* of each choice in this step */
  const SwAnswers *open_answers; /* of a search that evaluated host code, or NULL */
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
                          (Answer){ event->index, .value = event->from });
      reference.n_answers = completion->reference_answers.length - reference.first_answer;
      sw_vector_push (&completion->reference, reference);
      if (meets_claim (completion, step))
        return;
    }
  completion->reference_stop = run->result.stop;
}

static gboolean
ask_reference (const Completion *completion, Answer *answer)
{
  guint n_earlier = answer->asking - completion->first_askings[answer->choice];

  for (guint32 i = 0; completion->step != NULL && i < completion->step->n_answers; i++)
    {
      const Answer *reference =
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
take_open_answer (Completion *completion, Answer *answer)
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
repeat_answer (const Completion *completion, Answer *answer)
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
guess (const Completion *completion, Answer *answer)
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
  Answer answer = { choice, asking, .value = FALSE };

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

static guint64
get_max_steps (const Completion *completion)
{
  return completion->reference.length + MAX_FREE_STEPS
         + (guint64) MAX_FREE_STEPS_PER_KEY * completion->witness->length;
}

/* Takes a run to its end, or forces it there, and tells whether it shows what the reference does.
 */
static gboolean
follow (Completion *completion, SwRun *run, Force force)
{
  gboolean is_same = TRUE, is_met = FALSE;
  const SwStep *step;
  SwStop stop;

  completion->run = run;
  completion->force = force;
  for (guint64 i = 0; i < get_max_steps (completion); i++)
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

static int
compare_choices (gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
  return (int) ((const Answer *) a)->choice - (int) ((const Answer *) b)->choice;
}

/* The answers of one choice, in order. Where the code decides some askings, the answers say that
 * they hold only for the others, and so need no list. */
static void
spell_choice (const Completion *completion, const Answer *first, const Answer *end,
              SwAnswers *answers)
{
  const SwEffects *effects = completion->setup->effects;
  const char *id = effects->choices[first->choice].id;
  guint n_askings = sw_run_get_asking (completion->run, first->choice);
  gboolean has_gaps = end - first < n_askings;

  for (const Answer *answer = first; answer < end; answer++)
    {
      g_autofree char *value = sw_guess_to_string (effects, answer->choice, answer->value);
      g_autofree char *text =
          g_strconcat (has_gaps && !answer->overrides ? SW_WHERE_UNKNOWN : "", value, NULL);
      guint next = answer + 1 < end ? answer[1].asking : n_askings;

      if (answer == first || answer->value != answer[-1].value
          || answer->overrides != answer[-1].overrides
          || (answer->overrides && answer->asking != answer[-1].asking + 1))
        sw_answers_set (answers, id, answer == first && !answer->overrides ? 0 : answer->asking,
                        text, TRUE);
      if (answer->overrides && next > answer->asking + 1)
        sw_answers_set (answers, id, answer->asking + 1, NULL, TRUE);
    }
}

static GStrv
spell (Completion *completion)
{
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  const Answer *given = completion->given.items;

  g_qsort_with_data (given, (int) completion->given.length, sizeof (Answer), compare_choices, NULL);
  for (guint32 first = 0, end = 1; end <= completion->given.length; end++)
    if (end == completion->given.length || given[end].choice != given[first].choice)
      {
        spell_choice (completion, given + first, given + end, answers);
        first = end;
      }
  return sw_answers_list (answers);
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
  witness->assumptions = spell (completion);
  if (!*is_shown || !must_show)
    return witness;
  replay = sw_witness_start_run (witness, completion->setup);
  *is_shown = follow (completion, replay, FORCE_NOTHING);
  witness->overrides_code = replay->state.overrides_code;
  return witness;
}

static void
adopt (SwWitness *witness, SwWitness *other)
{
  g_strfreev (witness->assumptions);
  witness->assumptions = g_steal_pointer (&other->assumptions);
  witness->is_complete = other->is_complete;
  witness->overrides_code = other->overrides_code;
}

static gboolean
complete (SwWitness *witness, const SwRunSetup *setup, const SwClaim *claim, gboolean may_diverge)
{
  g_autofree guint *first_askings = NULL;
  g_autoptr (SwAnswers) open_answers = NULL;
  Completion completion = { witness, setup, .claim = claim };
  gboolean is_shown = FALSE;

  if (witness->is_complete || (!setup->effects->may_ask && !setup->effects->needs_values))
    return witness->is_complete = TRUE;
  completion.first_askings = first_askings = g_new0 (guint, setup->effects->n_choices);
  if (witness->follows_values)
    {
      completion.open_answers = open_answers = sw_answers_new ();
      completion.n_open_askings = first_askings;
      sw_answers_add (open_answers, (const char *const *) witness->assumptions, NULL, NULL);
    }
  else
    record_reference (&completion);
  for (Force force = FORCE_NOTHING; force <= FORCE_STACK && !is_shown; force++)
    {
      g_autoptr (SwWitness) found = attempt (&completion, force, !may_diverge, &is_shown);

      if (is_shown || (may_diverge && found->is_complete))
        adopt (witness, found);
      if (may_diverge || witness->follows_values)
        break;
    }
  sw_vector_clear (&completion.reference);
  sw_vector_clear (&completion.reference_answers);
  sw_vector_clear (&completion.given);
  return witness->is_complete;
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

gboolean
sw_witness_complete (SwWitness *witness, const SwRunSetup *setup, const SwClaim *claim)
{
  gboolean is_complete = complete (witness, setup, claim, FALSE);

  ignore_caller (witness, setup);
  return is_complete;
}

gboolean
sw_witness_defer_to_code (SwWitness *witness, const SwRunSetup *setup)
{
  gboolean is_complete = complete (witness, setup, NULL, TRUE);

  ignore_caller (witness, setup);
  return is_complete;
}

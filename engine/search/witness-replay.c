/* Completes a witness. Its run by the effects alone is the model, and a run that follows the host's
 * variables is led along that, step by step, with as few answers as will do. */
#include "engine/base/interner.h"
#include "engine/base/vector.h"
#include "engine/run/run-private.h"
#include "engine/search/guesses.h"
#include "engine/search/witness.h"

/* A run that goes on for this long after the model has ended is given up. */
#define MAX_FREE_STEPS 4096
#define MAX_FREE_STEPS_PER_KEY 16

/* A set of overrides has a bit for each answer of the model's step, and one for not aborting. */
#define NO_ABORT ((guint64) 1)
#define BIT_OF_ANSWER(i) ((guint64) 2 << MIN ((i), 62))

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
  gint64 value; /* the model's offsets are absolute, and the run's relative to p */
  gboolean overrides;
} Answer;

typedef SW_VECTOR (Answer) Answers;

typedef struct
{
  guint64 digest;
  guint32 first_answer;
  guint32 n_answers;
} ModelStep;

typedef struct
{
  SwWitness *witness;
  const SwRunSetup *setup;
  const SwClaim *claim;

  SW_VECTOR (ModelStep) model;
  Answers model_answers;
  SwStop model_stop; /* SW_STOP_NONE if the model ends at the claim */

  SwRun *run;
  Force force;
  const ModelStep *step; /* that is being followed, or NULL */
  guint64 overrides;
  guint *first_askings;          /* of each choice in this step */
  const SwAnswers *open_answers; /* in place of a model, or NULL */
  guint *n_open_askings;
  Answers given;
} Guide;

static guint64
digest_step (const SwStep *step, const SwConfig *after)
{
  /* Two runs may take other numbers of rounds to see a cycle. */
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
meets_claim (const Guide *guide, const SwStep *step)
{
  return guide->claim != NULL && guide->claim->is_met (step, guide->claim->data);
}

static void
record_model (Guide *guide)
{
  g_autoptr (SwRun) run = sw_witness_start_run (guide->witness, guide->setup);
  const SwStep *step;

  while ((step = sw_run_step (run)) != NULL)
    {
      ModelStep model = { digest_step (step, &run->state.config), guide->model_answers.length, 0 };

      for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
        if (event->kind == SW_EVENT_ANSWER)
          sw_vector_push (&guide->model_answers, (Answer){ event->index, .value = event->from });
      model.n_answers = guide->model_answers.length - model.first_answer;
      sw_vector_push (&guide->model, model);
      if (meets_claim (guide, step))
        return;
    }
  guide->model_stop = run->result.stop;
}

static gboolean
ask_model (const Guide *guide, Answer *answer)
{
  guint n_earlier = answer->asking - guide->first_askings[answer->choice];

  for (guint32 i = 0; guide->step != NULL && i < guide->step->n_answers; i++)
    {
      const Answer *model = &guide->model_answers.items[guide->step->first_answer + i];

      if (model->choice != answer->choice || n_earlier-- > 0)
        continue;
      answer->value = model->value;
      if (guide->setup->effects->choices[answer->choice].kind == SW_CHOICE_OFFSET)
        answer->value -= guide->run->state.config.p;
      answer->overrides = (guide->overrides & BIT_OF_ANSWER (i)) != 0;
      return TRUE;
    }
  return FALSE;
}

/* These answers count only the askings that the code leaves open. */
static gboolean
take_open_answer (Guide *guide, Answer *answer)
{
  const SwEffects *effects = guide->setup->effects;
  g_autoptr (GArray) replies = NULL;
  guint asking;

  if (sw_answers_find (guide->open_answers, effects->choices[answer->choice].id) == NULL)
    return FALSE;
  replies = sw_answers_resolve (guide->open_answers, effects, answer->choice);
  asking = guide->n_open_askings[answer->choice]++;
  answer->value = g_array_index (replies, SwReply, MIN (asking, replies->len - 1)).value;
  return TRUE;
}

/* A cycle goes on as it began. */
static gboolean
repeat_answer (const Guide *guide, Answer *answer)
{
  for (guint32 i = guide->given.length; i-- > 0;)
    if (guide->given.items[i].choice == answer->choice)
      {
        answer->value = guide->given.items[i].value;
        answer->overrides = guide->given.items[i].overrides && guide->step == NULL
                            && guide->model_stop == SW_STOP_CYCLE;
        return TRUE;
      }
  return FALSE;
}

static gboolean
guess (const Guide *guide, Answer *answer)
{
  g_autoptr (GArray) values =
      sw_list_guesses (guide->setup->effects, answer->choice, &guide->run->state.config);

  answer->value = values->len > 0 ? g_array_index (values, gint64, 0) : 0;
  return values->len > 0;
}

static void
reply_to (guint32 choice, guint asking, gboolean is_needed, SwReply *reply, gpointer user_data)
{
  Guide *guide = user_data;
  const SwEffects *effects = guide->setup->effects;
  Answer answer = { choice, asking, .value = FALSE };

  if (choice == effects->first_shared + SW_SHARED_ABORT)
    answer.overrides = (guide->overrides & NO_ABORT) != 0;
  else if (choice == effects->first_shared + SW_SHARED_STACK)
    answer.overrides = guide->force == FORCE_STACK && guide->step != NULL;
  else if (!ask_model (guide, &answer) && !(is_needed && take_open_answer (guide, &answer))
           && !((is_needed || guide->model_stop == SW_STOP_CYCLE) && repeat_answer (guide, &answer))
           && !(is_needed && guess (guide, &answer)))
    return;
  if (!is_needed && !answer.overrides)
    return;
  answer.overrides &= !is_needed;
  sw_vector_push (&guide->given, answer);
  *reply = sw_guess_get_reply (effects, choice, answer.value);
}

static gboolean
is_at_claim (const Guide *guide)
{
  return guide->model_stop == SW_STOP_NONE && guide->step == &sw_vector_last (&guide->model);
}

/* Takes a step from a state, and tells whether it does what the model's did. */
static gboolean
try_step (Guide *guide, const SwRunState *before, guint32 n_given, guint64 overrides)
{
  const SwStep *step;

  sw_run_restore (guide->run, before);
  guide->given.length = n_given;
  guide->overrides = overrides;
  step = sw_run_step (guide->run);
  return step != NULL
         && (is_at_claim (guide)
                 ? meets_claim (guide, step)
                 : digest_step (step, &guide->run->state.config) == guide->step->digest);
}

static gboolean
force_step (Guide *guide)
{
  g_auto (SwRunState) before = { 0 };
  guint32 n_given = guide->given.length;
  guint64 overrides = (BIT_OF_ANSWER (guide->step->n_answers) - 1) | BIT_OF_ANSWER (62);

  sw_run_state_copy (&before, &guide->run->state, guide->setup->effects);
  if (try_step (guide, &before, n_given, 0))
    return TRUE;
  if (!try_step (guide, &before, n_given, overrides))
    return FALSE;
  for (guint i = 0; i <= MIN (guide->step->n_answers, 63); i++)
    if (try_step (guide, &before, n_given, overrides & ~((guint64) 1 << i)))
      overrides &= ~((guint64) 1 << i);
  return try_step (guide, &before, n_given, overrides);
}

static void
begin_step (Guide *guide, const ModelStep *step)
{
  guide->step = step;
  guide->overrides = 0;
  for (guint32 i = 0; step != NULL && i < step->n_answers; i++)
    {
      guint32 choice = guide->model_answers.items[step->first_answer + i].choice;

      guide->first_askings[choice] = sw_run_get_asking (guide->run, choice);
    }
  /* The model's answers may yet change, so this is no cycle. */
  if (step != NULL && step->n_answers > 0)
    guide->run->state.n_stalls = 0;
}

static guint64
get_max_steps (const Guide *guide)
{
  return guide->model.length + MAX_FREE_STEPS
         + (guint64) MAX_FREE_STEPS_PER_KEY * guide->witness->length;
}

/* Takes a run to its end, or forces it there, and tells whether it shows what the model does. */
static gboolean
follow (Guide *guide, SwRun *run, Force force)
{
  gboolean is_alike = TRUE, is_met = FALSE;
  const SwStep *step;
  SwStop stop;

  guide->run = run;
  guide->force = force;
  for (guint64 i = 0; i < get_max_steps (guide); i++)
    {
      if (run->guess != NULL)
        begin_step (guide, is_alike && i < guide->model.length ? &guide->model.items[i] : NULL);
      if (force != FORCE_NOTHING && i < guide->model.length)
        {
          if (!force_step (guide))
            return FALSE;
          is_met |= is_at_claim (guide);
          continue;
        }
      if ((step = sw_run_step (run)) == NULL)
        break;
      is_met |= meets_claim (guide, step);
      is_alike &= i >= guide->model.length
                  || digest_step (step, &run->state.config) == guide->model.items[i].digest;
    }
  if (!run->has_ended || run->result.error != NULL || (stop = run->result.stop) == SW_STOP_CHOICE)
    return FALSE;
  if (guide->model_stop == SW_STOP_NONE)
    return is_met;
  if (guide->model_stop == SW_STOP_CYCLE)
    return is_alike && stop == SW_STOP_CYCLE;
  return is_alike
         && (guide->model_stop == SW_STOP_CHOICE
                 ? run->state.position >= guide->model.length
                 : run->state.position == guide->model.length && stop == guide->model_stop);
}

static int
compare_choices (gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
  return (int) ((const Answer *) a)->choice - (int) ((const Answer *) b)->choice;
}

/* The answers of one choice, in order. Where the code decides some askings, the answers say that
 * they hold only for the others, and so need no list. */
static void
spell_choice (const Guide *guide, const Answer *first, const Answer *end, SwAnswers *answers)
{
  const SwEffects *effects = guide->setup->effects;
  const char *id = effects->choices[first->choice].id;
  guint n_askings = sw_run_get_asking (guide->run, first->choice);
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
spell (Guide *guide)
{
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  const Answer *given = guide->given.items;

  g_qsort_with_data (given, (int) guide->given.length, sizeof (Answer), compare_choices, NULL);
  for (guint32 first = 0, end = 1; end <= guide->given.length; end++)
    if (end == guide->given.length || given[end].choice != given[first].choice)
      {
        spell_choice (guide, given + first, given + end, answers);
        first = end;
      }
  return sw_answers_list (answers);
}

/* Returns the witness with the answers that a run needed, if it then replays to the claim. */
static SwWitness *
attempt (Guide *guide, Force force, gboolean must_show, gboolean *is_shown)
{
  SwWitness *witness = sw_witness_new (guide->witness->keys, guide->witness->length, NULL);
  g_autoptr (SwRun) run = NULL;
  g_autoptr (SwRun) replay = NULL;

  witness->is_complete = TRUE;
  run = sw_witness_start_run (witness, guide->setup);
  run->guess = reply_to;
  run->guess_data = guide;
  guide->given.length = 0;
  *is_shown = follow (guide, run, force);
  witness->is_complete = run->has_ended && run->result.stop != SW_STOP_CHOICE;
  if (guide->given.length == 0)
    return witness;
  g_strfreev (witness->assumptions);
  witness->assumptions = spell (guide);
  if (!*is_shown || !must_show)
    return witness;
  replay = sw_witness_start_run (witness, guide->setup);
  *is_shown = follow (guide, replay, FORCE_NOTHING);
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
complete (SwWitness *witness, const SwRunSetup *setup, const SwClaim *claim, gboolean may_stray)
{
  g_autofree guint *first_askings = NULL;
  g_autoptr (SwAnswers) open_answers = NULL;
  Guide guide = { witness, setup, .claim = claim };
  gboolean is_shown = FALSE;

  if (witness->is_complete || (!setup->effects->may_ask && !setup->effects->needs_values))
    return witness->is_complete = TRUE;
  guide.first_askings = first_askings = g_new0 (guint, setup->effects->n_choices);
  if (witness->follows_values)
    {
      guide.open_answers = open_answers = sw_answers_new ();
      guide.n_open_askings = first_askings;
      sw_answers_add (open_answers, (const char *const *) witness->assumptions, NULL, NULL);
    }
  else
    record_model (&guide);
  for (Force force = FORCE_NOTHING; force <= FORCE_STACK && !is_shown; force++)
    {
      g_autoptr (SwWitness) found = attempt (&guide, force, !may_stray, &is_shown);

      if (is_shown || (may_stray && found->is_complete))
        adopt (witness, found);
      if (may_stray || witness->follows_values)
        break;
    }
  sw_vector_clear (&guide.model);
  sw_vector_clear (&guide.model_answers);
  sw_vector_clear (&guide.given);
  return witness->is_complete;
}

/* A search starts at the machine's own start, so `trace` has to. */
static void
ignore_caller (SwWitness *witness, const SwRunSetup *setup)
{
  guint n = g_strv_length (witness->assumptions);

  if (!sw_run_setup_hangs_on_caller (setup)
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

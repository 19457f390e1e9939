/* A limited discrepancy search (Harvey and Ginsberg). An attempt repeats its last answer to each
 * choice until something fails. The search then goes back to the steps that guessed, its *forks*,
 * and tries their other outcomes: first one change, the latest first, then two. An attempt that
 * gets further replaces the best. If none does, the failure stands, and the best goes on from
 * there. */
#include "engine/search/assume-ok.h"

#include "engine/run/failure.h"
#include "engine/run/run-private.h"
#include "engine/search/guesses.h"

#include <string.h>

#define MAX_FORKS 2048
#define MAX_FORKS_OF_ATTEMPT 256
#define MAX_TRIALS_OF_FORK 256
#define MIN_STEPS_OF_FAILURE 256
#define MAX_CACHED_STEPS (1 << 20)
#define CACHED_STEPS_PER_STEP 64
#define ACCEPTED G_MAXINT64

/* What counts against an outcome: the less it looks like a check that passes, the more. */
enum
{
  COST_CHANGE = 1,
  COST_MOVE = 4,
  COST_JUMP = 8,
  COST_PAUSE = 32,
  COST_FAILURE = 1024,
};

typedef struct
{
  const SwGuess *guesses;
  guint cost;
  gboolean gives_up; /* it only leaves the machine, and the run ends before the input does */
} Outcome;

typedef struct
{
  SwRunState state; /* before the step */
  const SwGuess *guesses;
  guint n_changes;  /* that lead here from the best attempt */
  GArray *outcomes; /* of Outcome, the cheapest first; NULL until they are needed */
  guint n_tried;
} Fork;

typedef struct
{
  SwRunState state; /* after the step that failed */
  const SwGuess *guesses;
  gint64 furthest; /* the furthest p before that, or ACCEPTED; -1 before the first attempt */
  gboolean has_ended;
} Attempt;

typedef struct
{
  SwRun *run;
  GCancellable *cancellable;
  gboolean *recovery_states;
  SwArena *arena;

  const SwGuess *guesses; /* those in force */
  const SwGuess **latest; /* for each choice, the last of them that is about it */
  gboolean is_trial;      /* a guess answers only the asking that it was made for */
  gboolean has_guessed;

  GPtrArray *forks;
  GHashTable *seen; /* the same forks, as a set */
  Attempt best;
  guint64 n_spent;
} Search;

static void
fork_free (gpointer data)
{
  Fork *fork = data;

  sw_run_state_clear (&fork->state);
  g_clear_pointer (&fork->outcomes, g_array_unref);
  g_free (fork);
}

static guint
fork_hash (gconstpointer data)
{
  return sw_config_hash (&((const Fork *) data)->state.config);
}

static gboolean
fork_equal (gconstpointer first, gconstpointer second)
{
  const SwConfig *a = &((const Fork *) first)->state.config;
  const SwConfig *b = &((const Fork *) second)->state.config;

  return sw_config_equal (a, b) && sw_variables_equal (a->variables, b->variables);
}

/* The guess that holds for an asking. A step may ask more than once, so it need not be the last. */
static const SwGuess *
find_guess (Search *search, guint32 choice, guint asking)
{
  const SwGuess *guess = search->latest[choice] != NULL ? search->latest[choice] : search->guesses;

  while (guess != NULL && guess->choice != choice)
    guess = guess->previous;
  search->latest[choice] = guess;
  while (guess != NULL && (guess->choice != choice || guess->asking > asking))
    guess = guess->previous;
  return guess;
}

static void
answer (guint32 choice, guint asking, gboolean is_needed, SwReply *reply, gpointer user_data)
{
  Search *search = user_data;
  const SwGuess *guess = is_needed ? find_guess (search, choice, asking) : NULL;

  if (guess == NULL || (search->is_trial && guess->asking != asking))
    return;
  search->has_guessed = TRUE;
  *reply = sw_guess_get_reply (search->run->setup.effects, choice, guess->value);
}

static void
go_to (Search *search, const SwRunState *state, const SwGuess *guesses)
{
  sw_run_restore (search->run, state);
  search->guesses = guesses;
  memset (search->latest, 0, search->run->setup.effects->n_choices * sizeof (SwGuess *));
}

static gboolean
shows_failure (const SwStep *step, gpointer user_data)
{
  Search *search = user_data;

  return sw_step_shows_failure (step, search->run->machine, search->recovery_states);
}

static void
add_costs (Search *search, const SwStep *step, Outcome *outcome)
{
  const SwRun *run = search->run;
  const SwConfig *config = &run->state.config;

  if (shows_failure (step, search) || config->stop >= SW_STOP_ABORT)
    outcome->cost += COST_FAILURE;
  outcome->cost += sw_stop_is_pause (config->stop) ? COST_PAUSE : 0;
  outcome->cost += step->next != step->target ? COST_JUMP : 0;
  outcome->cost += step->next_p != step->p + !step->is_eof ? COST_MOVE : 0;
  outcome->gives_up = sw_stop_is_pause (config->stop) && !run->setup.resume
                      && step->next == step->target
                      && config->p + config->is_on_key < run->setup.input->length;
}

/* Prepends an outcome to try for each answer to the choice that the run has stopped at. */
static void
branch (Search *search, const Outcome *outcome, GArray *trials)
{
  const SwResult *result = &search->run->result;
  const SwConfig *config = &search->run->state.config;
  g_autoptr (GArray) values = sw_list_guesses (search->run->setup.effects, result->choice, config);
  const SwGuess *last = find_guess (search, result->choice, result->asking);

  for (guint i = 0; i < values->len; i++)
    {
      SwGuess *guess = sw_arena_new0 (search->arena, SwGuess, 1);
      Outcome trial = { guess, .cost = outcome->cost };

      *guess = (SwGuess){ outcome->guesses, result->choice,
                          result->asking,   g_array_index (values, gint64, i),
                          config->p,        result->span };
      trial.cost += (last != NULL ? guess->value != last->value : i > 0) ? COST_CHANGE : 0;
      g_array_insert_val (trials, i, trial);
    }
}

static int
compare_costs (gconstpointer a, gconstpointer b)
{
  return (int) ((const Outcome *) a)->cost - (int) ((const Outcome *) b)->cost;
}

/* Takes the fork's step with each combination of answers, or at least until one completes it. */
static void
list_outcomes (Search *search, Fork *fork)
{
  g_autoptr (GArray) trials = g_array_new (FALSE, FALSE, sizeof (Outcome));
  Outcome first = { .guesses = fork->guesses };
  gboolean can_go_on = FALSE;

  fork->outcomes = g_array_new (FALSE, FALSE, sizeof (Outcome));
  search->is_trial = TRUE;
  g_array_append_val (trials, first);
  for (guint n = 0; trials->len > 0 && (n < MAX_TRIALS_OF_FORK || fork->outcomes->len == 0)
                    && n < MAX_TRIALS_OF_FORK * 16;
       n++)
    {
      Outcome outcome = g_array_index (trials, Outcome, 0);
      const SwStep *step;

      g_array_remove_index (trials, 0);
      go_to (search, &fork->state, outcome.guesses);
      step = sw_run_step (search->run);
      search->n_spent++;
      if (step != NULL)
        {
          add_costs (search, step, &outcome);
          can_go_on |= outcome.cost < COST_FAILURE && !outcome.gives_up;
          g_array_append_val (fork->outcomes, outcome);
        }
      else if (search->run->result.stop == SW_STOP_CHOICE)
        branch (search, &outcome, trials);
      g_array_sort (trials, compare_costs);
    }
  search->is_trial = FALSE;
  for (guint i = 0; i < fork->outcomes->len; i++)
    g_array_index (fork->outcomes, Outcome, i).gives_up &= can_go_on;
  g_array_sort (fork->outcomes, compare_costs);
}

/* Moves the run to the fork, with the guesses of its next outcome. NULL if none is left. */
static const Outcome *
take_outcome (Search *search, Fork *fork)
{
  const Outcome *outcome;

  if (fork->outcomes == NULL)
    list_outcomes (search, fork);
  if (fork->n_tried == fork->outcomes->len)
    return NULL;
  outcome = &g_array_index (fork->outcomes, Outcome, fork->n_tried++);
  go_to (search, &fork->state, outcome->guesses);
  return outcome;
}

/* The forks where a choice first came up are kept apart and so last longer, since they may set a
 * mode. */
static void
add_fork (GQueue *firsts, GQueue *repeats, Fork *fork)
{
  GQueue *forks = fork->outcomes != NULL ? firsts : repeats;

  g_queue_push_tail (forks, fork);
  if (forks->length > MAX_FORKS_OF_ATTEMPT)
    fork_free (g_queue_pop_head (forks));
}

/* Takes one step, and sets *fork if it guessed. FALSE if the attempt is over. */
static gboolean
advance (Search *search, SwRunState *before, Fork **fork, Attempt *attempt)
{
  SwRun *run = search->run;
  const SwGuess *guesses = search->guesses;
  const Outcome *outcome = NULL;
  const SwStep *step;

  sw_run_state_copy (before, &run->state, run->setup.effects);
  search->has_guessed = FALSE;
  step = sw_run_step (run);
  if (search->has_guessed || (step == NULL && run->result.stop == SW_STOP_CHOICE))
    {
      *fork = g_new (Fork, 1);
      **fork = (Fork){ *before, .guesses = guesses };
      *before = (SwRunState){ 0 };
      if (step == NULL && (outcome = take_outcome (search, *fork)) != NULL)
        step = sw_run_step (run);
      if (outcome == NULL && step == NULL)
        run->has_ended = TRUE;
    }
  attempt->has_ended = step == NULL;
  if (step == NULL)
    {
      if (run->result.verdict == SW_VERDICT_ACCEPTED && run->result.error == NULL)
        attempt->furthest = ACCEPTED;
      else if (run->result.stop == SW_STOP_END)
        attempt->furthest = MAX (attempt->furthest, run->state.config.p + 1);
      return FALSE;
    }
  attempt->furthest = MAX (attempt->furthest, step->p);
  search->n_spent += attempt->furthest <= search->best.furthest;
  return !shows_failure (step, search);
}

static void
keep_forks (Search *search, GQueue *forks, guint n_changes)
{
  for (Fork *fork; (fork = g_queue_pop_head (forks)) != NULL;)
    {
      fork->n_changes = n_changes;
      g_ptr_array_add (search->forks, fork);
      g_hash_table_add (search->seen, fork);
    }
}

static void
drop_forks (Search *search, guint n_forks)
{
  g_hash_table_remove_all (search->seen);
  g_ptr_array_remove_range (search->forks, 0, n_forks);
  for (guint i = 0; i < search->forks->len; i++)
    g_hash_table_add (search->seen, search->forks->pdata[i]);
}

/* Goes on from where the run is, which may be a fork. TRUE if that has become the best attempt. */
static gboolean
make_attempt (Search *search, const Fork *origin)
{
  SwRun *run = search->run;
  g_auto (SwRunState) before = { 0 };
  GQueue firsts = G_QUEUE_INIT, repeats = G_QUEUE_INIT;
  Attempt attempt = { .furthest = 0 };
  gboolean goes_on = TRUE, is_better;

  while (goes_on && !g_cancellable_is_cancelled (search->cancellable))
    {
      Fork *fork = NULL;
      guint64 position = run->state.position;

      if (position >= SW_CACHE_STEPS_FROM)
        sw_run_take_cached_steps (run, position + MAX_CACHED_STEPS);
      if (origin != NULL && attempt.furthest <= search->best.furthest)
        search->n_spent += (run->state.position - position) / CACHED_STEPS_PER_STEP;
      goes_on = advance (search, &before, &fork, &attempt);
      if (fork == NULL)
        continue;
      if (origin == NULL || attempt.furthest > search->best.furthest
          || !g_hash_table_contains (search->seen, fork))
        add_fork (&firsts, &repeats, fork);
      else
        {
          goes_on &= fork->state.position == origin->state.position;
          fork_free (fork);
        }
    }
  is_better = origin == NULL || attempt.furthest > search->best.furthest;
  if (is_better)
    {
      attempt.state = search->best.state;
      attempt.guesses = search->guesses;
      search->best = attempt;
      sw_run_state_copy (&search->best.state, &run->state, run->setup.effects);
    }
  if (search->forks->len > MAX_FORKS && is_better)
    drop_forks (search, search->forks->len - MAX_FORKS / 2);
  keep_forks (search, &firsts, is_better ? 0 : origin->n_changes + 1);
  keep_forks (search, &repeats, is_better ? 0 : origin->n_changes + 1);
  return is_better;
}

static Fork *
pick_fork (const Search *search)
{
  Fork *best = NULL;

  for (guint i = 0; i < search->forks->len; i++)
    {
      Fork *fork = search->forks->pdata[i];

      if ((fork->outcomes == NULL || fork->n_tried < fork->outcomes->len)
          && (best == NULL || fork->n_changes < best->n_changes
              || (fork->n_changes == best->n_changes
                  && fork->state.position > best->state.position)))
        best = fork;
    }
  return best;
}

/* Tries to get past the best attempt's failure, with a quarter of the steps that are left. */
static gboolean
repair (Search *search, gboolean *is_cut_short)
{
  guint64 budget =
      SW_ASSUME_OK_STEPS + SW_ASSUME_OK_STEPS_PER_KEY * (guint64) search->best.furthest;
  guint64 left = budget - MIN (budget, search->n_spent);
  guint64 limit = search->n_spent + MAX (left / 4, MIN (left, MIN_STEPS_OF_FAILURE));

  for (Fork *fork; (fork = pick_fork (search)) != NULL;)
    {
      const Outcome *outcome;

      if (search->n_spent >= limit || search->forks->len > 2 * MAX_FORKS
          || g_cancellable_is_cancelled (search->cancellable))
        {
          *is_cut_short = TRUE;
          break;
        }
      outcome = take_outcome (search, fork);
      if (outcome != NULL && !outcome->gives_up && make_attempt (search, fork))
        return TRUE;
    }
  return FALSE;
}

SwAssumed *
sw_assume_ok (const SwRunSetup *setup, GCancellable *cancellable)
{
  g_autoptr (SwRun) run = sw_run_new (setup);
  g_autofree gboolean *recovery_states = sw_find_recovery_states (setup->effects);
  g_autofree const SwGuess **latest = g_new0 (const SwGuess *, setup->effects->n_choices);
  g_autoptr (GPtrArray) forks = g_ptr_array_new_with_free_func (fork_free);
  g_autoptr (GHashTable) seen = g_hash_table_new (fork_hash, fork_equal);
  g_autoptr (SwArena) arena = sw_arena_new ();
  Search search = { run,          cancellable,        recovery_states,
                    arena,        .latest = latest,   .forks = forks,
                    .seen = seen, .best.furthest = -1 };
  gboolean is_cut_short = FALSE;
  SwAssumed *assumed = NULL;

  sw_stepper_set_all_marks (run->stepper, FALSE);
  run->filter = shows_failure;
  run->guess = answer;
  run->filter_data = run->guess_data = &search;
  make_attempt (&search, NULL);
  while (search.best.furthest != ACCEPTED && !g_cancellable_is_cancelled (cancellable))
    {
      if (repair (&search, &is_cut_short))
        continue;
      if (search.best.has_ended)
        break;
      drop_forks (&search, forks->len);
      go_to (&search, &search.best.state, search.best.guesses);
      make_attempt (&search, NULL);
    }
  if (!g_cancellable_is_cancelled (cancellable))
    {
      assumed = sw_assumed_new (setup, search.best.guesses);
      assumed->is_cut_short = is_cut_short && search.best.furthest != ACCEPTED;
    }
  sw_run_state_clear (&search.best.state);
  return assumed;
}

SwRun *
sw_run_new_assuming (const SwRunSetup *setup, GCancellable *cancellable)
{
  g_autoptr (SwAssumed) assumed = NULL;
  SwRunSetup answered = *setup;

  if (!sw_answers_get_assume_ok (setup->answers))
    return sw_run_new (setup);
  if ((assumed = sw_assume_ok (setup, cancellable)) == NULL)
    return NULL;
  answered.answers = assumed->answers;
  return sw_run_new (&answered);
}

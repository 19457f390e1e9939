/* Finds an input for readings whose actions call another machine or read a key again. The subset
 * graph knows nothing of what happens there, so real runs are tried, breadth first. This is not
 * engine/search, since each run must keep to the transitions of the readings. */
#include "engine/check/ambiguity/overlap.h"
#include "engine/check/analysis/witnesses.h"

#define MAX_INPUTS 2000
#define MAX_CALL_DEPTH 3
/* What a run, and each of its steps, takes from the budget. */
#define RUN_COST 200
#define STEP_COST 10

/* An input, as its last key and the input before that, and where its run ends. */
typedef struct
{
  guint32 before; /* SW_NONE for the empty input */
  SwKey key;
  guint32 position; /* in the readings */
  guint32 state;
  guint32 depth;
} Input;

typedef struct
{
  SwOverlap *overlap;
  guint32 length; /* of the longer reading, without its end */
  GStrv assumptions;
  SW_VECTOR (Input) inputs;
  SwInterner seen;
} Search;

/* Whether a step is the transition at a position, on a key that each reading there can read. */
static gboolean
keeps_to_readings (const Search *search, const SwStep *step, guint32 at)
{
  const SwOverlap *overlap = search->overlap;

  if (at == search->length || step->edge != sw_overlap_get_transition (overlap, at)->dfa_edge)
    return FALSE;
  for (const SwIndices *reading = overlap->readings; reading < overlap->readings + 2; reading++)
    if (at < reading->length && !sw_nfa_edge_reads (overlap->graph, reading->items[at], step->key))
      return FALSE;
  return TRUE;
}

static void
spell_out (Search *search, Input input)
{
  guint32 length = 0;

  for (const Input *i = &input; i->before != SW_NONE; i = &search->inputs.items[i->before])
    length++;
  sw_vector_resize (&search->overlap->input, length);
  for (const Input *i = &input; i->before != SW_NONE; i = &search->inputs.items[i->before])
    search->overlap->input.items[--length] = i->key;
}

/* Runs an input, and keeps it if it gets somewhere new. Returns whether it gets to the end. */
static gboolean
try_input (Search *search, Input input)
{
  SwOverlap *overlap = search->overlap;
  SwRunSetup setup = {
    .effects = overlap->checker->effects,
    .start = overlap->graph->subsets[sw_overlap_get_transition (overlap, 0)->source].state,
    .no_eof = TRUE,
    .limits = overlap->checker->options->limits
  };
  g_autoptr (SwRun) run = NULL;
  const SwConfig *config;
  const SwStep *step;
  guint32 words[4];

  spell_out (search, input);
  run = sw_witness_start_run (&(SwWitness){ overlap->input.items, overlap->input.length,
                                            .assumptions = search->assumptions },
                              &setup);
  *overlap->graph->budget -= RUN_COST + STEP_COST * overlap->input.length;
  overlap->offsets.length = input.depth = 0;
  while ((step = sw_run_step (run)) != NULL)
    {
      if (input.depth == 0 && !keeps_to_readings (search, step, overlap->offsets.length))
        return FALSE;
      if (input.depth == 0)
        sw_vector_push (&overlap->offsets, step->p);
      if (overlap->offsets.length == search->length
          && sw_overlap_get_transition (overlap, search->length - 1)->kind == SW_SUBSET_JUMP)
        return TRUE;
      input.depth = sw_config_get_depth (sw_run_get_config (run));
    }
  config = sw_run_get_config (run);
  if (sw_run_get_result (run)->stop != SW_STOP_END || input.depth > MAX_CALL_DEPTH)
    return FALSE;
  words[0] = input.position = overlap->offsets.length;
  words[1] = input.state = config->cs;
  words[2] = input.depth;
  words[3] = config->stack != NULL ? config->stack->state : SW_NONE;
  if (sw_interner_add (&search->seen, words, G_N_ELEMENTS (words)) == search->inputs.length)
    sw_vector_push (&search->inputs, input);
  return input.position == search->length && input.depth == 0;
}

/* A called machine may want any key. One that is read twice must suit the next transition. */
static gboolean
try_longer_inputs (Search *search, guint32 index)
{
  const SwChecker *checker = search->overlap->checker;
  Input input = search->inputs.items[index];
  const SwState *state = &checker->machine->states[input.state];

  input.before = index;
  for (guint32 e = 0; input.depth > 0 && e < state->n_edges; e++)
    {
      input.key = sw_checker_pick_key (checker, state->first_edge + e);
      if (try_input (search, input))
        return TRUE;
    }
  for (guint32 at = input.position; at < search->length; at++)
    {
      input.key = sw_overlap_get_transition (search->overlap, at)->key;
      if (try_input (search, input))
        return TRUE;
      if (sw_overlap_get_transition (search->overlap, at)->kind != SW_SUBSET_STEER)
        break;
    }
  return FALSE;
}

gboolean
sw_overlap_find_input (SwOverlap *overlap)
{
  Search search = { overlap, .length = sw_overlap_count_keys (overlap) };
  g_autoptr (SwAnswers) answers = NULL;
  gboolean steers = FALSE;
  gboolean is_found = FALSE;

  for (guint32 at = 0; at < search.length; at++)
    steers |= sw_overlap_get_transition (overlap, at)->kind == SW_SUBSET_STEER;
  if (!steers)
    return TRUE;

  answers = sw_overlap_collect_answers (overlap, 0, search.length);
  sw_answers_assume (answers, "*=no", NULL);
  search.assumptions = sw_answers_list (answers);
  try_input (&search, (Input){ .before = SW_NONE });
  for (guint32 i = 0;
       !is_found && i < MIN (search.inputs.length, MAX_INPUTS) && *overlap->graph->budget > 0; i++)
    is_found = try_longer_inputs (&search, i);
  if (!is_found)
    overlap->offsets.length = 0;
  g_strfreev (search.assumptions);
  sw_vector_clear (&search.inputs);
  sw_interner_clear (&search.seen);
  return is_found || !overlap->needs_input;
}

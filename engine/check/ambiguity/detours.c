/* Finds an input for readings that call another machine or read a key again on their way. Threads
 * know nothing of what happens there, so real runs are tried, the shortest first. */
#include "engine/check/ambiguity/overlap.h"

#define MAX_INPUTS 2000
#define MAX_CALL_DEPTH 3
/* What a run, and each of its steps, takes from the budget. */
#define RUN_COST 200
#define STEP_COST 10

/* An input, as its last key and the input before that. */
typedef struct
{
  guint32 before; /* SW_NONE for the empty input */
  SwKey key;
  guint32 place; /* how many places of the readings its run has passed */
  guint32 state;
  guint32 depth;
} Input;

typedef struct
{
  SwOverlap *overlap;
  const SwThreads *threads;
  const SwIndices *reading;
  guint32 length; /* of the reading, without its end */
  GStrv assumptions;
  SW_VECTOR (Input) inputs;
  SwInterner seen;
} Search;

static const SwTurn *
get_turn (const Search *search, guint32 place)
{
  return sw_hop_get_turn (search->threads, search->reading->items[place]);
}

/* Whether a step is the turn at a place, on a key that each reading which has that turn can read.
 */
static gboolean
takes_turn (const Search *search, const SwStep *step, guint32 place)
{
  const SwThreads *threads = search->threads;

  if (place == search->length || step->edge != get_turn (search, place)->edge)
    return FALSE;
  for (const SwIndices *hops = search->overlap->hops; hops < search->overlap->hops + 2; hops++)
    if (place < hops->length && !sw_hop_reads (threads, hops->items[place], step->key))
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

/* Runs an input, and keeps it if it gets somewhere new. Returns whether it takes every turn. */
static gboolean
try_input (Search *search, Input input)
{
  SwOverlap *overlap = search->overlap;
  const SwChecker *checker = search->threads->checker;
  SwRunSetup setup = { .effects = checker->effects,
                       .start = search->threads->fronts.items[get_turn (search, 0)->source].state,
                       .no_eof = TRUE,
                       .limits = checker->options->limits };
  g_autoptr (SwRun) run = NULL;
  const SwConfig *config;
  const SwStep *step;
  guint32 words[4];

  spell_out (search, input);
  run = sw_witness_start_run (&(SwWitness){ overlap->input.items, overlap->input.length,
                                            .assumptions = search->assumptions },
                              &setup);
  *search->threads->network->budget -= RUN_COST + STEP_COST * overlap->input.length;
  overlap->offsets.length = input.depth = 0;
  while ((step = sw_run_step (run)) != NULL)
    {
      if (input.depth == 0 && !takes_turn (search, step, overlap->offsets.length))
        return FALSE;
      if (input.depth == 0)
        sw_vector_push (&overlap->offsets, step->p);
      if (overlap->offsets.length == search->length
          && get_turn (search, search->length - 1)->kind == SW_TURN_JUMP)
        return TRUE;
      input.depth = sw_config_get_depth (sw_run_get_config (run));
    }
  config = sw_run_get_config (run);
  if (sw_run_get_result (run)->stop != SW_STOP_END || input.depth > MAX_CALL_DEPTH)
    return FALSE;
  words[0] = input.place = overlap->offsets.length;
  words[1] = input.state = config->cs;
  words[2] = input.depth;
  words[3] = config->stack != NULL ? config->stack->state : SW_NONE;
  if (sw_interner_add (&search->seen, words, G_N_ELEMENTS (words)) == search->inputs.length)
    sw_vector_push (&search->inputs, input);
  return input.place == search->length && input.depth == 0;
}

/* A key that is read twice must suit the next turn too, and a called machine may want any. */
static gboolean
try_longer_inputs (Search *search, guint32 index)
{
  const SwChecker *checker = search->threads->checker;
  Input input = search->inputs.items[index];
  const SwState *state = &checker->machine->states[input.state];

  input.before = index;
  for (guint32 e = 0; input.depth > 0 && e < state->n_edges; e++)
    {
      input.key = sw_checker_pick_key (checker, state->first_edge + e);
      if (try_input (search, input))
        return TRUE;
    }
  for (guint32 place = input.place; place < search->length; place++)
    {
      input.key = sw_turn_get_key (search->threads, get_turn (search, place));
      if (try_input (search, input))
        return TRUE;
      if (get_turn (search, place)->kind != SW_TURN_DETOUR)
        break;
    }
  return FALSE;
}

gboolean
sw_overlap_find_input (SwOverlap *overlap, const SwThreads *threads)
{
  Search search = { overlap, threads, sw_overlap_get_longer (overlap), .length = 0 };
  g_autoptr (SwAnswers) answers = NULL;
  gboolean has_detour = FALSE;
  gboolean is_found = FALSE;

  for (; search.length < search.reading->length
         && get_turn (&search, search.length)->kind != SW_TURN_END;
       search.length++)
    has_detour |= get_turn (&search, search.length)->kind == SW_TURN_DETOUR;
  if (!has_detour)
    return TRUE;

  answers = sw_reading_collect_answers (threads, search.reading, 0, search.length);
  sw_answers_assume (answers, "*=no", NULL);
  search.assumptions = sw_answers_list (answers);
  try_input (&search, (Input){ .before = SW_NONE });
  for (guint32 i = 0;
       !is_found && i < MIN (search.inputs.length, MAX_INPUTS) && *threads->network->budget > 0;
       i++)
    is_found = try_longer_inputs (&search, i);
  if (!is_found)
    overlap->offsets.length = 0;
  g_strfreev (search.assumptions);
  sw_vector_clear (&search.inputs);
  sw_interner_clear (&search.seen);
  return is_found || !overlap->spans_detour;
}

/* Turns a reading into a witness: an input on which the real machine takes the reading's edges. */
#include "engine/check/ambiguity/overlap.h"
#include "engine/check/analysis/witnesses.h"
#include "engine/search/assume-ok.h"

/* The positions [from, to) of an overlap's longer reading, and keys for them. */
typedef struct
{
  const SwOverlap *overlap;
  guint32 from;
  guint32 to;
  SW_VECTOR (SwKey) keys;
  SwIndices offsets; /* of each position's key, from 0 */
} Slice;

static void
slice_clear (Slice *slice)
{
  sw_vector_clear (&slice->keys);
  sw_indices_clear (&slice->offsets);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Slice, slice_clear)

/* The DFA's state before a position. */
static guint32
get_state (const SwOverlap *overlap, guint32 at)
{
  return overlap->graph->subsets[sw_overlap_get_transition (overlap, at)->source].state;
}

/* Where actions steer and no real input was found, may_trim keeps to the positions around the
 * overlap at which they do not. */
static Slice
get_slice (const SwOverlap *overlap, gboolean may_trim)
{
  Slice slice = { overlap, .to = sw_overlap_count_keys (overlap) };

  sw_vector_reserve (&slice.keys, 1);
  if (overlap->offsets.length > 0)
    {
      sw_vector_insert (&slice.keys, 0, overlap->input.items, overlap->input.length);
      sw_indices_append (&slice.offsets, overlap->offsets.items, overlap->offsets.length);
      return slice;
    }
  for (guint32 at = 0; may_trim && at < slice.to; at++)
    if (sw_overlap_get_transition (overlap, at)->kind != SW_SUBSET_STEER)
      continue;
    else if (at < overlap->fork)
      slice.from = at + 1;
    else if (at >= overlap->focus)
      slice.to = at + 1;
  for (guint32 at = slice.from; at < slice.to; at++)
    {
      sw_vector_push (&slice.offsets, slice.keys.length);
      sw_vector_push (&slice.keys, sw_overlap_get_transition (overlap, at)->key);
    }
  return slice;
}

const char *
sw_overlap_quote (const SwOverlap *overlap, guint32 from, guint32 to)
{
  g_auto (Slice) whole = get_slice (overlap, FALSE);
  guint32 start = from < whole.to ? whole.offsets.items[from] : whole.keys.length;
  guint32 end = to > whole.to ? whole.keys.length : to > from ? whole.offsets.items[to - 1] + 1 : 0;

  return sw_quote_keys (overlap->checker->quoter, whole.keys.items + start,
                        MAX (end, start) - start);
}

SwAnswers *
sw_overlap_collect_answers (const SwOverlap *overlap, guint32 from, guint32 to)
{
  const SwEffects *effects = overlap->checker->effects;
  const SwMachine *machine = effects->machine;
  g_autofree guint *n_asked = g_new0 (guint, effects->n_choices + 1);
  SwAnswers *answers = sw_answers_new ();

  for (guint32 at = from; at < to; at++)
    {
      const SwSubsetTransition *transition = sw_overlap_get_transition (overlap, at);
      guint32 state = get_state (overlap, at);
      guint32 set =
          state == SW_NONE ? SW_NONE : sw_machine_find_conditions (machine, state, transition->key);
      SwList tested = machine->lists[set != SW_NONE ? machine->condition_sets[set].actions : 0];

      for (guint32 bit = 0; bit < tested.length; bit++)
        {
          guint32 choice = effects->actions[tested.items[bit]].condition;

          sw_answers_set (answers, effects->choices[choice].id, n_asked[choice]++,
                          bit < 32 && transition->outcome >> bit & 1 ? "yes" : "no", TRUE);
        }
    }
  return answers;
}

/* Whether the run of a witness, which ends in the slice's keys, takes the slice's edges. */
static gboolean
follows (const Slice *slice, const SwWitness *witness, guint32 start, gboolean *is_undecided)
{
  g_autoptr (SwRun) run = sw_checker_start_run (slice->overlap->checker, witness, start);
  guint offset = witness->length - slice->keys.length;
  guint32 at = slice->from;
  const SwStep *step;

  while ((step = sw_run_step (run)) != NULL)
    if (at < slice->to && step->p == offset + slice->offsets.items[at - slice->from]
        && step->edge == sw_overlap_get_transition (slice->overlap, at)->dfa_edge)
      at++;
  *is_undecided = sw_run_get_result (run)->verdict == SW_VERDICT_UNDECIDED
                  || (at < slice->to && sw_run_get_result (run)->stop == SW_STOP_ABORT);
  return at == slice->to;
}

/* The slice's keys, with the answers that take them furthest. */
static SwWitness *
assume_ok (const Slice *slice, const SwAnswers *given, guint32 start)
{
  const SwChecker *checker = slice->overlap->checker;
  g_autoptr (SwInput) input =
      sw_input_new_from_keys (checker->machine, slice->keys.items, slice->keys.length);
  SwRunSetup setup = { .effects = checker->effects,
                       .input = input,
                       .start = start,
                       .answers = given,
                       .limits = checker->options->limits,
                       .ignores_values = TRUE };
  g_autoptr (SwAssumed) assumed = sw_assume_ok (&setup, checker->options->cancellable);
  g_auto (GStrv) assumptions = assumed != NULL ? sw_answers_list (assumed->answers) : NULL;

  return sw_witness_new (slice->keys.items, slice->keys.length, (const char *const *) assumptions);
}

/* Tries some keys with the given answers, and then with guesses for the host code's other choices.
 * NULL if none of those runs follows the slice. */
static SwWitness *
try_guesses (const Slice *slice, const SwKey *keys, guint length, const SwAnswers *given,
             guint32 start)
{
  static const char *const guesses[] = { "*=no", "*=yes" };
  g_autoptr (SwAnswers) answers = sw_answers_copy (given);
  gboolean is_undecided = TRUE;

  for (guint i = 0; i <= G_N_ELEMENTS (guesses) && (i != 1 || is_undecided); i++)
    {
      g_auto (GStrv) assumptions = NULL;
      g_autoptr (SwWitness) witness = NULL;

      if (i > 0)
        sw_answers_assume (answers, guesses[i - 1], NULL);
      assumptions = sw_answers_list (answers);
      witness = sw_witness_new (keys, length, (const char *const *) assumptions);
      if (follows (slice, witness, start, &is_undecided) && (i > 0 || !is_undecided))
        return g_steal_pointer (&witness);
    }
  return NULL;
}

/* The slice after an input that leads there from the compilation's own start, or NULL. */
static SwWitness *
try_from_start (const Slice *slice, const SwAnswers *own)
{
  SwChecker *checker = slice->overlap->checker;
  guint32 edge = slice->from < slice->to
                     ? sw_overlap_get_transition (slice->overlap, slice->from)->dfa_edge
                     : SW_NONE;
  g_autoptr (SwWitness) prefix =
      edge != SW_NONE ? sw_checker_dup_witness (checker, SW_GOAL_EDGE, edge) : NULL;
  g_autoptr (SwAnswers) answers = sw_answers_copy (own);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));

  if (prefix == NULL || prefix->length == 0)
    return NULL;
  for (guint i = 0; prefix->assumptions[i] != NULL; i++)
    sw_answers_assume (answers, prefix->assumptions[i], NULL);
  g_array_append_vals (keys, prefix->keys, prefix->length - 1);
  g_array_append_vals (keys, slice->keys.items, slice->keys.length);
  return try_guesses (slice, (SwKey *) keys->data, keys->len, answers, checker->compilation->start);
}

/* The slice alone, from its first state. It keeps its own answers if no others do better. */
static SwWitness *
make_from_state (const Slice *slice, const SwAnswers *own, guint32 state)
{
  SwWitness *witness = try_guesses (slice, slice->keys.items, slice->keys.length, own, state);
  g_auto (GStrv) assumptions = sw_answers_list (own);
  gboolean is_undecided;

  if (witness == NULL && slice->overlap->checker->effects->may_ask)
    {
      witness = assume_ok (slice, own, state);
      if (!follows (slice, witness, state, &is_undecided))
        g_clear_pointer (&witness, sw_witness_free);
    }
  return witness != NULL ? witness
                         : sw_witness_new (slice->keys.items, slice->keys.length,
                                           (const char *const *) assumptions);
}

static void
add_witness (const Slice *slice, SwFinding *finding)
{
  const SwChecker *checker = slice->overlap->checker;
  guint32 state = get_state (slice->overlap, slice->from);
  g_autoptr (SwAnswers) answers =
      sw_overlap_collect_answers (slice->overlap, slice->from, slice->to);

  if (state != checker->compilation->start
      && (finding->witness = try_from_start (slice, answers)) == NULL)
    {
      const char *name = sw_machine_find_entry_name (checker->machine, state);

      finding->entry = name != NULL ? g_strdup (name) : g_strdup_printf ("%u", state);
    }
  if (finding->witness == NULL)
    finding->witness = make_from_state (slice, answers, state);
}

/* Whether the overlap rests on a condition, and its witness on an answer that the code denies. */
static gboolean
is_ruled_out (const SwOverlap *overlap, SwFinding *finding)
{
  guint flags = 0;

  for (guint side = 0; side < 2; side++)
    for (guint32 at = overlap->fork; at <= overlap->focus && at < overlap->readings[side].length;
         at++)
      flags |= sw_nfa_edge_get_path (overlap->graph, overlap->readings[side].items[at])->flags;
  if (overlap->readings[1].length == 0 || !(flags & SW_PATH_HAS_CONDITION))
    return FALSE;
  sw_checker_complete_witness (overlap->checker, finding);
  return finding->witness != NULL && finding->witness->overrides_code;
}

void
sw_overlap_show (const SwOverlap *overlap, SwFinding *finding)
{
  g_auto (Slice) slice = get_slice (overlap, TRUE);
  guint32 state = get_state (overlap, overlap->fork);

  if (!sw_checker_wants (overlap->checker, finding->severity))
    return;
  for (guint side = 0; side < 2 && overlap->readings[1].length > 0; side++)
    {
      finding->fork = sw_nfa_get_expr (overlap->graph->nfa, overlap->cause.site);
      finding->branches[side] =
          sw_nfa_get_expr (overlap->graph->nfa, overlap->cause.operands[side]);
    }
  add_witness (&slice, finding);
  for (guint32 i = 0; i < slice.offsets.length; i++)
    slice.offsets.items[i] += finding->witness->length - slice.keys.length;

  if (state != SW_NONE)
    g_array_append_val (finding->states, state);
  for (guint32 at = overlap->fork; at <= overlap->focus; at++)
    if (sw_overlap_get_transition (overlap, at)->dfa_edge != SW_NONE)
      g_array_append_val (finding->edges, sw_overlap_get_transition (overlap, at)->dfa_edge);
  for (guint side = 0; side < 2 && overlap->readings[1].length > 0; side++)
    sw_overlap_list_parts (overlap, side, slice.from, slice.to, slice.offsets.items,
                           finding->readings[side]);
  if (finding->readings[0]->len == 0 || finding->readings[1]->len == 0)
    for (guint side = 0; side < 2; side++)
      g_array_set_size (finding->readings[side], 0);
  if (finding->severity == SW_SEVERITY_WARNING && is_ruled_out (overlap, finding))
    finding->severity = SW_SEVERITY_NOTE;
}

/* Turns a reading into a witness: an input on which the real machine takes the reading's edges. */
#include "engine/check/ambiguity/overlap.h"
#include "engine/search/assume-ok.h"

/* The places [from, to) of a reading, and an input for them. */
typedef struct
{
  const SwThreads *threads;
  const SwIndices *reading;
  guint32 from;
  guint32 to;
  GArray *keys;
  SwIndices offsets; /* of each place's key, from 0 */
} Stretch;

static void
stretch_clear (Stretch *stretch)
{
  g_array_unref (stretch->keys);
  sw_indices_clear (&stretch->offsets);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stretch, stretch_clear)

static const SwTurn *
get_turn (const Stretch *stretch, guint32 place)
{
  return sw_hop_get_turn (stretch->threads, stretch->reading->items[place]);
}

/* Where no input through the detours was found, only_overlap keeps to the places between two. */
static Stretch
get_stretch (const SwOverlap *overlap, const SwThreads *threads, gboolean only_overlap)
{
  Stretch stretch = { threads, sw_overlap_get_longer (overlap),
                      .keys = g_array_new (FALSE, FALSE, sizeof (SwKey)) };

  stretch.to = stretch.reading->length;
  if (stretch.to > 0 && get_turn (&stretch, stretch.to - 1)->kind == SW_TURN_END)
    stretch.to--;
  if (overlap->offsets.length > 0)
    {
      g_array_append_vals (stretch.keys, overlap->input.items, overlap->input.length);
      sw_indices_append (&stretch.offsets, overlap->offsets.items, overlap->offsets.length);
      return stretch;
    }
  for (guint32 i = 0; only_overlap && i < stretch.to; i++)
    if (get_turn (&stretch, i)->kind == SW_TURN_DETOUR && i < overlap->fork)
      stretch.from = i + 1;
    else if (get_turn (&stretch, i)->kind == SW_TURN_DETOUR && i >= overlap->focus)
      stretch.to = i + 1;
  for (guint32 i = stretch.from; i < stretch.to; i++)
    {
      SwKey key = sw_turn_get_key (threads, get_turn (&stretch, i));

      sw_vector_push (&stretch.offsets, stretch.keys->len);
      g_array_append_val (stretch.keys, key);
    }
  return stretch;
}

const char *
sw_overlap_quote (const SwOverlap *overlap, const SwThreads *threads, guint32 from, guint32 to)
{
  g_auto (Stretch) whole = get_stretch (overlap, threads, FALSE);
  guint32 start = from < whole.to ? whole.offsets.items[from] : whole.keys->len;
  guint32 end = to > whole.to ? whole.keys->len : to > from ? whole.offsets.items[to - 1] + 1 : 0;

  return sw_quote_keys (threads->checker,
                        end > start ? &g_array_index (whole.keys, SwKey, start) : NULL,
                        MAX (end, start) - start);
}

SwAnswers *
sw_reading_collect_answers (const SwThreads *threads, const SwIndices *reading, guint32 from,
                            guint32 to)
{
  const SwEffects *effects = threads->checker->effects;
  const SwMachine *machine = effects->machine;
  g_autofree guint *askings = g_new0 (guint, effects->n_choices + 1);
  SwAnswers *answers = sw_answers_new ();

  for (guint32 i = from; i < to; i++)
    {
      const SwTurn *turn = sw_hop_get_turn (threads, reading->items[i]);
      guint32 state = threads->fronts.items[turn->source].state;
      guint32 set = state == SW_NONE ? SW_NONE
                                     : sw_machine_find_conditions (machine, state,
                                                                   sw_turn_get_key (threads, turn));
      const SwList *tested =
          &machine->lists[set != SW_NONE ? machine->condition_sets[set].actions : 0];

      for (guint32 bit = 0; bit < tested->length; bit++)
        {
          guint32 choice = effects->actions[tested->items[bit]].condition;

          sw_answers_set (answers, effects->choices[choice].id, askings[choice]++,
                          bit < 32 && turn->outcome >> bit & 1 ? "yes" : "no", TRUE);
        }
    }
  return answers;
}

/* Whether a run takes the stretch's edges, with its first key at offset. */
static gboolean
follows (const Stretch *stretch, const SwWitness *witness, guint32 start, guint offset,
         gboolean *is_undecided)
{
  g_autoptr (SwRun) run = sw_checker_start_run (stretch->threads->checker, witness, start);
  guint32 place = stretch->from;
  const SwStep *step;

  while ((step = sw_run_step (run)) != NULL)
    if (place < stretch->to && step->p == offset + stretch->offsets.items[place - stretch->from]
        && step->edge == get_turn (stretch, place)->edge)
      place++;
  *is_undecided = sw_run_get_result (run)->verdict == SW_VERDICT_UNDECIDED
                  || (place < stretch->to && sw_run_get_result (run)->stop == SW_STOP_ABORT);
  return place == stretch->to;
}

/* The keys with the answers that take them furthest. */
static SwWitness *
assume_ok (const SwChecker *checker, const GArray *keys, const SwAnswers *given, guint32 start)
{
  g_autoptr (SwInput) input =
      sw_input_new_from_keys (checker->machine, (SwKey *) keys->data, keys->len);
  SwRunSetup setup = {
    checker->effects,      input, start, .answers = given, .limits = checker->options->limits,
    .ignores_values = TRUE
  };
  g_autoptr (SwAssumed) assumed = sw_assume_ok (&setup, checker->options->cancellable);
  g_auto (GStrv) assumptions = assumed != NULL ? sw_answers_list (assumed->answers) : NULL;

  return sw_witness_new ((SwKey *) keys->data, keys->len, (const char *const *) assumptions);
}

/* Tries some keys as they are, and with answers to the host code's other choices. If none of those
 * runs follows the stretch, the result is NULL, or with must_give the first of them. */
static SwWitness *
try_keys (const Stretch *stretch, const GArray *keys, const SwAnswers *given, guint32 start,
          gboolean must_give)
{
  static const char *const guesses[] = { "*=no", "*=yes" };
  g_autoptr (SwAnswers) answers = sw_answers_copy (given);
  g_autoptr (SwWitness) fallback = NULL;
  gboolean is_undecided = TRUE;

  for (guint i = 0; i <= G_N_ELEMENTS (guesses) && (i != 1 || is_undecided); i++)
    {
      g_auto (GStrv) assumptions = NULL;
      g_autoptr (SwWitness) witness = NULL;

      if (i > 0)
        sw_answers_assume (answers, guesses[i - 1], NULL);
      assumptions = sw_answers_list (answers);
      witness = sw_witness_new ((SwKey *) keys->data, keys->len, (const char *const *) assumptions);
      if (follows (stretch, witness, start, keys->len - stretch->keys->len, &is_undecided)
          && (i > 0 || !is_undecided))
        return g_steal_pointer (&witness);
      if (fallback == NULL && must_give)
        fallback = g_steal_pointer (&witness);
    }
  if (must_give && stretch->threads->checker->effects->may_ask)
    {
      g_autoptr (SwWitness) witness = assume_ok (stretch->threads->checker, keys, given, start);

      if (follows (stretch, witness, start, keys->len - stretch->keys->len, &is_undecided))
        return g_steal_pointer (&witness);
    }
  return g_steal_pointer (&fallback);
}

/* The stretch after an input that leads there from the compilation's own start, or NULL. */
static SwWitness *
try_from_start (const Stretch *stretch, const SwAnswers *own)
{
  SwChecker *checker = stretch->threads->checker;
  guint32 edge = stretch->from < stretch->to ? get_turn (stretch, stretch->from)->edge : SW_NONE;
  g_autoptr (SwWitness) way =
      edge != SW_NONE ? sw_checker_dup_witness (checker, SW_GOAL_EDGE, edge) : NULL;
  g_autoptr (SwAnswers) answers = sw_answers_copy (own);
  g_autoptr (GArray) longer = g_array_new (FALSE, FALSE, sizeof (SwKey));

  if (way == NULL || way->length == 0)
    return NULL;
  for (guint i = 0; way->assumptions[i] != NULL; i++)
    sw_answers_assume (answers, way->assumptions[i], NULL);
  g_array_append_vals (longer, way->keys, way->length - 1);
  g_array_append_vals (longer, stretch->keys->data, stretch->keys->len);
  return try_keys (stretch, longer, answers, checker->compilation->start, FALSE);
}

static char *
dup_entry (const SwMachine *machine, guint32 state)
{
  const char *name = sw_machine_find_entry_name (machine, state);

  return name != NULL ? g_strdup (name) : g_strdup_printf ("%u", state);
}

static void
add_witness (const Stretch *stretch, guint32 state, SwFinding *finding)
{
  const SwChecker *checker = stretch->threads->checker;
  g_autoptr (SwAnswers) answers =
      sw_reading_collect_answers (stretch->threads, stretch->reading, stretch->from, stretch->to);

  if (state != checker->compilation->start
      && (finding->witness = try_from_start (stretch, answers)) == NULL)
    finding->entry = dup_entry (checker->machine, state);
  if (finding->witness == NULL)
    finding->witness = try_keys (stretch, stretch->keys, answers, state, TRUE);
}

void
sw_overlap_show (const SwOverlap *overlap, const SwThreads *threads, SwFinding *finding)
{
  g_auto (Stretch) stretch = get_stretch (overlap, threads, TRUE);

  if (!sw_checker_wants (threads->checker, finding->severity))
    return;
  add_witness (&stretch, threads->fronts.items[get_turn (&stretch, stretch.from)->source].state,
               finding);
  for (guint32 i = 0; i < stretch.offsets.length; i++)
    stretch.offsets.items[i] += finding->witness->length - stretch.keys->len;

  for (guint32 i = overlap->fork; i <= overlap->focus; i++)
    {
      const SwTurn *turn = get_turn (&stretch, i);

      if (turn->edge != SW_NONE)
        g_array_append_val (finding->edges, turn->edge);
      if (i == overlap->fork && threads->fronts.items[turn->source].state != SW_NONE)
        g_array_append_val (finding->states, threads->fronts.items[turn->source].state);
    }
  for (guint r = 0; r < 2 && overlap->hops[1].length > 0; r++)
    sw_reading_list_parts (threads, &overlap->hops[r], overlap->cause.site, stretch.from,
                           stretch.to, stretch.offsets.items, finding->readings[r]);
  if (finding->readings[0]->len == 0 || finding->readings[1]->len == 0)
    for (guint r = 0; r < 2; r++)
      g_array_set_size (finding->readings[r], 0);
}

/* Walks two charts side by side, through the pairs of states that one input leads to.
 *
 * If every pair steers alike on every key, and the states that their jumps name are paired too, the
 * two machines stay in paired states with paired stacks for ever. That needs no bound on depth.
 * Where the pairs are too many, Hopcroft and Karp's rule keeps the walk linear: states that are
 * linked through pairs so far are alike if those are, and need no pair of their own. */
#include "engine/diff/diff-lists.h"

/* Machines that are alike have about as many pairs as states. */
#define SPARE_PAIRS 50000
#define MAX_CONDITIONS 16

typedef struct
{
  const SwDiffPair *pair;
  const SwIdentities *identities;
  SwSymbols *symbols;
  SwListSummaries *summaries;
  SwInterner pairs;  /* SW_NONE stands for the error state */
  guint32 max_pairs; /* after these, only pairs that link new states are added */
  guint32 *links;    /* a forest over the first machine's states and then the second's */
  gboolean has_all_pairs;
  guint8 *is_paired[2];
  guint8 *is_marked[2];
  gboolean has_paired_entries;
  SwDiffProof proof;
} Walk;

/* The conditions that two states evaluate on a key. */
typedef struct
{
  guint32 sets[2];
  guint32 questions[MAX_CONDITIONS];
  guint n_questions;
  guint8 indices[2][MAX_CONDITIONS]; /* of each side's conditions in questions */
  guint counts[2];
  guint32 negated[2];                 /* a bit for each that asks its question's opposite */
  guint32 watched[2][MAX_CONDITIONS]; /* the identities of those that count as actions, then 0 */
} Conditions;

static guint32
find_root (guint32 *links, guint32 node)
{
  while (links[node] != node)
    {
      links[node] = links[links[node]];
      node = links[node];
    }
  return node;
}

static void
link_states (Walk *walk, const guint32 states[2])
{
  guint32 first = find_root (walk->links, states[0]);
  guint32 second = find_root (walk->links, walk->pair->machines[0]->n_states + states[1]);

  walk->links[first] = second;
  walk->has_all_pairs &= sw_interner_count (&walk->pairs) < walk->max_pairs;
  if (walk->has_all_pairs || first != second)
    sw_interner_add (&walk->pairs, states, 2);
}

static void
add_pair (Walk *walk, guint32 first, guint32 second)
{
  guint32 states[] = { first, second };

  for (guint side = 0; side < 2; side++)
    if (states[side] == walk->pair->machines[side]->error)
      states[side] = SW_NONE;
  if (states[0] != SW_NONE && states[1] != SW_NONE)
    link_states (walk, states);
  else if (states[0] != states[1])
    walk->proof.same_verdicts = FALSE;
}

/* A computed jump leads to an entry of the same name in both. */
static void
pair_entries (Walk *walk)
{
  const SwMachine *first = walk->pair->machines[0];
  const SwMachine *second = walk->pair->machines[1];

  walk->has_paired_entries = TRUE;
  walk->proof.same_verdicts &= first->n_entries == second->n_entries;
  for (guint32 i = 0; i < first->n_entries; i++)
    {
      const SwEntry *twin = sw_machine_find_entry (second, first->entries[i].name);

      add_pair (walk, first->entries[i].state, twin ? twin->state : SW_NONE);
    }
}

/* Returns whether they are alike. */
static gboolean
compare_lists (Walk *walk, guint32 first_list, guint32 second_list)
{
  SwListSummary first = sw_list_summaries_get (walk->summaries, 0, first_list);
  SwListSummary second = sw_list_summaries_get (walk->summaries, 1, second_list);
  SwList first_jumps = sw_list_summaries_get_jumps (walk->summaries, first);
  SwList second_jumps = sw_list_summaries_get_jumps (walk->summaries, second);

  for (guint32 i = 0; i < MIN (first_jumps.length, second_jumps.length); i++)
    add_pair (walk, first_jumps.items[i], second_jumps.items[i]);
  if (first.has_computed_jump && !walk->has_paired_entries)
    pair_entries (walk);
  walk->proof.same_verdicts &= first.steering == second.steering;
  walk->proof.same_actions &= first.actions == second.actions;
  return first.steering == second.steering && first.actions == second.actions;
}

/* What a chart shows of a state at the end of an edge. */
static gboolean
compare_arrivals (Walk *walk, const guint32 states[2])
{
  const SwMachine *const *machines = walk->pair->machines;
  const SwState *first = &machines[0]->states[states[0]];
  const SwState *second = &machines[1]->states[states[1]];
  gboolean is_alike =
      sw_machine_is_final (machines[0], states[0]) == sw_machine_is_final (machines[1], states[1]);

  walk->proof.same_verdicts &= is_alike;
  is_alike &= compare_lists (walk, first->to_actions, second->to_actions);
  if (!walk->pair->options.no_eof)
    is_alike &= compare_lists (walk, first->eof_actions, second->eof_actions);
  return is_alike;
}

static void
compare_edges (Walk *walk, const guint32 edges[2], gboolean is_alike)
{
  guint32 targets[2];
  guint32 lists[2];
  guint n_failing = 0;

  for (guint side = 0; side < 2; side++)
    {
      const SwMachine *machine = walk->pair->machines[side];

      targets[side] = edges[side] != SW_NONE ? machine->edges[edges[side]].target : machine->error;
      lists[side] = edges[side] != SW_NONE ? machine->edges[edges[side]].actions : 0;
      n_failing += targets[side] == machine->error;
    }
  add_pair (walk, targets[0], targets[1]);
  is_alike &= compare_lists (walk, lists[0], lists[1]);
  is_alike &= n_failing == 0 ? compare_arrivals (walk, targets) : n_failing == 2;
  for (guint side = 0; side < 2 && !is_alike; side++)
    if (edges[side] != SW_NONE)
      walk->is_marked[side][edges[side]] = TRUE;
}

/* FALSE if there are too many. */
static gboolean
add_conditions (const Walk *walk, Conditions *conditions, guint side)
{
  const SwEffects *effects = walk->pair->effects[side];
  const SwMachine *machine = effects->machine;
  guint32 set = conditions->sets[side];
  SwList list = machine->lists[set != SW_NONE ? machine->condition_sets[set].actions : 0];
  guint32 taken = 0; /* a question that one side asks twice has two answers, as in a search */
  guint n_watched = 0;

  for (guint32 i = 0; i < list.length; i++)
    {
      guint32 question = walk->pair->questions[side][effects->actions[list.items[i]].condition];
      guint index = 0;

      while (index < conditions->n_questions
             && (conditions->questions[index] != question / 2 || taken >> index & 1))
        index++;
      if (MAX (index, i) == MAX_CONDITIONS)
        return FALSE;
      taken |= 1U << index;
      if (walk->identities->is_watched[side][list.items[i]])
        conditions->watched[side][n_watched++] = walk->identities->numbers[side][list.items[i]];
      conditions->negated[side] |= question % 2 << i;
      conditions->questions[index] = question / 2;
      conditions->n_questions = MAX (conditions->n_questions, index + 1);
      conditions->indices[side][conditions->counts[side]++] = index;
    }
  return TRUE;
}

static void
compare_on_keys (Walk *walk, const guint32 states[2], guint32 set, gboolean is_alike)
{
  const SwMachine *const *machines = walk->pair->machines;
  Conditions conditions = { .n_questions = 0 };
  SwKey keys[2];

  for (guint side = 0; side < 2; side++)
    {
      keys[side] = sw_symbols_pick (walk->symbols, set, side);
      conditions.sets[side] = sw_machine_find_conditions (machines[side], states[side], keys[side]);
      walk->proof.same_verdicts &= add_conditions (walk, &conditions, side);
    }
  if (memcmp (conditions.watched[0], conditions.watched[1], sizeof conditions.watched[0]) != 0)
    walk->proof.same_actions = is_alike = FALSE;
  for (guint32 answers = 0; answers < 1U << conditions.n_questions; answers++)
    {
      guint32 edges[2];

      for (guint side = 0; side < 2; side++)
        {
          guint32 outcome = conditions.negated[side];

          for (guint i = 0; i < conditions.counts[side]; i++)
            outcome ^= (answers >> conditions.indices[side][i] & 1) << i;
          edges[side] = sw_machine_find_edge (machines[side], states[side], keys[side],
                                              conditions.sets[side], outcome);
        }
      compare_edges (walk, edges, is_alike);
    }
}

static void
compare_states (Walk *walk, const guint32 states[2])
{
  const SwState *first = &walk->pair->machines[0]->states[states[0]];
  const SwState *second = &walk->pair->machines[1]->states[states[1]];
  gboolean is_alike = compare_lists (walk, first->from_actions, second->from_actions);
  const SwList *parts = sw_symbols_split (walk->symbols, SW_ALL_SYMBOLS, 0, states[0]);

  walk->is_paired[0][states[0]] = walk->is_paired[1][states[1]] = TRUE;
  compare_arrivals (walk, states);
  if (!walk->pair->options.no_eof)
    add_pair (walk, first->eof_target, second->eof_target);
  for (guint32 i = 0; i < parts->length; i++)
    {
      const SwList *sets = sw_symbols_split (walk->symbols, parts->items[i], 1, states[1]);

      for (guint32 j = 0; j < sets->length; j++)
        compare_on_keys (walk, states, sets->items[j], is_alike);
    }
}

/* Marks the branches that only this side has, and lists all that is marked. */
static void
list_marked (Walk *walk, guint side, gboolean spreads, GArray *edges)
{
  const SwMachine *machine = walk->pair->machines[side];
  g_auto (SwIndices) pending = { 0 };

  for (guint32 i = 0; i < machine->n_edges && spreads; i++)
    if (walk->is_marked[side][i])
      sw_vector_push (&pending, i);
  while (pending.length > 0)
    {
      guint32 target = machine->edges[pending.items[--pending.length]].target;
      const SwState *state = &machine->states[target];

      for (guint32 i = 0; i < state->n_edges && !walk->is_paired[side][target]; i++)
        {
          walk->is_marked[side][state->first_edge + i] = TRUE;
          sw_vector_push (&pending, state->first_edge + i);
        }
      walk->is_paired[side][target] = TRUE;
    }
  for (guint32 i = 0; i < machine->n_edges; i++)
    if (walk->is_marked[side][i])
      g_array_append_val (edges, i);
}

SwDiffProof
sw_diff_walk_charts (const SwDiffPair *pair, const SwIdentities *identities,
                     const SwDiffStart *starts, guint n_starts, SwSymbols *symbols,
                     GArray *edges[2])
{
  g_autoptr (SwListSummaries) summaries = sw_list_summaries_new (pair, identities);
  guint32 n_states = pair->machines[0]->n_states + pair->machines[1]->n_states;
  g_autofree guint32 *links = g_new (guint32, n_states);
  Walk walk = { pair,
                identities,
                symbols,
                summaries,
                .max_pairs = SPARE_PAIRS + n_states,
                .links = links,
                .has_all_pairs = TRUE,
                .proof = { TRUE, TRUE } };
  guint32 n = 0;

  for (guint32 i = 0; i < n_states; i++)
    links[i] = i;
  for (guint side = 0; side < 2; side++)
    {
      walk.is_paired[side] = g_new0 (guint8, pair->machines[side]->n_states);
      walk.is_marked[side] = g_new0 (guint8, pair->machines[side]->n_edges + 1);
    }
  for (guint i = 0; i < n_starts; i++)
    add_pair (&walk, starts[i].states[0], starts[i].states[1]);
  for (; n < sw_interner_count (&walk.pairs) && (edges || walk.proof.same_verdicts)
         && !g_cancellable_is_cancelled (pair->options.cancellable);
       n++)
    {
      guint32 length;
      const guint32 *states = sw_interner_get (&walk.pairs, n, &length);

      compare_states (&walk, (const guint32[]){ states[0], states[1] });
    }

  walk.proof.same_verdicts &= n == sw_interner_count (&walk.pairs);
  walk.proof.same_actions &= walk.proof.same_verdicts;
  for (guint side = 0; side < 2; side++)
    {
      if (edges)
        list_marked (&walk, side, walk.has_all_pairs, edges[side]);
      g_free (walk.is_paired[side]);
      g_free (walk.is_marked[side]);
    }
  sw_interner_clear (&walk.pairs);
  return walk.proof;
}

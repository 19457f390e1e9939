/* Tries to prove two DFAs bisimilar, by going through the pairs of states that one input leads to.
 *
 * If every pair steers alike on every key, and the states that their jumps name are paired too, the
 * two machines stay in paired states with paired stacks for ever. That needs no bound on depth.
 * If they part only where one of them fails for good or is not final, only the other can accept
 * more. Where the pairs are too many, Hopcroft and Karp's algorithm keeps the work linear: states
 * that the pairs so far put in one class are alike if those are, and need no pair of their own. */
#include "engine/base/digraph.h"
#include "engine/base/union-find.h"
#include "engine/diff/diff-private.h"
#include "engine/machine/lexer.h"

/* Machines that are alike have about as many pairs as states. */
#define SPARE_PAIRS 50000
#define MAX_CONDITIONS 16

typedef struct
{
  const SwDiffPair *pair;
  const SwDiffIdentities *identities;
  SwSymbols *symbols;
  SwInterner pairs;  /* none has an error state */
  guint32 max_pairs; /* after these, only pairs that merge two classes are added */
  guint32 *classes;  /* a union-find over the first machine's states and then the second's */
  gboolean has_all_pairs;
  guint8 *is_paired[2];
  guint8 *is_marked[2]; /* by edge: it has no like edge on the other side */
  gboolean has_paired_entries;
  SwDiffProof proof;
} Bisimulation;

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

/* Where they do not steer alike, nothing is known of what follows. */
static void
require (Bisimulation *self, gboolean steers_alike)
{
  self->proof.same_verdicts &= steers_alike;
  self->proof.possible |= steers_alike ? 0 : SW_ACCEPTED_EVIDENCE;
}

static void
note_only_accepted_by (Bisimulation *self, guint side)
{
  self->proof.same_verdicts = FALSE;
  self->proof.possible |= 1U << (side == 0 ? SW_EVIDENCE_NOW_REJECTED : SW_EVIDENCE_NOW_ACCEPTED);
}

static void
note_other_actions (Bisimulation *self)
{
  self->proof.same_actions = FALSE;
  self->proof.possible |= 1U << SW_EVIDENCE_ACCEPTED_ACTIONS;
}

static void
add_pair (Bisimulation *self, guint32 first, guint32 second)
{
  const SwMachine *const *machines = self->pair->machines;
  gboolean first_fails = first == SW_NONE || first == machines[0]->error;
  gboolean second_fails = second == SW_NONE || second == machines[1]->error;

  require (self, first_fails == second_fails);
  if (first_fails || second_fails)
    return;
  self->has_all_pairs &= sw_interner_count (&self->pairs) < self->max_pairs;
  if (sw_union_find_merge (self->classes, first, machines[0]->n_states + second)
      || self->has_all_pairs)
    sw_interner_add (&self->pairs, (const guint32[]){ first, second }, 2);
}

/* A computed jump leads to an entry of the same name in both. */
static void
pair_entries (Bisimulation *self)
{
  const SwMachine *first = self->pair->machines[0];
  const SwMachine *second = self->pair->machines[1];

  self->has_paired_entries = TRUE;
  require (self, first->n_entries == second->n_entries);
  for (guint32 i = 0; i < first->n_entries; i++)
    {
      const SwEntry *match = sw_machine_find_entry (second, first->entries[i].name);

      add_pair (self, first->entries[i].state, match ? match->state : SW_NONE);
    }
}

/* Returns whether they are alike. */
static gboolean
compare_lists (Bisimulation *self, guint32 first_list, guint32 second_list)
{
  SwListSummary first = self->identities->lists[0][first_list];
  SwListSummary second = self->identities->lists[1][second_list];

  for (guint32 i = 0; i < MIN (first.jumps.length, second.jumps.length); i++)
    add_pair (self, first.jumps.items[i], second.jumps.items[i]);
  if (first.has_computed_jump && !self->has_paired_entries)
    pair_entries (self);
  require (self, first.steering == second.steering);
  if (first.actions != second.actions)
    note_other_actions (self);
  return first.steering == second.steering && first.actions == second.actions;
}

/* Compares what happens on entering two states, or on ending there. */
static gboolean
compare_entering (Bisimulation *self, const guint32 states[2])
{
  const SwMachine *const *machines = self->pair->machines;
  const SwState *first = &machines[0]->states[states[0]];
  const SwState *second = &machines[1]->states[states[1]];
  gboolean is_alike =
      sw_machine_is_final (machines[0], states[0]) == sw_machine_is_final (machines[1], states[1]);

  if (!is_alike)
    note_only_accepted_by (self, sw_machine_is_final (machines[1], states[1]));
  is_alike &= compare_lists (self, first->to_actions, second->to_actions);
  if (!self->pair->options.no_eof)
    is_alike &= compare_lists (self, first->eof_actions, second->eof_actions);
  return is_alike;
}

static void
compare_edges (Bisimulation *self, const guint32 edges[2], gboolean is_alike)
{
  guint32 targets[2];
  guint32 lists[2];
  guint n_failing = 0;
  guint dead = 0; /* a bit for each side that fails for good */

  for (guint side = 0; side < 2; side++)
    {
      const SwMachine *machine = self->pair->machines[side];

      targets[side] = edges[side] != SW_NONE ? machine->edges[edges[side]].target : machine->error;
      lists[side] = edges[side] != SW_NONE ? machine->edges[edges[side]].actions : 0;
      n_failing += targets[side] == machine->error;
      if (targets[side] == machine->error && !self->identities->lists[side][lists[side]].steers)
        dead |= 1U << side;
    }
  if (dead == 0)
    {
      add_pair (self, targets[0], targets[1]);
      is_alike &= compare_lists (self, lists[0], lists[1]);
      is_alike &= n_failing == 0 ? compare_entering (self, targets) : n_failing == 2;
    }
  else if (dead != 3)
    {
      note_only_accepted_by (self, dead == 1);
      is_alike = FALSE;
    }
  else if (self->identities->lists[0][lists[0]].actions
           != self->identities->lists[1][lists[1]].actions)
    self->proof.same_actions = is_alike = FALSE;
  for (guint side = 0; side < 2 && !is_alike; side++)
    if (edges[side] != SW_NONE)
      self->is_marked[side][edges[side]] = TRUE;
}

/* FALSE if there are too many. */
static gboolean
add_conditions (const Bisimulation *self, Conditions *conditions, guint side)
{
  const SwEffects *effects = self->pair->effects[side];
  const SwMachine *machine = effects->machine;
  guint32 set = conditions->sets[side];
  SwList list = machine->lists[set != SW_NONE ? machine->condition_sets[set].actions : 0];
  guint32 taken = 0; /* a question that one side asks twice has two answers, as in a search */
  guint n_watched = 0;

  for (guint32 i = 0; i < list.length; i++)
    {
      guint32 question = self->pair->questions[side][effects->actions[list.items[i]].condition];
      guint index = 0;

      while (index < conditions->n_questions
             && (conditions->questions[index] != question / 2 || taken >> index & 1))
        index++;
      if (MAX (index, i) == MAX_CONDITIONS)
        return FALSE;
      taken |= 1U << index;
      if (self->identities->is_watched[side][list.items[i]])
        conditions->watched[side][n_watched++] = self->identities->numbers[side][list.items[i]];
      conditions->negated[side] |= question % 2 << i;
      conditions->questions[index] = question / 2;
      conditions->n_questions = MAX (conditions->n_questions, index + 1);
      conditions->indices[side][conditions->counts[side]++] = index;
    }
  return TRUE;
}

static void
compare_on_keys (Bisimulation *self, const guint32 states[2], guint32 set, gboolean is_alike)
{
  const SwMachine *const *machines = self->pair->machines;
  Conditions conditions = { .n_questions = 0 };
  SwKey keys[2];

  for (guint side = 0; side < 2; side++)
    {
      keys[side] = sw_symbols_pick (self->symbols, set, side);
      conditions.sets[side] = sw_machine_find_conditions (machines[side], states[side], keys[side]);
      require (self, add_conditions (self, &conditions, side));
    }
  if (memcmp (conditions.watched[0], conditions.watched[1], sizeof conditions.watched[0]) != 0)
    {
      note_other_actions (self);
      is_alike = FALSE;
    }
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
      compare_edges (self, edges, is_alike);
    }
}

/* NULL unless tokens of a lexer start in this state. */
static const SwStartCondition *
find_start_condition (const SwLexer *lexer, guint32 state)
{
  for (guint32 i = 0; lexer != NULL && i < lexer->n_conditions; i++)
    if (lexer->conditions[i].start == state || lexer->conditions[i].line_start == state)
      return &lexer->conditions[i];
  return NULL;
}

/* No edge shows which of its two starts a lexer goes on to. */
static void
pair_token_starts (Bisimulation *self, const guint32 states[2])
{
  const SwStartCondition *first = find_start_condition (self->pair->machines[0]->lexer, states[0]);
  const SwStartCondition *second =
      first ? find_start_condition (self->pair->machines[1]->lexer, states[1]) : NULL;

  if (second == NULL)
    return;
  add_pair (self, first->start, second->start);
  add_pair (self, first->line_start, second->line_start);
}

static void
compare_states (Bisimulation *self, const guint32 states[2])
{
  const SwState *first = &self->pair->machines[0]->states[states[0]];
  const SwState *second = &self->pair->machines[1]->states[states[1]];
  gboolean is_alike = compare_lists (self, first->from_actions, second->from_actions);
  SwList parts = sw_symbols_split (self->symbols, SW_ALL_SYMBOLS, 0, states[0]);

  self->is_paired[0][states[0]] = self->is_paired[1][states[1]] = TRUE;
  require (self, first->is_transient == second->is_transient);
  compare_entering (self, states);
  pair_token_starts (self, states);
  if (!self->pair->options.no_eof)
    add_pair (self, first->eof_target, second->eof_target);
  for (guint32 i = 0; i < parts.length; i++)
    {
      SwList sets = sw_symbols_split (self->symbols, parts.items[i], 1, states[1]);

      for (guint32 j = 0; j < sets.length; j++)
        compare_on_keys (self, states, sets.items[j], is_alike);
    }
}

/* Lists the marked edges, and with_successors those of the unpaired states that they lead to. */
static void
list_marked (Bisimulation *self, guint side, gboolean with_successors, GArray *edges)
{
  const SwMachine *machine = self->pair->machines[side];
  const guint8 *is_marked = self->is_marked[side];
  g_auto (SwDigraph) unpaired = { .n_nodes = machine->n_states };
  g_auto (SwIndices) targets = { 0 };
  g_autofree guint32 *beyond = NULL;

  for (guint32 i = 0; i < machine->n_edges && with_successors; i++)
    if (!self->is_paired[side][machine->edges[i].source])
      sw_digraph_add_edge (&unpaired, machine->edges[i].source, machine->edges[i].target);
    else if (is_marked[i])
      sw_vector_push (&targets, machine->edges[i].target);
  beyond = sw_digraph_search (&unpaired, targets.items, targets.length);
  for (guint32 i = 0; i < machine->n_edges; i++)
    if (is_marked[i]
        || (!self->is_paired[side][machine->edges[i].source]
            && beyond[machine->edges[i].source] != SW_NONE))
      g_array_append_val (edges, i);
}

SwDiffProof
sw_diff_bisimulate (const SwDiffPair *pair, const SwDiffIdentities *identities,
                    const SwDiffStart *starts, guint n_starts, SwSymbols *symbols, GArray *edges[2])
{
  guint32 n_states = pair->machines[0]->n_states + pair->machines[1]->n_states;
  g_autofree guint32 *classes = sw_union_find_new (n_states);
  Bisimulation self = { pair,
                        identities,
                        symbols,
                        .max_pairs = SPARE_PAIRS + n_states,
                        .classes = classes,
                        .has_all_pairs = TRUE,
                        .proof = { TRUE, TRUE, 0 } };
  guint32 n = 0;

  for (guint side = 0; side < 2; side++)
    {
      self.is_paired[side] = g_new0 (guint8, pair->machines[side]->n_states);
      self.is_marked[side] = g_new0 (guint8, pair->machines[side]->n_edges + 1);
    }
  for (guint i = 0; i < n_starts; i++)
    add_pair (&self, starts[i].states[0], starts[i].states[1]);
  for (;
       n < sw_interner_count (&self.pairs) && (edges || self.proof.possible != SW_ACCEPTED_EVIDENCE)
       && !g_cancellable_is_cancelled (pair->options.cancellable);
       n++)
    {
      guint32 length;
      const guint32 *states = sw_interner_get (&self.pairs, n, &length);

      compare_states (&self, (const guint32[]){ states[0], states[1] });
    }

  require (&self, n == sw_interner_count (&self.pairs));
  /* Hopcroft and Karp's classes hold only if all is alike. */
  require (&self, self.has_all_pairs || self.proof.same_verdicts);
  self.proof.same_actions &= self.proof.same_verdicts;
  for (guint side = 0; side < 2; side++)
    {
      if (edges)
        list_marked (&self, side, self.has_all_pairs, edges[side]);
      g_free (self.is_paired[side]);
      g_free (self.is_marked[side]);
    }
  sw_interner_clear (&self.pairs);
  return self.proof;
}

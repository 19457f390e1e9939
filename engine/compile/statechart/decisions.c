/* The decision tree of one event in one state. The interpreter is run again with each answer to the
 * first guard that had none, so guards are asked in its order, and only on the paths that reach
 * them. A guard is left out where both answers give the same. */
#include "engine/compile/statechart/exploration.h"

#include <glib/gi18n-lib.h>

/* The bits of an outcome. */
#define MAX_CONDITIONS 31
#define MAX_RUNS (1 << 13)
/* After so many guards, a transient state takes over: guards in a row would multiply the paths. */
#define MAX_ASKINGS 6

/* A node is three words: a guard and the nodes after a no and a yes; or SW_NONE, a target and
 * moves. */
typedef struct
{
  SwExploration *exploration;
  guint32 snapshot;
  guint32 class;
  SwList candidates;
  SwInterner nodes;
  guint32 n_runs;
  SwIndices guards; /* by bit */
  SW_VECTOR (SwDecision) decisions;
} Tree;

/* FALSE if a guard had no answer. A rejected event has the target SW_NONE. */
static gboolean
run (Tree *tree, guint32 *target, guint32 *moves)
{
  SwExploration *self = tree->exploration;
  SwInterpreter *interpreter = &self->interpreter;

  sw_interpreter_load (interpreter, &self->snapshots, tree->snapshot);
  sw_interpreter_run (interpreter, tree->candidates, self->reject_unmatched);
  if (interpreter->open_guard != SW_NONE)
    return FALSE;
  *moves = sw_interner_add (&self->macrosteps, interpreter->moves.items, interpreter->moves.length);
  *target = interpreter->is_taken || !self->reject_unmatched
                ? sw_interpreter_save (interpreter, &self->snapshots)
                : SW_NONE;
  return TRUE;
}

/* The node for the answers so far, or SW_NONE if the tree is too large. */
static guint32
grow (Tree *tree)
{
  SwInterpreter *interpreter = &tree->exploration->interpreter;
  guint32 node[3] = { SW_NONE };

  if (++tree->n_runs > MAX_RUNS || interpreter->answers.length > 4 * MAX_CONDITIONS)
    return SW_NONE;
  if (run (tree, &node[1], &node[2]))
    return sw_interner_add (&tree->nodes, node, 3);
  node[0] = interpreter->open_guard;
  for (guint32 answer = 0; answer < 2; answer++)
    {
      sw_vector_push (&interpreter->answers, answer);
      node[1 + answer] = grow (tree);
      interpreter->answers.length--;
      if (node[1 + answer] == SW_NONE)
        return SW_NONE;
    }
  return node[1] == node[2] ? node[1] : sw_interner_add (&tree->nodes, node, 3);
}

/* A bit for a guard that the path does not use yet. */
static guint32
find_bit (Tree *tree, guint32 guard, guint32 used)
{
  for (guint32 bit = 0; bit < tree->guards.length; bit++)
    if (tree->guards.items[bit] == guard && (used >> bit & 1) == 0)
      return bit;
  sw_vector_push (&tree->guards, guard);
  return tree->guards.length - 1;
}

static void
add_reaction (Tree *tree, guint32 outcome, guint32 target, guint32 moves)
{
  if (target != SW_NONE)
    sw_vector_push (&tree->exploration->reactions,
                    (SwReaction){ tree->class, SW_NONE, outcome, target, moves });
}

/* Adds the decisions and reactions from a node on. FALSE if they need too many bits. */
static gboolean
spell_out (Tree *tree, guint32 number, guint32 used, guint32 outcome)
{
  guint32 length, decision = tree->decisions.length, bit;
  const guint32 *node = sw_interner_get (&tree->nodes, number, &length);

  if (node[0] == SW_NONE)
    {
      add_reaction (tree, outcome, node[1], node[2]);
      return TRUE;
    }
  bit = find_bit (tree, node[0], used);
  if (bit == MAX_CONDITIONS)
    return FALSE;
  sw_vector_push (&tree->decisions, (SwDecision){ bit, { SW_NONE, SW_NONE } });
  for (guint32 answer = 0; answer < 2; answer++)
    {
      guint32 next = tree->decisions.length;

      if (!spell_out (tree, node[1 + answer], used | 1U << bit, outcome | answer << bit))
        return FALSE;
      if (tree->decisions.length > next)
        tree->decisions.items[decision].next[answer] = next;
    }
  return TRUE;
}

static guint32
add_condition_set (Tree *tree)
{
  g_auto (SwIndices) words = { 0 };

  sw_vector_push (&words, tree->guards.length);
  sw_indices_append (&words, tree->guards.items, tree->guards.length);
  for (guint32 i = 0; i < tree->decisions.length; i++)
    {
      sw_vector_push (&words, tree->decisions.items[i].bit);
      sw_indices_append (&words, tree->decisions.items[i].next, 2);
    }
  return sw_interner_add (&tree->exploration->condition_sets, words.items, words.length);
}

static gboolean
decide (Tree tree, guint32 max_askings)
{
  SwExploration *self = tree.exploration;
  guint32 first = self->reactions.length, root, conditions = SW_NONE;
  gboolean fits;

  self->interpreter.max_askings = max_askings;
  root = grow (&tree);
  fits = root != SW_NONE && spell_out (&tree, root, 0, 0);
  if (!fits)
    self->reactions.length = first;
  else if (tree.decisions.length > 0)
    conditions = add_condition_set (&tree);
  for (guint32 i = first; i < self->reactions.length; i++)
    self->reactions.items[i].conditions = conditions;
  sw_interner_clear (&tree.nodes);
  sw_vector_clear (&tree.guards);
  sw_vector_clear (&tree.decisions);
  return fits;
}

/* A shortcut for the many rows of a table that only lead from one state to another. It gives what
 * the interpreter would. FALSE if this is no such row. */
static gboolean
add_plain_row (Tree *tree, guint32 index)
{
  SwExploration *self = tree->exploration;
  SwInterpreter *interpreter = &self->interpreter;
  const SwChartTransition *row = &self->chart->transitions[index];

  if (row->condition != NULL || row->n_targets != 1 || row->is_internal
      || self->plain_snapshots[row->source->index] != tree->snapshot
      || self->plain_snapshots[row->targets[0]->index] == SW_NONE)
    return FALSE;
  interpreter->moves.length = 0;
  sw_interpreter_note (interpreter, SW_CHART_MOVE_EXIT, row->source->index);
  sw_interpreter_note (interpreter, SW_CHART_MOVE_TRANSITION, index);
  for (const SwStatement *at = row->effect; at != NULL; at = at->next)
    if (at->kind == SW_STATEMENT_ACTION)
      sw_interpreter_note (interpreter, SW_CHART_MOVE_ACTION, at->name);
    else
      return FALSE;
  sw_interpreter_note (interpreter, SW_CHART_MOVE_ENTRY, row->targets[0]->index);
  add_reaction (
      tree, 0, self->plain_snapshots[row->targets[0]->index],
      sw_interner_add (&self->macrosteps, interpreter->moves.items, interpreter->moves.length));
  return TRUE;
}

gboolean
sw_exploration_react (SwExploration *self, guint32 snapshot, guint32 class, SwList candidates)
{
  Tree tree = { self, snapshot, class, .candidates = candidates };
  gboolean is_stable = self->states.items[snapshot].partition != SW_NONE;
  guint32 target, moves, guard;

  /* Most events do nothing in most states. */
  if (candidates.length == 0 && is_stable
      && (self->reject_unmatched || !self->interpreter.has_eventless))
    {
      add_reaction (&tree, 0, self->reject_unmatched ? SW_NONE : snapshot, 0);
      return TRUE;
    }
  if (candidates.length == 1 && self->plain_snapshots != NULL
      && add_plain_row (&tree, candidates.items[0]))
    return TRUE;
  self->interpreter.answers.length = 0;
  self->interpreter.max_askings = MAX_ASKINGS;
  if (run (&tree, &target, &moves))
    {
      add_reaction (&tree, 0, target, moves);
      return TRUE;
    }
  guard = self->interpreter.open_guard;
  if (decide (tree, MAX_ASKINGS) || decide (tree, 1))
    return TRUE;
  sw_diagnostics_add (self->diagnostics, SW_SEVERITY_ERROR, self->chart->guards[guard].span,
                      _ ("too many guards are tested together with this one; one step can choose "
                         "among %d guards, or combine %d"),
                      MAX_CONDITIONS, (int) g_bit_storage (MAX_RUNS) - 2)
      ->cause = SW_CAUSE_LIMIT;
  return FALSE;
}

#include "engine/search/explore-private.h"

#include <string.h>

#define DEFAULT_BUDGET 60000
/* The effort of a second pass that can only shorten witnesses. */
#define SHORTENING_WIDTH 16
#define SHORTENING_SHARE 4

/* One pass over the machine's runs. */
typedef struct
{
  SwReach *reach;
  SwIndices numbers;
  guint8 *is_visited; /* for each state: a step began there, or a call is to return there */
} Pass;

/* With avoids_answers, an input that needs no answers beats a shorter one that does. */
static gboolean
is_better (const SwReach *reach, guint32 number, const SwSearchNode *node, gboolean avoids_answers)
{
  const SwSearchNode *known;

  if (reach->best_nodes[number] == SW_NONE)
    return TRUE;
  known = &reach->nodes.items[reach->best_nodes[number]];
  if (avoids_answers && (known->input.answer == SW_NONE) != (node->input.answer == SW_NONE))
    return node->input.answer == SW_NONE;
  return node->input.length < known->input.length;
}

static void
record (SwReach *reach, const guint32 *numbers, guint32 n, const SwSearchNode *node)
{
  guint32 copy = SW_NONE;

  for (guint32 i = 0; i < n; i++)
    {
      if (!is_better (reach, numbers[i], node, numbers[i] >= reach->goals.firsts[SW_GOAL_STUCK]))
        continue;
      if (copy == SW_NONE)
        {
          copy = reach->nodes.length;
          sw_vector_push (&reach->nodes, (SwSearchNode){ 0 });
          sw_search_node_copy (&reach->nodes.items[copy], node);
        }
      reach->best_nodes[numbers[i]] = copy;
    }
}

static void
record_goal (SwReach *reach, SwGoal goal, guint32 index, const SwSearchNode *node)
{
  guint32 number = sw_goals_find (&reach->goals, goal, index);

  record (reach, &number, number != SW_NONE, node);
}

static guint32
on_stepped (SwSearchNode *after, G_GNUC_UNUSED guint side, const SwStep *step, gpointer data)
{
  Pass *pass = data;
  SwReach *reach = pass->reach;
  const SwConfig *config = &after->configs[0];

  pass->is_visited[step->cs] = TRUE;
  if (config->stack && config->stack->state < reach->effects->machine->n_states)
    pass->is_visited[config->stack->state] = TRUE;
  if (config->stop == SW_STOP_EMPTY_STACK)
    record_goal (reach, SW_GOAL_UNDERFLOW, step->cs, after);

  sw_goals_list_step (&reach->goals, step, &pass->numbers);
  record (reach, pass->numbers.items, pass->numbers.length, after);
  if (!reach->options.keeps_graph)
    return SW_NONE;
  return sw_interner_add (&reach->graph.labels, pass->numbers.items, pass->numbers.length);
}

SwRunSetup
sw_reach_get_setup (const SwReach *reach)
{
  return (SwRunSetup){ .effects = reach->effects,
                       .start = reach->start,
                       .no_eof = reach->options.no_eof,
                       .resume = reach->options.resume };
}

/* A list of answers ends by repeating one, so it cannot spell every cycle through choices. */
static gboolean
is_really_stuck (const SwReach *reach, const SwSearchNode *node)
{
  SwRunSetup setup = sw_reach_get_setup (reach);
  g_autoptr (SwWitness) witness = sw_search_dup_witness (reach->search, node->input, 0);
  g_autoptr (SwRun) run = sw_witness_start_run (witness, &setup);

  return sw_run_finish (run, reach->options.cancellable)
         && sw_run_get_result (run)->stop == SW_STOP_CYCLE;
}

static void
on_stuck (const SwSearchNode *node, G_GNUC_UNUSED guint side, const SwIndices *states,
          gpointer data)
{
  SwReach *reach = ((Pass *) data)->reach;
  gboolean is_new = FALSE;

  for (guint32 i = 0; i < states->length; i++)
    is_new |= is_better (reach, reach->goals.firsts[SW_GOAL_STUCK] + states->items[i], node, TRUE);
  if (!is_new || reach->options.follows_values
      || (node->input.answer != SW_NONE && !is_really_stuck (reach, node)))
    return;
  for (guint32 i = 0; i < states->length; i++)
    record_goal (reach, SW_GOAL_STUCK, states->items[i], node);
}

static void
on_arrived (const SwSearchNode *node, gboolean is_last, gpointer data)
{
  SwReach *reach = ((Pass *) data)->reach;
  guint32 verdict =
      is_last ? sw_config_get_verdict (&node->configs[0], reach->effects->machine) : SW_NONE;

  if (verdict == SW_VERDICT_ACCEPTED)
    record_goal (reach, SW_GOAL_ACCEPTED, 0, node);
  if (reach->options.keeps_graph)
    sw_vector_push (&reach->graph.verdicts, verdict);
}

static void
on_linked (const SwSearchEdge *edge, gpointer data)
{
  SwReach *reach = ((Pass *) data)->reach;

  if (reach->options.keeps_graph)
    sw_vector_push (&reach->graph.edges, *edge);
}

/* Whether each pattern that a list can match has run its action. */
static gboolean
has_every_pattern (const SwReach *reach, SwList list)
{
  for (guint32 i = 0; i < list.length; i++)
    {
      SwPatternIter iter = sw_machine_iterate_patterns (reach->effects->machine, list.items[i]);

      for (guint32 action; sw_pattern_iter_next (&iter, &action);)
        if (action != SW_NONE && !sw_reach_has (reach, SW_GOAL_ACTION, action))
          return FALSE;
    }
  return TRUE;
}

static gboolean
has_all_of_state (const SwReach *reach, guint32 index)
{
  const SwMachine *machine = reach->effects->machine;
  const SwState *state = &machine->states[index];

  for (guint32 i = state->first_edge; i < state->first_edge + state->n_edges; i++)
    if (!sw_reach_has (reach, SW_GOAL_EDGE, i)
        || !has_every_pattern (reach, machine->lists[machine->edges[i].actions]))
      return FALSE;
  return state->eof_actions == 0 || reach->options.no_eof
         || sw_reach_has (reach, SW_GOAL_EOF, index);
}

/* If every edge of every state that a run was in or would return to was taken, then the runs that
 * were left out can find nothing new. A guessed jump could lead to any state. */
static gboolean
is_closed (const Pass *pass, gboolean has_guessed)
{
  const SwMachine *machine = pass->reach->effects->machine;

  for (guint32 i = 0; i < machine->n_states; i++)
    if ((pass->is_visited[i] || has_guessed) && i != machine->error
        && !has_all_of_state (pass->reach, i))
      return FALSE;
  return TRUE;
}

static void
clear_graph (SwRunGraph *graph)
{
  sw_vector_clear (&graph->edges);
  sw_vector_clear (&graph->verdicts);
  sw_interner_clear (&graph->labels);
}

static SwSearchEffort
get_full_effort (const SwReach *reach)
{
  guint64 budget = reach->options.budget > 0 ? reach->options.budget : DEFAULT_BUDGET;
  guint64 width = budget / (reach->effects->machine->n_edges + 1);

  return (SwSearchEffort){ (guint) CLAMP (width, 4, 4096), budget, reach->options.cancellable, 0 };
}

static SwSearchOutcome
run_pass (Pass *pass, SwSearchEffort effort)
{
  static const SwSearchVisitor visitor = { on_stepped, NULL, on_stuck, on_arrived, on_linked };
  SwReach *reach = pass->reach;
  g_auto (SwSearchNode) start = { .input = SW_EMPTY_SYMBOLIC_INPUT };
  SwSearchOutcome outcome;

  clear_graph (&reach->graph);
  sw_config_init (&start.configs[0], reach->start);
  record_goal (reach, SW_GOAL_STATE, reach->start, &start);
  outcome = sw_search_run (reach->search, &start, 1, effort, &visitor, pass);
  reach->is_complete = (outcome.first_gap == G_MAXUINT32 && !outcome.has_guessed)
                       || is_closed (pass, outcome.has_guessed);
  return outcome;
}

static guint32
find_longest_witness (const SwReach *reach)
{
  guint32 longest = 0;

  for (guint32 i = 0; i < reach->nodes.length; i++)
    longest = MAX (longest, reach->nodes.items[i].input.length);
  return longest;
}

/* Expanding one node of each bucket settles what most machines can reach. Other nodes can then
 * still give shorter inputs, which is worth a small part of the budget. */
static gboolean
run_passes (SwReach *reach)
{
  g_autofree guint8 *is_visited = g_new0 (guint8, reach->effects->machine->n_states);
  Pass pass = { reach, { 0 }, is_visited };
  SwSearchOutcome outcome =
      run_pass (&pass, (SwSearchEffort){ .width = 1, .cancellable = reach->options.cancellable });
  SwSearchEffort effort = get_full_effort (reach);
  gboolean is_settled = is_closed (&pass, FALSE);

  if (is_settled)
    {
      effort.width = MIN (effort.width, SHORTENING_WIDTH);
      effort.budget /= SHORTENING_SHARE;
    }
  if (!outcome.is_cancelled
      && outcome.first_gap < (is_settled ? find_longest_witness (reach) + 1 : G_MAXUINT32))
    outcome = run_pass (&pass, effort);
  sw_vector_clear (&pass.numbers);
  return !outcome.is_cancelled;
}

SwReach *
sw_explore (SwEffects *effects, guint32 start, const SwExploreOptions *options)
{
  const SwMachine *machine = effects->machine;
  g_autoptr (SwReach) reach = g_new0 (SwReach, 1);
  g_autoptr (GArray) symbol_map = sw_symbol_map_new_identity (machine);
  SwSearchSide side = { sw_effects_ref (effects), symbol_map, NULL };

  if (options)
    reach->options = *options;
  if (reach->options.cancellable)
    g_object_ref (reach->options.cancellable);
  reach->effects = side.effects;
  reach->start = start;

  reach->goals = sw_goals_of (machine);
  reach->best_nodes = g_new (guint32, reach->goals.firsts[SW_N_GOALS]);
  memset (reach->best_nodes, 0xff, reach->goals.firsts[SW_N_GOALS] * sizeof (guint32));
  reach->search = sw_search_new (&side, 1, reach->options.no_eof, reach->options.resume,
                                 reach->options.follows_values);
  return run_passes (reach) ? g_steal_pointer (&reach) : NULL;
}

void
sw_reach_free (SwReach *reach)
{
  if (!reach)
    return;
  for (guint32 i = 0; i < reach->nodes.length; i++)
    sw_search_node_clear (&reach->nodes.items[i]);
  sw_vector_clear (&reach->nodes);
  clear_graph (&reach->graph);
  g_free (reach->best_nodes);
  sw_search_free (reach->search);
  sw_effects_unref (reach->effects);
  g_clear_object (&reach->options.cancellable);
  g_free (reach);
}

static const SwSearchNode *
find_node (const SwReach *reach, guint32 number)
{
  if (number == SW_NONE || reach->best_nodes[number] == SW_NONE)
    return NULL;
  return &reach->nodes.items[reach->best_nodes[number]];
}

gboolean
sw_reach_has (const SwReach *reach, SwGoal goal, guint32 index)
{
  return find_node (reach, sw_goals_find (&reach->goals, goal, index)) != NULL;
}

guint32
sw_reach_get_distance (const SwReach *reach, SwGoal goal, guint32 index)
{
  const SwSearchNode *node = find_node (reach, sw_goals_find (&reach->goals, goal, index));

  return node ? node->input.length : SW_NONE;
}

gboolean
sw_reach_is_complete (const SwReach *reach)
{
  return reach->is_complete;
}

SwWitness *
sw_reach_dup_draft (const SwReach *reach, SwGoal goal, guint32 index)
{
  const SwSearchNode *node = find_node (reach, sw_goals_find (&reach->goals, goal, index));

  return node ? sw_search_dup_witness (reach->search, node->input, 0) : NULL;
}

typedef struct
{
  const SwReach *reach;
  guint32 number;
} WantedGoal;

static gboolean
reaches_goal (const SwStep *step, gconstpointer data)
{
  const WantedGoal *wanted = data;
  g_auto (SwIndices) numbers = { 0 };

  sw_goals_list_step (&wanted->reach->goals, step, &numbers);
  for (guint32 i = 0; i < numbers.length; i++)
    if (numbers.items[i] == wanted->number)
      return TRUE;
  return FALSE;
}

SwWitness *
sw_reach_dup_witness (const SwReach *reach, SwGoal goal, guint32 index)
{
  SwWitness *witness = sw_reach_dup_draft (reach, goal, index);
  SwRunSetup setup = sw_reach_get_setup (reach);
  WantedGoal wanted = { reach, sw_goals_find (&reach->goals, goal, index) };

  if (witness && goal == SW_GOAL_STATE && index == reach->start)
    sw_witness_defer_to_code (witness, &setup);
  else if (witness)
    sw_witness_complete (witness, &setup,
                         goal <= SW_GOAL_ACTION ? &(SwClaim){ reaches_goal, &wanted } : NULL);
  return witness;
}

typedef struct
{
  SwReach *reach;
  gboolean must_accept;
  SwWitness *witness;
} Ending;

static void
on_arrived_at_end (const SwSearchNode *node, gboolean is_last, gpointer data)
{
  Ending *ending = data;
  const SwMachine *machine = ending->reach->effects->machine;

  if (!is_last
      || (ending->must_accept
          && sw_config_get_verdict (&node->configs[0], machine) != SW_VERDICT_ACCEPTED))
    return;
  ending->witness = sw_search_dup_witness (ending->reach->search, node->input, 0);
  sw_search_stop (ending->reach->search);
}

SwWitness *
sw_reach_dup_whole_run (SwReach *reach, guint32 number, gboolean must_accept)
{
  static const SwSearchVisitor visitor = { .arrived = on_arrived_at_end };
  const SwSearchNode *node = find_node (reach, number);
  Ending ending = { reach, must_accept, NULL };

  if (node)
    sw_search_run (reach->search, node, 1, get_full_effort (reach), &visitor, &ending);
  return ending.witness;
}

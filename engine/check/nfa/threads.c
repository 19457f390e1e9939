#include "engine/check/nfa/threads.h"

#include "engine/check/nfa/fronts.h"
#include "engine/check/nfa/partition.h"
#include "engine/check/nfa/priorities.h"

/* With more conditions on one key, only the outcomes of this many are tried. */
#define MAX_CONDITIONS 8
#define TURN_COST 6

/* A move that a thread of the front can make. */
typedef struct
{
  guint32 thread;
  guint32 move;
  guint32 next; /* the next option with the same keys, plus one */
  gboolean is_chosen;
} Option;

typedef struct
{
  SwThreads *threads;
  SwFrontIndex fronts;
  SwPartitions partitions;
  SwReferee *referee; /* NULL if the network has no priorities */
  SW_VECTOR (Option) options;
  guint32 *heads;             /* by key set: its last option, plus one */
  guint32 *slots;             /* by node: its thread in the newest target */
  SwIndices sets;             /* the key sets of the options */
  SwIndices chosen;           /* options */
  SW_VECTOR (SwRival) rivals; /* the same, in the turn at hand */
  SwIndices nodes;
} Weaver;

/* The front of the weaver's nodes. */
static guint32
get_front (Weaver *weaver, guint32 state, gboolean has_match, guint32 cost)
{
  SwThreads *threads = weaver->threads;
  const SwIndices *nodes = &weaver->nodes;
  guint32 number;

  sw_indices_make_set (&weaver->nodes);
  number = sw_front_index_get (&weaver->fronts, state, has_match, nodes, threads->network->budget);
  if (number == threads->fronts.length)
    {
      sw_vector_push (&threads->fronts, (SwFront){ state, threads->threads.length, nodes->length,
                                                   .cost = cost, .has_match = has_match });
      for (guint32 i = 0; i < nodes->length; i++)
        sw_vector_push (&threads->threads,
                        (SwThread){ nodes->items[i], number, SW_NONE, SW_NONE, SW_NONE });
    }
  for (guint32 i = 0; i < threads->fronts.items[number].n_threads; i++)
    {
      guint32 thread = threads->fronts.items[number].first_thread + i;

      weaver->slots[threads->threads.items[thread].node] = thread;
    }
  return number;
}

static void
add_hop (SwThreads *threads, guint32 from, guint32 move, guint32 to)
{
  sw_vector_push (&threads->hops, (SwHop){ from, to, move, threads->turns.length });
}

static void
finish_turn (SwThreads *threads, SwTurn turn)
{
  turn.n_hops = threads->hops.length - turn.first_hop;
  sw_vector_push (&threads->turns, turn);
}

/* The weaver's chosen options are those that accept. */
static void
add_end (Weaver *weaver, guint32 number)
{
  SwThreads *threads = weaver->threads;
  SwFront *front = &threads->fronts.items[number];
  const SwNode *nodes = threads->network->nodes.items;
  SwTurn turn = { SW_TURN_END, number, SW_NONE, SW_NONE, .first_hop = threads->hops.length };
  guint32 winner = SW_NONE;

  /* A scanner makes no empty token. Elsewhere the machine has the last word. */
  if (weaver->chosen.length == 0
      || (threads->is_scanner
              ? number == 0
              : !threads->follows_both
                    && !sw_machine_is_final (threads->checker->machine, front->state)))
    return;
  for (guint32 i = 0; i < weaver->chosen.length; i++)
    {
      const Option *option = &weaver->options.items[weaver->chosen.items[i]];

      winner = MIN (winner, nodes[threads->moves.moves.items[option->move].node].other);
    }
  for (guint32 i = 0; i < weaver->chosen.length; i++)
    {
      const Option *option = &weaver->options.items[weaver->chosen.items[i]];
      gboolean wins = nodes[threads->moves.moves.items[option->move].node].other == winner;

      add_hop (threads, option->thread, option->move, wins ? SW_HOP_DONE : SW_HOP_LOST);
    }
  front->winner = winner;
  finish_turn (threads, turn);
}

/* The last of a scanner's own actions that ends a token on an edge, or SW_ACTION_USER. */
static SwActionKind
find_token_end (const SwMachine *machine, guint32 edge)
{
  const SwList *actions = &machine->lists[machine->edges[edge].actions];

  for (guint32 i = actions->length; i-- > 0;)
    if (machine->actions[actions->items[i]].kind >= SW_ACTION_LAST)
      return machine->actions[actions->items[i]].kind;
  return SW_ACTION_USER;
}

/* Sets the turn's edge and kind. Returns the state that the readings go on in, or SW_NONE. */
static guint32
follow_machine (const SwThreads *threads, SwTurn *turn, guint32 conditions)
{
  const SwMachine *machine = threads->checker->machine;
  guint32 state = threads->fronts.items[turn->source].state;
  guint32 edge = state == SW_NONE
                     ? SW_NONE
                     : sw_machine_find_edge (machine, state, sw_turn_get_key (threads, turn),
                                             conditions, turn->outcome);
  SwActionKind end;
  guint flow;

  if (edge == SW_NONE || machine->edges[edge].target == machine->error)
    return SW_NONE;
  end = threads->is_scanner ? find_token_end (machine, edge) : SW_ACTION_USER;
  if (end > SW_ACTION_LAST)
    return SW_NONE;
  flow = threads->follows_both ? 0 : sw_checker_get_edge_flow (threads->checker, edge);
  turn->edge = edge;
  if (flow & SW_FLOW_JUMPS)
    turn->kind = SW_TURN_JUMP;
  else if (flow & (SW_FLOW_CALLS | SW_FLOW_MOVES | SW_FLOW_BREAKS))
    turn->kind = SW_TURN_DETOUR;
  return end == SW_ACTION_LAST ? SW_NONE : machine->edges[edge].target;
}

/* Fills in the weaver's rivals, and takes out those that a condition or a priority rules out. */
static void
list_rivals (Weaver *weaver, const SwTurn *turn, guint32 conditions)
{
  SwThreads *threads = weaver->threads;
  guint traits = 0;

  sw_vector_resize (&weaver->rivals, weaver->chosen.length);
  for (guint32 i = 0; i < weaver->chosen.length; i++)
    {
      const Option *option = &weaver->options.items[weaver->chosen.items[i]];
      const SwMove *move = &threads->moves.moves.items[option->move];
      gboolean is_allowed =
          conditions == SW_NONE || !(move->traits & SW_MOVE_HAS_CONDITION)
          || sw_move_is_allowed (&threads->moves, move, conditions, turn->outcome);

      weaver->rivals.items[i] = (SwRival){ option->thread, is_allowed ? option->move : SW_NONE };
      traits |= move->traits;
    }
  if (traits & SW_MOVE_HAS_PRIORITY)
    sw_referee_settle (weaver->referee, weaver->rivals.items, weaver->rivals.length,
                       threads->fronts.items[turn->source].cost);
}

/* Fills in the weaver's nodes, with those that its rivals go on to. Returns all their traits. */
static guint
list_next_nodes (Weaver *weaver)
{
  guint traits = 0;

  weaver->nodes.length = 0;
  for (guint32 i = 0; i < weaver->rivals.length; i++)
    if (weaver->rivals.items[i].move != SW_NONE)
      {
        const SwMove *move = &weaver->threads->moves.moves.items[weaver->rivals.items[i].move];
        guint32 *slot = &weaver->slots[move->next];

        /* Many readings go to few nodes, so it pays to drop repeats before sorting. */
        if (*slot >= weaver->nodes.length || weaver->nodes.items[*slot] != move->next)
          {
            *slot = weaver->nodes.length;
            sw_vector_push (&weaver->nodes, move->next);
          }
        traits |= move->traits;
      }
  return traits;
}

static void
add_turn (Weaver *weaver, SwTurn turn, guint32 conditions)
{
  SwThreads *threads = weaver->threads;
  SwFront source = threads->fronts.items[turn.source];
  guint32 state = follow_machine (threads, &turn, conditions);
  guint32 n_fronts = threads->fronts.length;
  guint jumps;

  *threads->network->budget -= TURN_COST + 2 * weaver->chosen.length;
  if (turn.edge == SW_NONE && !threads->follows_both)
    return;
  list_rivals (weaver, &turn, conditions);
  jumps = list_next_nodes (weaver) & SW_MOVE_JUMPS;
  if (weaver->nodes.length == 0 && (state == SW_NONE || !threads->follows_both))
    return;
  if (turn.kind != SW_TURN_JUMP)
    turn.target =
        get_front (weaver, state, source.has_match || source.winner != 0, source.cost + 1);

  turn.is_partial =
      turn.target != SW_NONE && threads->fronts.items[turn.target].n_threads > weaver->nodes.length;
  turn.first_hop = threads->hops.length;
  for (guint32 i = 0; i < weaver->rivals.length; i++)
    {
      SwRival rival = weaver->rivals.items[i];
      const SwMove *move = rival.move != SW_NONE ? &threads->moves.moves.items[rival.move] : NULL;

      if (move == NULL)
        continue;
      /* A jump that no reading has, such as a state's own, ends them all alike. */
      add_hop (threads, rival.thread, rival.move,
               turn.kind != SW_TURN_JUMP                 ? weaver->slots[move->next]
               : (move->traits & SW_MOVE_JUMPS) == jumps ? SW_HOP_DONE
                                                         : SW_HOP_LOST);
      if (weaver->referee != NULL && threads->fronts.length > n_fronts)
        sw_referee_follow (weaver->referee, rival, weaver->slots[move->next], source.cost);
    }
  finish_turn (threads, turn);
}

/* Where many options are chosen, a pass over them all is faster than comparing. */
static void
sort_chosen (Weaver *weaver)
{
  SwIndices *chosen = &weaver->chosen;
  guint32 length = 0;

  if (chosen->length < 16 || chosen->length < weaver->options.length / 64)
    {
      sw_indices_make_set (chosen);
      return;
    }
  for (guint32 i = 0; i < chosen->length; i++)
    weaver->options.items[chosen->items[i]].is_chosen = TRUE;
  for (guint32 o = 0; length < chosen->length; o++)
    if (weaver->options.items[o].is_chosen)
      {
        weaver->options.items[o].is_chosen = FALSE;
        chosen->items[length++] = o;
      }
}

static void
add_group (Weaver *weaver, guint32 front, SwKeyGroup group)
{
  SwThreads *threads = weaver->threads;
  const SwMachine *machine = threads->checker->machine;
  guint32 state = threads->fronts.items[front].state;
  SwTurn turn = { SW_TURN_KEY, front, SW_NONE, SW_NONE, group.class, .n_classes = group.n_classes };
  guint32 conditions = SW_NONE;
  guint32 n_outcomes = 1;

  weaver->chosen.length = 0;
  for (guint32 m = 0; m < group.n_members; m++)
    {
      guint32 set = weaver->sets.items[weaver->partitions.members.items[group.first_member + m]];

      for (guint32 o = weaver->heads[set]; o != 0; o = weaver->options.items[o - 1].next)
        sw_vector_push (&weaver->chosen, o - 1);
    }
  sort_chosen (weaver);
  if (state != SW_NONE && machine->states[state].n_guards > 0)
    conditions = sw_machine_find_conditions (machine, state, sw_turn_get_key (threads, &turn));
  if (conditions != SW_NONE)
    n_outcomes <<=
        MIN (machine->lists[machine->condition_sets[conditions].actions].length, MAX_CONDITIONS);
  for (; turn.outcome < n_outcomes; turn.outcome++)
    add_turn (weaver, turn, conditions);
}

/* Leaves those that accept in the weaver's chosen ones. */
static void
list_options (Weaver *weaver, SwFront front)
{
  SwThreads *threads = weaver->threads;

  weaver->options.length = weaver->sets.length = weaver->chosen.length = 0;
  for (guint32 t = front.first_thread; t < front.first_thread + front.n_threads; t++)
    {
      guint32 count;
      guint32 first = sw_moves_from (&threads->moves, threads->threads.items[t].node, &count);

      for (guint32 m = first; m < first + count; m++)
        {
          const SwNode *node = &threads->network->nodes.items[threads->moves.moves.items[m].node];

          sw_vector_push (&weaver->options, (Option){ t, m, 0, FALSE });
          if (node->kind == SW_NODE_ACCEPT)
            {
              sw_vector_push (&weaver->chosen, weaver->options.length - 1);
              continue;
            }
          if (weaver->heads[node->keys] == 0)
            sw_vector_push (&weaver->sets, node->keys);
          sw_vector_last (&weaver->options).next = weaver->heads[node->keys];
          weaver->heads[node->keys] = weaver->options.length;
        }
      if ((*threads->network->budget -= count) <= 0)
        break;
    }
  sw_indices_make_set (&weaver->sets);
}

/* FALSE if the budget ran out on the way, and then the front has no turns. */
static gboolean
expand (Weaver *weaver, guint32 front)
{
  SwThreads *threads = weaver->threads;
  SwNetwork *network = threads->network;
  guint32 first_turn = threads->turns.length;
  guint32 first_hop = threads->hops.length;
  guint32 n_groups;
  guint32 first;

  list_options (weaver, threads->fronts.items[front]);
  add_end (weaver, front);
  first = sw_partitions_get (&weaver->partitions, &network->facts->keys, &weaver->sets,
                             threads->follows_both, &n_groups, network->budget);
  for (guint32 g = first; *network->budget > 0 && g < first + n_groups; g++)
    add_group (weaver, front, weaver->partitions.groups.items[g]);
  for (guint32 i = 0; i < weaver->sets.length; i++)
    weaver->heads[weaver->sets.items[i]] = 0;

  if (*network->budget <= 0)
    {
      threads->turns.length = first_turn;
      threads->hops.length = first_hop;
    }
  threads->fronts.items[front].first_turn = first_turn;
  threads->fronts.items[front].n_turns = threads->turns.length - first_turn;
  return *network->budget > 0;
}

static void
add_root (Weaver *weaver, guint32 node, guint32 state)
{
  weaver->nodes.length = 0;
  sw_vector_push (&weaver->nodes, sw_moves_skip (&weaver->threads->moves, node));
  sw_vector_push (&weaver->threads->roots, get_front (weaver, state, FALSE, 0));
}

/* The labels that actions jump to follow their instance among the machine's entries. */
static void
add_label_roots (Weaver *weaver)
{
  SwThreads *threads = weaver->threads;
  const SwNetwork *network = threads->network;
  const SwMachine *machine = threads->checker->machine;
  const SwEntry *entry = sw_checker_find_root_entry (threads->checker, network->definition);

  while (entry != NULL && ++entry < machine->entries + machine->n_entries && !entry->is_instance)
    {
      guint32 l = 0;

      while (l < network->labels.length
             && !sw_span_equal (network->labels.items[l].span, entry->span))
        l++;
      *network->budget -= l / 4;
      if (l < network->labels.length)
        add_root (weaver, network->labels.items[l].node, entry->state);
      else
        threads->has_all_roots = FALSE;
    }
}

SwThreads *
sw_threads_new (SwNetwork *network, gboolean follows_both)
{
  SwThreads *threads = g_new (SwThreads, 1);
  guint32 start = sw_checker_find_root_state (network->checker, network->definition);
  Weaver weaver = { .threads = threads, .fronts.is_exact = follows_both };

  *threads = (SwThreads){
    .network = network,
    .checker = network->checker,
    .is_scanner = network->definition->expr->kind == SW_EXPR_SCANNER,
    .follows_both = follows_both,
    .has_all_roots = TRUE,
    .first_unchecked = SW_NONE,
  };
  sw_moves_init (&threads->moves, network);
  for (guint32 i = 0; i < network->tags.length && weaver.referee == NULL; i++)
    if (network->tags.items[i].kind == SW_TAG_PRIORITY)
      weaver.referee = sw_referee_new (&threads->moves);
  weaver.heads = g_new0 (guint32, network->facts->keys.sets.length + 1);
  weaver.slots = g_new0 (guint32, network->nodes.length);
  sw_vector_reserve (&weaver.sets, 1);
  add_root (&weaver, network->start, start);
  if (!follows_both)
    add_label_roots (&weaver);
  for (guint32 f = 0; f < threads->fronts.length && threads->first_unchecked == SW_NONE; f++)
    if (!expand (&weaver, f) || (f % 256 == 0 && sw_checker_is_cancelled (network->checker)))
      threads->first_unchecked = threads->fronts.items[f].cost;

  sw_front_index_clear (&weaver.fronts);
  sw_partitions_clear (&weaver.partitions);
  sw_vector_clear (&weaver.options);
  g_free (weaver.heads);
  g_free (weaver.slots);
  sw_indices_clear (&weaver.sets);
  sw_indices_clear (&weaver.chosen);
  sw_vector_clear (&weaver.rivals);
  g_clear_pointer (&weaver.referee, sw_referee_free);
  sw_indices_clear (&weaver.nodes);
  sw_threads_find_ways (threads);
  return threads;
}

void
sw_threads_free (SwThreads *threads)
{
  sw_moves_clear (&threads->moves);
  sw_vector_clear (&threads->fronts);
  sw_vector_clear (&threads->turns);
  sw_vector_clear (&threads->hops);
  sw_vector_clear (&threads->threads);
  sw_indices_clear (&threads->roots);
  g_free (threads);
}

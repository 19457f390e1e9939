/* The subset construction, breadth first. subset-graph.h describes its result. */
#include "engine/nfa/partition.h"
#include "engine/nfa/priorities.h"
#include "engine/nfa/subset-graph.h"
#include "engine/nfa/subset-index.h"

/* With more conditions on one key, only the outcomes of this many are tried. */
#define MAX_CONDITIONS 8
/* What a transition takes from the budget, beside its edges. */
#define TRANSITION_COST 6

/* A path in the epsilon closure of the subset at hand. */
typedef struct
{
  guint32 item;
  guint32 path;
  guint32 next; /* the next member that reads the same key set, plus one */
} Member;

typedef struct
{
  SwSubsetGraph *graph;
  gboolean keeps_failures;
  SW_VECTOR (SwSubsetState) subsets; /* these four become the graph's */
  SW_VECTOR (SwSubsetTransition) transitions;
  SW_VECTOR (SwNfaEdge) edges;
  SW_VECTOR (SwNfaItem) items;
  SwSubsetIndex index;
  SwKeyPartitions partitions;
  SwPriorityResolver *resolver; /* NULL if the NFA has no priorities */

  /* For the subset at hand. */
  SW_VECTOR (Member) closure;
  SwIndices sets; /* the key sets that its members read */
  guint32 *heads; /* by key set: its last member, plus one */

  /* For the transition at hand. */
  SwIndices chosen;                      /* the members that read its key */
  SW_VECTOR (SwNfaCandidate) candidates; /* the same, to be ruled out */
  SwIndices nodes;                       /* those of its target */
  guint32 *slots;                        /* by node: its index in nodes, and then its item */
} Builder;

/* The subset of the builder's nodes, which is added if it is new. */
static guint32
get_subset (Builder *self, guint32 state, gboolean has_match, guint32 cost)
{
  SwIndices *nodes = &self->nodes;
  guint32 first = self->items.length;
  const SwSubsetState *subset;
  guint32 number;

  sw_indices_make_set (nodes);
  number = sw_subset_index_get (&self->index, state, has_match, nodes, self->graph->budget);
  if (number == self->subsets.length)
    {
      sw_vector_push (&self->subsets, (SwSubsetState){ state, first, first + nodes->length,
                                                       .cost = cost, .has_match = has_match });
      for (guint32 i = 0; i < nodes->length; i++)
        sw_vector_push (&self->items,
                        (SwNfaItem){ nodes->items[i], number, SW_NONE, SW_NONE, SW_NONE });
    }
  subset = &self->subsets.items[number];
  g_assert (subset->end_item - subset->first_item >= nodes->length);
  for (guint32 item = subset->first_item; item < subset->end_item; item++)
    self->slots[self->items.items[item].node] = item;
  return number;
}

static void
add_edge (Builder *self, guint32 from, guint32 path, guint32 to)
{
  sw_vector_push (&self->edges, (SwNfaEdge){ from, to, path, self->transitions.length });
}

/* Its edges are those added since the transition before it. */
static void
finish_transition (Builder *self, SwSubsetTransition transition)
{
  transition.first_edge =
      self->transitions.length > 0 ? sw_vector_last (&self->transitions).end_edge : 0;
  transition.end_edge = self->edges.length;
  sw_vector_push (&self->transitions, transition);
}

static SwSubsetTransition
begin_transition (const Builder *self, SwSubsetTransitionKind kind, guint32 source, SwKeyGroup keys)
{
  return (SwSubsetTransition){ self->partitions.keys->samples.items[keys.class],
                               keys.n_classes,
                               .kind = kind,
                               .source = source,
                               .target = SW_NONE,
                               .dfa_edge = SW_NONE };
}

static guint32
get_pattern (const Builder *self, const Member *member)
{
  return self->graph->nfa->nodes.items[self->graph->closures.paths.items[member->path].node].other;
}

/* The chosen members are those that accept. */
static void
add_end (Builder *self, guint32 source)
{
  SwSubsetState *subset = &self->subsets.items[source];
  gboolean may_end =
      self->keeps_failures || sw_machine_is_final (self->graph->machine, subset->state);

  /* A scanner makes no empty token. Elsewhere the DFA decides. */
  if (self->chosen.length == 0 || (self->graph->is_scanner ? source == 0 : !may_end))
    return;
  subset->winner = SW_NONE;
  for (guint32 i = 0; i < self->chosen.length; i++)
    subset->winner =
        MIN (subset->winner, get_pattern (self, &self->closure.items[self->chosen.items[i]]));
  for (guint32 i = 0; i < self->chosen.length; i++)
    {
      const Member *member = &self->closure.items[self->chosen.items[i]];

      add_edge (self, member->item, member->path,
                get_pattern (self, member) == subset->winner ? SW_NFA_DONE : SW_NFA_LOST);
    }
  finish_transition (self, begin_transition (self, SW_SUBSET_END, source, (SwKeyGroup){ 0 }));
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

/* Sets a transition's kind and dfa_edge. Returns the state that its target has, or SW_NONE. */
static guint32
step_dfa (const Builder *self, SwSubsetTransition *transition, guint32 conditions)
{
  const SwSubsetGraph *graph = self->graph;
  const SwMachine *machine = graph->machine;
  guint32 state = self->subsets.items[transition->source].state;
  guint32 edge = SW_NONE;
  SwActionKind end;
  guint flags;

  if (state != SW_NONE)
    edge = sw_machine_find_edge (machine, state, transition->key, conditions, transition->outcome);
  if (edge == SW_NONE || machine->edges[edge].target == machine->error)
    return SW_NONE;
  /* With an action after SW_ACTION_LAST, the key is no part of the token that ends. */
  end = graph->is_scanner ? find_token_end (machine, edge) : SW_ACTION_USER;
  if (end > SW_ACTION_LAST)
    return SW_NONE;
  flags =
      self->keeps_failures ? 0 : sw_control_summary_get_edge (graph->nfa->context->control, edge);
  transition->dfa_edge = edge;
  if (flags & SW_CONTROL_JUMPS)
    transition->kind = SW_SUBSET_JUMP;
  else if (flags & (SW_CONTROL_CALLS | SW_CONTROL_MOVES | SW_CONTROL_BREAKS))
    transition->kind = SW_SUBSET_STEER;
  return end == SW_ACTION_LAST ? SW_NONE : machine->edges[edge].target;
}

/* Fills in the candidates, and rules out those that a condition or a priority takes away. */
static void
list_candidates (Builder *self, const SwSubsetTransition *transition, guint32 conditions)
{
  const SwNfaClosures *closures = &self->graph->closures;
  guint flags = 0;

  sw_vector_resize (&self->candidates, self->chosen.length);
  for (guint32 i = 0; i < self->chosen.length; i++)
    {
      const Member *member = &self->closure.items[self->chosen.items[i]];
      const SwNfaPath *path = &closures->paths.items[member->path];
      gboolean is_allowed =
          conditions == SW_NONE || !(path->flags & SW_PATH_HAS_CONDITION)
          || sw_nfa_path_is_allowed (closures, path, conditions, transition->outcome, 0);

      self->candidates.items[i] =
          (SwNfaCandidate){ member->item, is_allowed ? member->path : SW_NONE };
      flags |= path->flags;
    }
  if (flags & SW_PATH_HAS_PRIORITY)
    sw_priority_resolver_apply (self->resolver, self->candidates.items, self->candidates.length,
                                self->subsets.items[transition->source].cost);
}

/* Fills in the nodes that the candidates lead to. Returns the flags of all their paths. */
static guint
list_next_nodes (Builder *self)
{
  guint flags = 0;

  self->nodes.length = 0;
  for (guint32 i = 0; i < self->candidates.length; i++)
    if (self->candidates.items[i].path != SW_NONE)
      {
        const SwNfaPath *path = &self->graph->closures.paths.items[self->candidates.items[i].path];
        guint32 *slot = &self->slots[path->next];

        /* Many readings go to few nodes, so a sparse set drops repeats before they are sorted. */
        if (*slot >= self->nodes.length || self->nodes.items[*slot] != path->next)
          {
            *slot = self->nodes.length;
            sw_vector_push (&self->nodes, path->next);
          }
        flags |= path->flags;
      }
  return flags;
}

static void
add_transition (Builder *self, SwSubsetTransition transition, guint32 conditions)
{
  SwSubsetState source = self->subsets.items[transition.source];
  guint32 state = step_dfa (self, &transition, conditions);
  guint32 n_subsets = self->subsets.length;
  guint jumps;

  *self->graph->budget -= TRANSITION_COST + 2 * self->chosen.length;
  if (transition.dfa_edge == SW_NONE && !self->keeps_failures)
    return;
  list_candidates (self, &transition, conditions);
  jumps = list_next_nodes (self) & SW_PATH_JUMPS;
  if (self->nodes.length == 0 && (state == SW_NONE || !self->keeps_failures))
    return;
  if (transition.kind != SW_SUBSET_JUMP)
    {
      const SwSubsetState *target;

      transition.target =
          get_subset (self, state, source.has_match || source.winner != 0, source.cost + 1);
      target = &self->subsets.items[transition.target];
      transition.is_partial = target->end_item - target->first_item > self->nodes.length;
    }

  for (guint32 i = 0; i < self->candidates.length; i++)
    {
      SwNfaCandidate candidate = self->candidates.items[i];
      const SwNfaPath *path;

      if (candidate.path == SW_NONE)
        continue;
      path = &self->graph->closures.paths.items[candidate.path];
      /* A jump that no reading has, such as a state's own, ends them all alike. */
      add_edge (self, candidate.item, candidate.path,
                transition.kind != SW_SUBSET_JUMP        ? self->slots[path->next]
                : (path->flags & SW_PATH_JUMPS) == jumps ? SW_NFA_DONE
                                                         : SW_NFA_LOST);
      if (self->resolver != NULL && self->subsets.length > n_subsets)
        sw_priority_resolver_follow (self->resolver, candidate, self->slots[path->next],
                                     source.cost);
    }
  finish_transition (self, transition);
}

/* Adds a transition on a group of keys for each outcome of the DFA's conditions. */
static void
add_transitions (Builder *self, guint32 source, SwKeyGroup keys)
{
  const SwMachine *machine = self->graph->machine;
  guint32 state = self->subsets.items[source].state;
  SwSubsetTransition transition = begin_transition (self, SW_SUBSET_KEY, source, keys);
  guint32 conditions = SW_NONE;
  guint32 n_outcomes = 1;

  self->chosen.length = 0;
  for (guint32 i = 0; i < keys.sets.length; i++)
    for (guint32 m = self->heads[keys.sets.items[i]]; m != 0; m = self->closure.items[m - 1].next)
      sw_vector_push (&self->chosen, m - 1);
  sw_indices_make_set (&self->chosen);
  if (state != SW_NONE && machine->states[state].n_guards > 0)
    conditions = sw_machine_find_conditions (machine, state, transition.key);
  if (conditions != SW_NONE)
    n_outcomes <<=
        MIN (machine->lists[machine->condition_sets[conditions].actions].length, MAX_CONDITIONS);
  for (; transition.outcome < n_outcomes; transition.outcome++)
    add_transition (self, transition, conditions);
}

/* Lists a subset's epsilon closure by key set, and chooses the members that accept. */
static void
list_closure (Builder *self, SwSubsetState subset)
{
  SwSubsetGraph *graph = self->graph;

  self->closure.length = self->sets.length = self->chosen.length = 0;
  for (guint32 item = subset.first_item; item < subset.end_item; item++)
    {
      guint32 count;
      guint32 first = sw_nfa_closures_get (&graph->closures, self->items.items[item].node, &count);

      for (guint32 path = first; path < first + count; path++)
        {
          const SwNfaNode *node = &graph->nfa->nodes.items[graph->closures.paths.items[path].node];

          sw_vector_push (&self->closure, (Member){ item, path, 0 });
          if (node->kind == SW_NFA_ACCEPT)
            {
              sw_vector_push (&self->chosen, self->closure.length - 1);
              continue;
            }
          if (self->heads[node->keys] == 0)
            sw_vector_push (&self->sets, node->keys);
          sw_vector_last (&self->closure).next = self->heads[node->keys];
          self->heads[node->keys] = self->closure.length;
        }
      if ((*graph->budget -= count) <= 0)
        break;
    }
  sw_indices_make_set (&self->sets);
}

/* Adds a subset's transitions. FALSE if the budget ran out, and then it gets none. */
static gboolean
expand (Builder *self, guint32 subset)
{
  const gint64 *budget = self->graph->budget;
  guint32 first_transition = self->transitions.length;
  guint32 first_edge = self->edges.length;
  guint32 n_groups;
  guint32 first;

  list_closure (self, self->subsets.items[subset]);
  add_end (self, subset);
  first = sw_key_partitions_get (&self->partitions, &self->sets, &n_groups);
  for (guint32 g = first; *budget > 0 && g < first + n_groups; g++)
    add_transitions (self, subset, self->partitions.groups.items[g]);
  for (guint32 i = 0; i < self->sets.length; i++)
    self->heads[self->sets.items[i]] = 0;

  if (*budget <= 0)
    {
      self->transitions.length = first_transition;
      self->edges.length = first_edge;
    }
  self->subsets.items[subset].first_transition = first_transition;
  self->subsets.items[subset].end_transition = self->transitions.length;
  return *budget > 0;
}

static void
add_root (Builder *self, guint32 node, guint32 state)
{
  self->nodes.length = 0;
  sw_vector_push (&self->nodes, sw_nfa_skip_exits (self->graph->nfa, node));
  get_subset (self, state, FALSE, 0);
  self->graph->n_roots = self->subsets.length;
}

/* The labels that actions jump to follow their instance among the machine's entries. */
static void
add_label_roots (Builder *self)
{
  const SwNfa *nfa = self->graph->nfa;
  const SwMachine *machine = self->graph->machine;
  const SwEntry *entry = nfa->root.entry;

  while (entry != NULL && ++entry < machine->entries + machine->n_entries && !entry->is_instance)
    {
      guint32 l = 0;

      while (l < nfa->labels.length && !sw_span_equal (nfa->labels.items[l].span, entry->span))
        l++;
      *self->graph->budget -= l / 4;
      if (l < nfa->labels.length)
        add_root (self, nfa->labels.items[l].node, entry->state);
      else
        self->graph->has_all_roots = FALSE;
    }
}

/* Hands the result to the graph, and frees the rest. */
static void
finish (Builder *self)
{
  SwSubsetGraph *graph = self->graph;

  graph->subsets = self->subsets.items;
  graph->n_subsets = self->subsets.length;
  graph->transitions = self->transitions.items;
  graph->n_transitions = self->transitions.length;
  graph->edges = self->edges.items;
  graph->n_edges = self->edges.length;
  graph->items = self->items.items;
  graph->n_items = self->items.length;

  sw_subset_index_clear (&self->index);
  sw_key_partitions_clear (&self->partitions);
  g_clear_pointer (&self->resolver, sw_priority_resolver_free);
  sw_vector_clear (&self->closure);
  sw_indices_clear (&self->sets);
  g_free (self->heads);
  sw_indices_clear (&self->chosen);
  sw_vector_clear (&self->candidates);
  sw_indices_clear (&self->nodes);
  g_free (self->slots);
}

SwSubsetGraph *
sw_subset_graph_new (const SwNfa *nfa, gboolean keeps_failures)
{
  SwNfaContext *context = nfa->context;
  SwSubsetGraph *graph = g_new (SwSubsetGraph, 1);
  Builder self = { graph, keeps_failures, .index.is_exact = keeps_failures,
                   .partitions = { &context->keys, &context->budget, keeps_failures } };

  g_assert (!nfa->is_cut_short && nfa->root.state != SW_NONE && context->keys.samples.length > 0);
  *graph = (SwSubsetGraph){
    .nfa = nfa,
    .machine = context->compilation->machine,
    .budget = &context->budget,
    .is_scanner = nfa->root.definition->expr->kind == SW_EXPR_SCANNER,
    .has_all_roots = TRUE,
    .first_unchecked = SW_NONE,
  };
  sw_nfa_closures_init (&graph->closures, nfa);
  for (guint32 i = 0; i < nfa->tags.length && self.resolver == NULL; i++)
    if (nfa->tags.items[i].kind == SW_TAG_PRIORITY)
      self.resolver = sw_priority_resolver_new (&graph->closures);
  self.heads = g_new0 (guint32, context->keys.sets.length + 1);
  self.slots = g_new0 (guint32, nfa->nodes.length);
  sw_vector_reserve (&self.sets, 1);

  add_root (&self, nfa->start, nfa->root.state);
  if (!keeps_failures)
    add_label_roots (&self);
  for (guint32 s = 0; s < self.subsets.length && graph->first_unchecked == SW_NONE; s++)
    if (!expand (&self, s)
        || (s % 256 == 0 && g_cancellable_is_cancelled (context->options.cancellable)))
      graph->first_unchecked = self.subsets.items[s].cost;
  finish (&self);
  sw_subset_graph_find_shortest_paths (graph);
  return graph;
}

#include "engine/parse/subsets.h"

#include "engine/base/bisect.h"
#include "engine/machine/lexer.h"
#include "engine/machine/widest-edge.h"

guint32
sw_parse_subsets_add_list (SwParseSubsets *self, const SwIndices *words)
{
  return words->length > 0 ? sw_interner_add (&self->lists, words->items, words->length) : 0;
}

/* The subset whose words are a state, an instance, and a site and a node for each item. */
static guint32
get_subset (SwParseSubsets *self, SwParseInstance *instance, const SwIndices *words, guint32 offset)
{
  guint32 number = sw_interner_add (&self->subset_numbers, words->items, words->length);

  if (number < self->subsets.length)
    return number;
  sw_vector_push (&self->subsets, (SwParseSubset){ instance, words->items[0], self->items.length,
                                                   words->length / 2 - 1, offset, NULL, SW_NONE,
                                                   SW_NONE, SW_NONE });
  for (guint32 i = 2; i < words->length; i += 2)
    sw_vector_push (&self->items, (SwParseItem){ words->items[i], words->items[i + 1], 0 });
  return number;
}

static void
push_pair (SwIndices *words, guint32 first, guint32 second)
{
  sw_vector_push (words, first);
  sw_vector_push (words, second);
}

guint32
sw_parse_subsets_add_transition (SwParseSubsets *self, guint32 source, guint32 target,
                                 guint32 first_edge)
{
  guint32 number;

  self->words.length = 0;
  push_pair (&self->words, source, target);
  for (guint32 i = first_edge; i < self->edges.length; i++)
    push_pair (&self->words, self->edges.items[i].from, self->edges.items[i].path);
  number = sw_interner_add (&self->transition_numbers, self->words.items, self->words.length);
  if (number == self->transitions.length)
    sw_vector_push (&self->transitions,
                    (SwParseTransition){ source, target, first_edge, self->edges.length });
  else
    self->edges.length = first_edge;
  return number;
}

static void
list_pattern_uses (SwParseSubsets *self)
{
  const SwUses *uses = self->compilation->uses;

  self->pattern_uses = g_new0 (guint32, self->machine->n_patterns + 1);
  for (const SwUse *use = uses->instances; use < uses->instances + uses->n_instances; use++)
    if (use->expr->definition->expr->kind == SW_EXPR_SCANNER)
      {
        SwUse scanner = sw_uses_get_inner (uses, *use);

        for (SwUseIter iter = sw_uses_iterate (uses, scanner); sw_use_iter_next (&iter);)
          self->pattern_uses[scanner.expr->scanner.patterns[iter.index].number] = iter.child.number;
      }
}

SwParseSubsets *
sw_parse_subsets_new (const SwCompilation *compilation, const SwLimits *limits)
{
  SwParseSubsets *self = g_new0 (SwParseSubsets, 1);
  const SwMachine *machine = compilation->machine;
  SwNfaOptions options = { .keeps_rules = TRUE, .limits = limits };

  self->compilation = compilation;
  self->machine = machine;
  self->control = sw_control_summary_new (sw_compilation_get_effects (compilation));
  self->context = sw_nfa_context_new (compilation, self->control, &options);
  self->roots = sw_nfa_list_roots (compilation);
  g_assert (self->roots.length == compilation->uses->n_instances);
  self->instances = g_new0 (SwParseInstance *, self->roots.length);
  self->entries = g_new0 (guint32, machine->n_states);
  self->first_byte = machine->alphabet.max <= G_MAXINT8 ? G_MININT8 : 0;
  list_pattern_uses (self);

  push_pair (&self->words, SW_NONE, SW_NONE);
  push_pair (&self->words, SW_NONE, SW_NONE);
  sw_interner_add (&self->lists, self->words.items, 0);
  get_subset (self, NULL, &self->words, 0);
  sw_vector_push (&self->edges, (SwParseEdge){ .path = SW_NONE });
  sw_parse_subsets_add_transition (self, SW_LOST_SUBSET, SW_LOST_SUBSET, 0);
  return self;
}

void
sw_parse_subsets_free (SwParseSubsets *self)
{
  for (guint32 i = 0; i < self->roots.length; i++)
    g_clear_pointer (&self->instances[i], sw_parse_instance_free);
  for (guint32 i = 0; i < self->subsets.length; i++)
    g_free (self->subsets.items[i].by_byte);
  sw_nfa_context_free (self->context);
  sw_control_summary_free (self->control);
  sw_vector_clear (&self->subsets);
  sw_vector_clear (&self->items);
  sw_vector_clear (&self->transitions);
  sw_vector_clear (&self->edges);
  sw_interner_clear (&self->lists);
  sw_vector_clear (&self->roots);
  sw_interner_clear (&self->subset_numbers);
  sw_interner_clear (&self->transition_numbers);
  sw_interner_clear (&self->wide_keys);
  sw_indices_clear (&self->wide_transitions);
  sw_vector_clear (&self->candidates);
  sw_crossings_clear (&self->crossings);
  sw_indices_clear (&self->words);
  g_free (self->pattern_uses);
  g_free (self->instances);
  g_free (self->entries);
  g_free (self);
}

gsize
sw_parse_subsets_get_size (const SwParseSubsets *self)
{
  return self->n_tables * 256 * sizeof (guint32) + self->items.length * sizeof (SwParseItem)
         + self->edges.length * sizeof (SwParseEdge) + sw_interner_get_size (&self->subset_numbers)
         + sw_interner_get_size (&self->transition_numbers)
         + sw_interner_get_size (&self->wide_keys);
}

/* The subset at the start of a root, or at one of its labels. */
static guint32
enter_root (SwParseSubsets *self, guint32 root, const SwEntry *label, guint32 state)
{
  SwParseInstance **instance = &self->instances[root];
  const SwNfa *nfa;

  if (*instance == NULL)
    *instance = sw_parse_instance_new (self->context, self->roots.items[root],
                                       self->compilation->uses->instances[root]);
  if ((nfa = (*instance)->nfa) == NULL)
    return SW_LOST_SUBSET;
  self->words.length = 0;
  push_pair (&self->words, state, (*instance)->use.number);
  if (label == NULL)
    push_pair (&self->words, SW_NONE, state == nfa->root.state ? nfa->start : nfa->line_start);
  for (guint32 i = 0; label != NULL && i < nfa->labels.length; i++)
    if (sw_span_equal (nfa->labels.items[i].span, label->span))
      push_pair (&self->words, SW_NONE, nfa->labels.items[i].node);
  return self->words.length > 2 ? get_subset (self, *instance, &self->words, 0) : SW_LOST_SUBSET;
}

/* Among the machine's entries, an instance's labels follow it. */
static guint32
find_entry (SwParseSubsets *self, guint32 state)
{
  const SwEntry *end = self->machine->entries + self->machine->n_entries;
  const SwLexer *lexer = self->machine->lexer;

  for (guint32 i = 0; i < self->roots.length; i++)
    if (self->roots.items[i].state == state
        || (lexer != NULL && lexer->conditions[i].line_start == state))
      return enter_root (self, i, NULL, state);
  for (guint32 i = 0; i < self->roots.length; i++)
    for (const SwEntry *entry = self->roots.items[i].entry;
         entry != NULL && ++entry < end && !entry->is_instance;)
      if (entry->state == state)
        return enter_root (self, i, entry, state);
  return SW_LOST_SUBSET;
}

guint32
sw_parse_subsets_enter (SwParseSubsets *self, guint32 state)
{
  if (state >= self->machine->n_states)
    return SW_LOST_SUBSET;
  if (self->entries[state] == 0)
    self->entries[state] = find_entry (self, state) + 1;
  return self->entries[state] - 1;
}

guint32
sw_parse_subsets_resume (SwParseSubsets *self, guint32 subset)
{
  SwParseSubset old = self->subsets.items[subset];

  self->words.length = 0;
  push_pair (&self->words, old.state, old.instance->use.number);
  for (guint32 i = 0; i < old.n_items; i++)
    push_pair (&self->words, SW_NONE, sw_parse_subsets_get_item (self, &old, i)->node);
  return get_subset (self, old.instance, &self->words, 0);
}

static void
list_crossings (SwParseSubsets *self, const SwParseSubset *subset, guint32 item, guint32 path)
{
  sw_parse_instance_list_crossings (
      subset->instance, sw_parse_subsets_get_item (self, subset, item)->site,
      &subset->instance->closures.paths.items[path], &self->crossings);
}

guint32
sw_parse_subsets_get_move (SwParseSubsets *self, const SwParseSubset *subset, guint32 item,
                           guint32 path)
{
  list_crossings (self, subset, item, path);
  self->words.length = 0;
  for (guint32 i = 0; i < self->crossings.length; i++)
    {
      SwCrossing crossing = self->crossings.items[i];
      const SwParseSite *site = &subset->instance->sites[crossing.site];

      if (site->is_node)
        sw_vector_push (&self->words, crossing.enters ? site->use : SW_MOVE_CLOSE);
    }
  return sw_parse_subsets_add_list (self, &self->words);
}

/* Each round of a counted repeat has nodes of its own, so all paths to a node count alike. */
static guint32
count_rounds (SwParseSubsets *self, const SwParseSubset *subset, guint32 item, guint32 path)
{
  const SwNfa *nfa = subset->instance->nfa;
  SwList before =
      sw_parse_subsets_get_list (self, sw_parse_subsets_get_item (self, subset, item)->rounds);
  SwIndices *rounds = &self->words;

  list_crossings (self, subset, item, path);
  rounds->length = 0;
  sw_indices_append (rounds, before.items, before.length);
  for (guint32 i = 0; i < self->crossings.length; i++)
    {
      SwCrossing crossing = self->crossings.items[i];
      const SwNfaSite *site = &nfa->sites.items[crossing.site];
      guint32 innermost = rounds->length > 0 ? rounds->items[rounds->length - 2] : SW_NONE;

      if (crossing.enters && innermost != SW_NONE && site->parent == innermost)
        sw_vector_last (rounds)++;
      if (!crossing.enters && crossing.site == innermost)
        rounds->length -= 2;
      else if (crossing.enters && site->expr->kind == SW_EXPR_REPEAT
               && site->expr->repeat.repeat >= SW_REPEAT_EXACTLY)
        push_pair (rounds, crossing.site, 0);
    }
  return sw_parse_subsets_add_list (self, rounds);
}

void
sw_parse_subsets_list_candidates (SwParseSubsets *self, const SwParseSubset *subset,
                                  const SwStep *step)
{
  SwParseInstance *instance = subset->instance;
  SwNfaClosures *closures = &instance->closures;
  guint32 n_kept = 0;

  self->candidates.length = 0;
  for (guint32 item = subset->first_item; item < subset->first_item + subset->n_items; item++)
    {
      guint32 count;
      guint32 first = sw_nfa_closures_get (closures, self->items.items[item].node, &count);

      for (guint32 i = first; i < first + count; i++)
        {
          const SwNfaPath *path = &closures->paths.items[i];
          const SwNfaNode *node = &instance->nfa->nodes.items[path->node];

          if (node->kind == SW_NFA_KEY && !sw_parse_instance_is_dead_end (instance, path)
              && sw_keys_count (&self->context->keys.sets.items[node->keys], step->key, step->key)
                     > 0
              && (step->conditions == SW_NONE
                  || sw_nfa_path_is_allowed (closures, path, step->conditions, step->outcome,
                                             step->ignored)))
            sw_vector_push (&self->candidates, (SwNfaCandidate){ item, i });
        }
    }
  sw_priority_resolver_apply (instance->resolver, self->candidates.items, self->candidates.length,
                              subset->offset);
  for (guint32 i = 0; i < self->candidates.length; i++)
    if (self->candidates.items[i].path != SW_NONE)
      self->candidates.items[n_kept++] = self->candidates.items[i];
  self->candidates.length = n_kept;
}

/* The subset that the candidates lead to. Fills nodes with the NFA's node for each of its items. */
static guint32
get_target (SwParseSubsets *self, const SwParseSubset *source, guint32 state, SwIndices *nodes)
{
  const SwNfa *nfa = source->instance->nfa;

  for (guint32 i = 0; i < self->candidates.length; i++)
    sw_vector_push (nodes,
                    source->instance->closures.paths.items[self->candidates.items[i].path].node);
  sw_indices_make_set (nodes);
  self->words.length = 0;
  push_pair (&self->words, state, source->instance->use.number);
  for (guint32 i = 0; i < nodes->length; i++)
    {
      const SwNfaNode *node = &nfa->nodes.items[nodes->items[i]];

      push_pair (&self->words, node->site, sw_nfa_skip_exits (nfa, node->next));
    }
  return get_subset (self, source->instance, &self->words, source->offset + 1);
}

static guint32
compute_transition (SwParseSubsets *self, guint32 number, const SwStep *step)
{
  SwParseSubset source = self->subsets.items[number];
  guint32 n_subsets = self->subsets.length;
  guint32 first_edge = self->edges.length;
  g_auto (SwIndices) nodes = { 0 };
  guint32 target;
  guint32 edge;

  if (number == SW_LOST_SUBSET)
    return SW_LOST_TRANSITION;
  edge =
      sw_find_edge_taken (self->machine, source.state, step->key, step->conditions, step->outcome);
  sw_parse_subsets_list_candidates (self, &source, step);
  if (edge == SW_NONE || self->candidates.length == 0)
    return SW_NONE;
  target = get_target (self, &source, self->machine->edges[edge].target, &nodes);
  for (guint32 i = 0; i < self->candidates.length; i++)
    {
      SwNfaCandidate candidate = self->candidates.items[i];
      guint32 node = source.instance->closures.paths.items[candidate.path].node;
      guint32 from = candidate.item - source.first_item;
      guint32 to = SW_BISECT (j, nodes.length, nodes.items[j] < node);
      guint32 item = self->subsets.items[target].first_item + to;
      guint32 move = sw_parse_subsets_get_move (self, &source, from, candidate.path);

      sw_vector_push (&self->edges, (SwParseEdge){ from, to, move, candidate.path });
      if (target < n_subsets)
        continue;
      sw_priority_resolver_follow (source.instance->resolver, candidate, item, source.offset);
      self->items.items[item].rounds = count_rounds (self, &source, from, candidate.path);
    }
  return sw_parse_subsets_add_transition (self, number, target, first_edge);
}

guint32
sw_parse_subsets_find_transition (SwParseSubsets *self, guint32 subset, const SwStep *step)
{
  guint64 byte = (guint64) step->key - (guint64) self->first_byte;
  const guint32 words[] = { subset,           (guint32) step->key, (guint64) step->key >> 32,
                            step->conditions, step->outcome,       step->ignored };
  guint32 number;

  if (byte <= G_MAXUINT8 && step->conditions == SW_NONE)
    {
      guint32 *by_byte = self->subsets.items[subset].by_byte;

      self->n_tables += by_byte == NULL;
      if (by_byte == NULL)
        by_byte = self->subsets.items[subset].by_byte = g_new0 (guint32, G_MAXUINT8 + 1);
      if (by_byte[byte] == 0)
        by_byte[byte] = compute_transition (self, subset, step) + 1;
      return by_byte[byte] - 1;
    }
  number = sw_interner_add (&self->wide_keys, words, G_N_ELEMENTS (words));
  if (number == self->wide_transitions.length)
    {
      guint32 transition = compute_transition (self, subset, step);

      sw_vector_push (&self->wide_transitions, transition);
    }
  return self->wide_transitions.items[number];
}

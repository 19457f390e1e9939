#include "engine/compile/ragel/walk.h"

#include "engine/compile/fsm/embed.h"
#include "engine/compile/fsm/epsilon.h"
#include "engine/compile/fsm/minimize.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/stepwise.h"
#include "engine/compile/ragel/memo.h"

void
sw_walk_rank_guard (SwWalk *walk, guint32 name)
{
  SwStore *store = &walk->store;

  store->era += store->priority_ranks.items[name] != SW_NONE;
  store->copies_differ |= store->era > 0;
  store->priority_ranks.items[name] = store->next_rank++;
}

guint32
sw_walk_take_guard (SwWalk *walk, const SwExpr *expr, guint index)
{
  SwIndices *ranks = &walk->store.priority_ranks;

  if (walk->guard_names == NULL)
    walk->guard_names = g_new0 (guint32, walk->spec->n_exprs);
  if (walk->guard_names[expr->index] == 0)
    {
      walk->guard_names[expr->index] = ranks->length + 1;
      for (guint i = sw_expr_count_children (expr); i > 0; i--)
        sw_vector_push (ranks, SW_NONE);
    }
  sw_walk_rank_guard (walk, walk->guard_names[expr->index] - 1 + index);
  return walk->guard_names[expr->index] - 1 + index;
}

guint32
sw_walk_take_origin (SwWalk *walk, const SwExpr *expr, SwSpan element)
{
  guint32 origin = walk->origins.length;

  if (walk->store.options->origins == SW_ORIGINS_NONE)
    return 0;
  sw_vector_push (&walk->origins, (SwOrigin){ element, expr->span, walk->rule, expr->index });
  walk->store.held_bytes += sizeof (SwOrigin);
  return sw_cargo_new (&walk->store, SW_FIELD_ORIGINS, &origin, 1);
}

void
sw_walk_count_operand (SwWalk *walk, SwGraph *graph, SwOperandSizes *sizes)
{
  g_auto (SwIndices) reached = { 0 };

  if (walk->store.options->observer == NULL)
    return;
  if (!graph->is_minimal || graph->n_reached == 0)
    {
      sw_graph_search (graph, &reached, NULL);
      graph->n_reached = reached.length;
    }
  sizes->largest = MAX (sizes->largest, graph->n_reached);
  sizes->all += graph->n_reached;
}

void
sw_walk_observe (SwWalk *walk, const SwExpr *expr, SwGraph *graph, SwOperandSizes sizes)
{
  const SwBuildOptions *options = walk->store.options;
  SwOperandSizes result = { 0 };

  if (options->observer == NULL || walk->store.has_failed || walk->n_observed++ < walk->n_told)
    return;
  sw_walk_count_operand (walk, graph, &result);
  options->observer (expr, sizes.largest, sizes.all, result.all, options->observer_data);
}

/* Passes over the names of what is not built, such as the operand of {0}. */
static guint32
enter_name (SwWalk *walk, gconstpointer maker)
{
  const SwName *all = walk->names.all.items;

  while (all[walk->next_name].maker != maker)
    walk->next_name = all[walk->next_name].end;
  return walk->next_name++;
}

static SwName *
get_name_as_taken (SwWalk *walk, guint32 number)
{
  return &walk->names.all.items[walk->names.all.items[number].taken_for];
}

static void
leave_name (SwWalk *walk, guint32 number, SwGraph *graph)
{
  const SwName *name = &walk->names.all.items[number];
  const SwName *taken = get_name_as_taken (walk, number);

  walk->next_name = name->end;
  if (name->kind != SW_NAME_JOIN && taken->kind != SW_NAME_JOIN
      && (taken->is_entry || taken->n_refs > 0))
    {
      sw_graph_add_entry (graph, name->taken_for, graph->start);
      graph->nodes.items[graph->start].is_stranded = FALSE;
    }
}

/* Drops the entries whose last reference is in the scope that ends, whose own begin at first_ref.
 */
static void
close_scope (SwWalk *walk, guint32 first_ref, SwGraph *graph)
{
  guint32 kept = 0;
  g_auto (SwInterner) dropped = { 0 };

  if (walk->refs.length == first_ref || walk->store.has_failed)
    return;
  while (walk->refs.length > first_ref)
    walk->names.all.items[walk->refs.items[--walk->refs.length]].n_closed++;
  sw_graph_drop_orphans (graph);
  for (guint32 i = 0; i < graph->entries.length; i++)
    {
      SwGraphEntry entry = graph->entries.items[i];
      guint32 n_dropped = sw_interner_count (&dropped);
      const SwName *name = &walk->names.all.items[entry.name];

      if (name->is_entry || name->n_closed < name->n_refs)
        graph->entries.items[kept++] = entry;
      else if (sw_interner_add (&dropped, (guint32[]){ entry.name, entry.state }, 2) < n_dropped)
        graph->nodes.items[entry.state].debt++;
    }
  graph->is_minimal &= kept == graph->entries.length;
  graph->entries.length = kept;
  sw_graph_strand_orphans (graph);
}

static SwGraph *
walk_definition (SwWalk *walk, const SwDefinition *definition, SwSpan use, guint32 name)
{
  guint32 outer_scope = walk->scope;
  guint32 outer_rule = walk->rule;
  guint32 first_ref = walk->refs.length;
  SwGraph *graph;

  if (walk->store.options->origins != SW_ORIGINS_NONE && definition->name != NULL)
    {
      walk->rule = walk->rules.length;
      sw_vector_push (&walk->rules,
                      (SwRule){ definition->name, outer_rule, definition->span, use });
      walk->store.held_bytes += sizeof (SwRule);
    }
  walk->scope = name;
  graph = sw_walk_expr (walk, definition->expr);
  walk->scope = outer_scope;
  walk->rule = outer_rule;
  if (walk->store.has_failed)
    return graph;
  sw_graph_transfer_errors (graph, definition->local_error_name + 1);
  if (definition->expr->kind != SW_EXPR_SCANNER)
    sw_graph_resolve_epsilons (graph, definition->expr->span);
  close_scope (walk, first_ref, graph);
  return graph;
}

SwGraph *
sw_walk_root (SwWalk *walk, const SwDefinition *definition)
{
  guint32 name = enter_name (walk, definition);
  SwGraph *graph = walk_definition (walk, definition, definition->name_span, name);

  leave_name (walk, name, graph);
  return graph;
}

static SwGraph *
walk_reference (SwWalk *walk, const SwExpr *expr)
{
  const SwDefinition *definition = expr->definition;
  const SwDefinitionFacts *facts = &walk->survey.definitions[definition->index];
  guint32 name = facts->has_names || facts->is_mentioned ? enter_name (walk, expr) : SW_NONE;
  SwGraph *graph = NULL;

  if (definition->is_builtin || definition->is_imported)
    graph = sw_walk_literal (walk, definition->expr, expr);
  else if (walk->memos[definition->index] != NULL)
    graph = sw_memo_recall (walk, expr);
  else if (facts->has_names || facts->n_uses == 1)
    graph = walk_definition (walk, definition, expr->span, name);
  else
    {
      SwMemo *memo = sw_memo_begin (walk);

      graph = walk_definition (walk, definition, expr->span, name);
      sw_memo_end (walk, memo, definition, graph);
    }
  if (name != SW_NONE)
    leave_name (walk, name, graph);
  return graph;
}

static SwGraph *
walk_join (SwWalk *walk, const SwExpr *expr)
{
  guint32 name = enter_name (walk, expr);
  const SwName *taken = get_name_as_taken (walk, name);
  guint32 first_ref = walk->refs.length;
  guint n = expr->list.n_operands;
  g_autofree SwGraph **graphs = g_new (SwGraph *, n);
  SwOperandSizes sizes = { 0 };

  for (guint i = 0; i < n; i++)
    {
      graphs[i] = sw_walk_expr (walk, expr->list.operands[i].expr);
      sw_walk_count_operand (walk, graphs[i], &sizes);
    }
  if (taken->start != SW_NONE)
    sw_vector_push (&walk->refs, taken->start);
  sw_graph_join (graphs[0], graphs + 1, n - 1, taken->start,
                 taken->kind == SW_NAME_JOIN && taken->n_refs > 0
                     ? walk->names.all.items[name].taken_for
                     : SW_NONE);
  close_scope (walk, first_ref, graphs[0]);
  leave_name (walk, name, graphs[0]);
  sw_walk_observe (walk, expr, graphs[0], sizes);
  return graphs[0];
}

static SwGraph *
walk_scanner (SwWalk *walk, const SwExpr *expr)
{
  SwScanner scanner = { .expr = expr, .name = walk->scope };
  guint n = expr->scanner.n_patterns;
  guint32 first_ref = walk->refs.length;
  g_autofree SwGraph **graphs = g_new (SwGraph *, n);
  SwOperandSizes sizes = { 0 };
  SwGraph *graph;

  enter_name (walk, expr);
  for (guint i = 0; i < n; i++)
    {
      graphs[i] = sw_walk_expr (walk, expr->scanner.patterns[i].expr);
      sw_walk_count_operand (walk, graphs[i], &sizes);
      sw_graph_mark_pattern (graphs[i], expr->scanner.patterns[i].number);
    }
  /* A scanner is never closed, so its entries stay. */
  walk->refs.length = first_ref;
  graph = sw_graph_scan (graphs, walk->spec, &scanner, walk->scanners.length);
  sw_vector_push (&walk->scanners, scanner);
  sw_walk_observe (walk, expr, graph, sizes);
  return graph;
}

static gboolean
is_action (const SwEmbedding *embedding)
{
  return embedding->kind != SW_EMBED_PRIORITY && embedding->kind != SW_EMBED_CONDITION;
}

/* Conditions go first, then actions of every kind, then priorities. */
static void
embed_all (SwWalk *walk, const SwExpr *expr, SwGraph *graph, guint32 entering_stamp)
{
  for (guint turn = 0; turn < 3; turn++)
    for (guint i = 0; i < expr->augmented.n_embeddings && !walk->store.has_failed; i++)
      {
        const SwEmbedding *embedding = &expr->augmented.embeddings[i];
        gboolean is_entering = embedding->place == SW_AT_START;
        guint32 stamp = 0;

        if (turn != (is_action (embedding) ? 1 : embedding->kind == SW_EMBED_PRIORITY ? 2 : 0))
          continue;
        if (is_action (embedding))
          stamp = is_entering ? entering_stamp++ : sw_store_take_stamps (&walk->store, 1);
        sw_graph_embed (graph, embedding, stamp);
        if (is_entering)
          sw_graph_settle (graph, TRUE);
      }
}

static SwGraph *
walk_augmented (SwWalk *walk, const SwExpr *expr)
{
  guint32 first_label = SW_NONE;
  guint32 n_entering = 0;

  for (guint i = 0; i < expr->augmented.n_labels; i++)
    first_label = enter_name (walk, &expr->augmented.labels[i]) - i;
  for (guint i = 0; i < expr->augmented.n_embeddings; i++)
    n_entering += is_action (&expr->augmented.embeddings[i])
                  && expr->augmented.embeddings[i].place == SW_AT_START;

  guint32 entering_stamp = sw_store_take_stamps (&walk->store, n_entering);
  SwGraph *graph = sw_walk_expr (walk, expr->augmented.operand);

  embed_all (walk, expr, graph, entering_stamp);
  for (guint i = 0; i < expr->augmented.n_epsilons; i++)
    {
      guint32 name = walk->names.epsilons.items[walk->next_epsilon++];

      sw_vector_push (&walk->refs, name);
      sw_graph_add_to_states (graph, SW_AT_PERCENT,
                              sw_cargo_new (&walk->store, SW_FIELD_EPSILONS, &name, 1));
      graph->features |= SW_HAS_EPSILONS;
    }
  for (guint i = 0; i < expr->augmented.n_labels; i++)
    leave_name (walk, first_label + i, graph);
  return graph;
}

static SwGraph *
walk_literal (SwWalk *walk, const SwExpr *expr)
{
  return sw_walk_literal (walk, expr, expr);
}

SwGraph *
sw_walk_expr (SwWalk *walk, const SwExpr *expr)
{
  static SwGraph *(*const walkers[]) (SwWalk *, const SwExpr *) = {
    [SW_EXPR_LITERAL] = walk_literal,
    [SW_EXPR_REFERENCE] = walk_reference,
    [SW_EXPR_JOIN] = walk_join,
    [SW_EXPR_ALTERNATION] = sw_walk_alternation,
    [SW_EXPR_SEQUENCE] = sw_walk_sequence,
    [SW_EXPR_AUGMENTED] = walk_augmented,
    [SW_EXPR_REPEAT] = sw_walk_repeat,
    [SW_EXPR_NEGATE] = sw_walk_negation,
    [SW_EXPR_NEGATE_KEY] = sw_walk_negation,
    [SW_EXPR_SCANNER] = walk_scanner,
  };
  SwSpan outer = walk->store.span;
  SwGraph *graph;

  if (walk->store.has_failed)
    return sw_graph_new (&walk->store, 0);
  walk->store.span = expr->span;
  graph = walkers[expr->kind](walk, expr);
  sw_graph_check (graph, 0);
  walk->store.span = outer;
  return graph;
}

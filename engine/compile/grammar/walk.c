#include "engine/compile/grammar/walk.h"

#include "engine/compile/fsm/trim.h"
#include "engine/compile/grammar/memo.h"
#include "engine/compile/operators/embed.h"
#include "engine/compile/operators/epsilon.h"
#include "engine/compile/operators/minimize.h"
#include "engine/compile/ragel-order/orphans.h"

guint32
sw_walk_take_implicit_priority (SwTreeWalk *walk, const SwExpr *expr, guint index)
{
  SwIndices *ranks = &walk->context.ranks.by_name;

  if (walk->implicit_names == NULL)
    walk->implicit_names = g_new0 (guint32, walk->spec->n_exprs);
  if (walk->implicit_names[expr->index] == 0)
    {
      walk->implicit_names[expr->index] = ranks->length + 1;
      for (guint i = sw_expr_count_children (expr); i > 0; i--)
        sw_vector_push (ranks, SW_NONE);
    }
  sw_context_rank_last (&walk->context, walk->implicit_names[expr->index] - 1 + index);
  return walk->implicit_names[expr->index] - 1 + index;
}

guint32
sw_walk_take_origin (SwTreeWalk *walk, const SwExpr *expr, SwSpan element)
{
  guint32 origin = walk->origins.length;

  if (walk->context.options->origins == SW_ORIGINS_NONE)
    return 0;
  sw_vector_push (&walk->origins, (SwOrigin){ element, expr->span, walk->rule, expr->index });
  walk->context.budget.held_bytes += sizeof (SwOrigin);
  return sw_attrs_new (&walk->context.table, SW_ATTR_ORIGINS, &origin, 1);
}

void
sw_walk_enter_rule (SwTreeWalk *walk, const SwDefinition *definition, const SwExpr *mention)
{
  if (walk->context.options->origins == SW_ORIGINS_NONE || definition->name == NULL)
    return;
  sw_vector_push (&walk->rules, (SwRule){ definition->name, walk->rule, definition->span,
                                          mention != NULL ? mention->span : definition->name_span,
                                          mention != NULL ? mention->index : SW_NONE });
  walk->rule = walk->rules.length - 1;
  walk->context.budget.held_bytes += sizeof (SwRule);
}

void
sw_walk_count_operand (SwTreeWalk *walk, SwFsm *fsm, SwOperandSizes *sizes)
{
  g_auto (SwIndices) reached = { 0 };

  if (walk->context.options->observer == NULL)
    return;
  if (!fsm->is_minimal || fsm->n_reached == 0)
    {
      sw_fsm_depth_first_search (fsm, &reached, NULL);
      fsm->n_reached = reached.length;
    }
  sizes->largest = MAX (sizes->largest, fsm->n_reached);
  sizes->all += fsm->n_reached;
}

void
sw_walk_observe (SwTreeWalk *walk, const SwExpr *expr, SwFsm *fsm, SwOperandSizes sizes)
{
  const SwBuildOptions *options = walk->context.options;
  SwOperandSizes result = { 0 };

  if (options->observer == NULL || walk->context.log.has_failed
      || walk->n_observed++ < walk->n_reported)
    return;
  sw_walk_count_operand (walk, fsm, &result);
  options->observer (expr, sizes.largest, sizes.all, result.all, options->observer_data);
}

/* Moves on to the name that the tree made for this, past those of what is not built, such as the
 * operand of {0}. */
static guint32
enter_name (SwTreeWalk *walk, gconstpointer maker)
{
  const SwNameNode *all = walk->names.all.items;

  while (all[walk->next_name].maker != maker)
    walk->next_name = all[walk->next_name].end;
  return walk->next_name++;
}

static SwNameNode *
get_name_as_taken (SwTreeWalk *walk, guint32 number)
{
  return &walk->names.all.items[walk->names.all.items[number].taken_for];
}

/* Gives the FSM's start state an entry for the name, if anything refers to that. */
static void
leave_name (SwTreeWalk *walk, guint32 number, SwFsm *fsm)
{
  const SwNameNode *name = &walk->names.all.items[number];
  const SwNameNode *taken = get_name_as_taken (walk, number);

  walk->next_name = name->end;
  if (name->kind != SW_NAME_JOIN && taken->kind != SW_NAME_JOIN
      && (taken->is_entry || taken->n_refs > 0))
    {
      sw_fsm_add_entry (fsm, name->taken_for, fsm->start);
      fsm->states.items[fsm->start].is_pinned = FALSE;
    }
}

/* Ends a scope whose references are walk->refs from first_ref on, and drops the entries that
 * nothing else refers to. If a name has one state twice, Ragel lowers its in-degree once too
 * often. */
static void
close_scope (SwTreeWalk *walk, guint32 first_ref, SwFsm *fsm)
{
  guint32 kept = 0;
  g_auto (SwInterner) dropped = { 0 };

  if (walk->refs.length == first_ref || walk->context.log.has_failed)
    return;
  while (walk->refs.length > first_ref)
    walk->names.all.items[walk->refs.items[--walk->refs.length]].n_closed++;
  sw_fsm_drop_orphans (fsm);
  for (guint32 i = 0; i < fsm->entries.length; i++)
    {
      SwFsmEntry entry = fsm->entries.items[i];
      guint32 n_dropped = sw_interner_count (&dropped);
      const SwNameNode *name = &walk->names.all.items[entry.name];

      if (name->is_entry || name->n_closed < name->n_refs)
        fsm->entries.items[kept++] = entry;
      else if (sw_interner_add (&dropped, (guint32[]){ entry.name, entry.state }, 2) < n_dropped)
        fsm->states.items[entry.state].n_uncounted++;
    }
  fsm->is_minimal &= kept == fsm->entries.length;
  fsm->entries.length = kept;
  sw_fsm_pin_orphans (fsm);
}

/* The mention is NULL for a root. */
static SwFsm *
walk_definition (SwTreeWalk *walk, const SwDefinition *definition, const SwExpr *mention,
                 guint32 name)
{
  guint32 outer_scope = walk->scope;
  guint32 outer_rule = walk->rule;
  guint32 first_ref = walk->refs.length;
  SwFsm *fsm;

  sw_walk_enter_rule (walk, definition, mention);
  walk->scope = name;
  fsm = sw_walk_expr (walk, definition->expr);
  walk->scope = outer_scope;
  walk->rule = outer_rule;
  if (walk->context.log.has_failed)
    return fsm;
  sw_fsm_transfer_errors (fsm, definition->local_error_name + 1);
  if (definition->expr->kind != SW_EXPR_SCANNER)
    sw_fsm_resolve_epsilons (fsm, definition->expr->span);
  close_scope (walk, first_ref, fsm);
  return fsm;
}

SwFsm *
sw_walk_root (SwTreeWalk *walk, const SwDefinition *definition)
{
  guint32 name = enter_name (walk, definition);
  SwFsm *fsm = walk_definition (walk, definition, NULL, name);

  leave_name (walk, name, fsm);
  return fsm;
}

static SwFsm *
walk_reference (SwTreeWalk *walk, const SwExpr *expr)
{
  const SwDefinition *definition = expr->definition;
  const SwDefinitionUsage *usage = &walk->usage.definitions[definition->index];
  guint32 name = usage->has_names || usage->is_mentioned ? enter_name (walk, expr) : SW_NONE;
  SwFsm *fsm;

  if (definition->is_builtin || definition->is_imported)
    fsm = sw_walk_literal (walk, definition->expr, expr);
  else if (walk->memos[definition->index] != NULL)
    fsm = sw_memo_recall (walk, expr);
  else if (usage->has_names || usage->n_uses == 1)
    fsm = walk_definition (walk, definition, expr, name);
  else
    {
      SwDefinitionMemo *memo = sw_memo_begin (walk);

      fsm = walk_definition (walk, definition, expr, name);
      sw_memo_end (walk, memo, definition, fsm);
    }
  if (name != SW_NONE)
    leave_name (walk, name, fsm);
  return fsm;
}

static SwFsm *
walk_join (SwTreeWalk *walk, const SwExpr *expr)
{
  guint32 name = enter_name (walk, expr);
  const SwNameNode *taken = get_name_as_taken (walk, name);
  guint32 first_ref = walk->refs.length;
  guint n = expr->list.n_operands;
  g_autofree SwFsm **fsms = g_new (SwFsm *, n);
  SwOperandSizes sizes = { 0 };

  for (guint i = 0; i < n; i++)
    {
      fsms[i] = sw_walk_expr (walk, expr->list.operands[i].expr);
      sw_walk_count_operand (walk, fsms[i], &sizes);
    }
  if (taken->start != SW_NONE)
    sw_vector_push (&walk->refs, taken->start);
  sw_fsm_join (fsms[0], fsms + 1, n - 1, taken->start,
               taken->kind == SW_NAME_JOIN && taken->n_refs > 0
                   ? walk->names.all.items[name].taken_for
                   : SW_NONE);
  close_scope (walk, first_ref, fsms[0]);
  leave_name (walk, name, fsms[0]);
  sw_walk_observe (walk, expr, fsms[0], sizes);
  return fsms[0];
}

static SwFsm *
walk_start_condition (SwTreeWalk *walk, const SwExpr *expr)
{
  SwBuiltScanner scanner = { expr, walk->scope, .line_name = SW_NONE };
  SwFsm *fsm = sw_walk_start_condition (walk, &scanner, enter_name (walk, expr));

  sw_vector_push (&walk->scanners, scanner);
  return fsm;
}

static SwFsm *
walk_scanner (SwTreeWalk *walk, const SwExpr *expr)
{
  SwBuiltScanner scanner = { expr, walk->scope, .line_name = SW_NONE };
  guint n = expr->scanner.n_patterns;
  guint32 first_ref = walk->refs.length;
  g_autofree SwFsm **fsms = g_new (SwFsm *, n);
  SwOperandSizes sizes = { 0 };
  SwFsm *fsm;

  enter_name (walk, expr);
  for (guint i = 0; i < n; i++)
    {
      fsms[i] = sw_walk_expr (walk, expr->scanner.patterns[i].expr);
      sw_walk_count_operand (walk, fsms[i], &sizes);
      sw_fsm_mark_pattern (fsms[i], expr->scanner.patterns[i].number);
    }
  /* A scanner is never closed, so its entries stay. */
  walk->refs.length = first_ref;
  fsm = sw_fsm_scan (fsms, walk->spec, &scanner, walk->scanners.length);
  sw_vector_push (&walk->scanners, scanner);
  sw_walk_observe (walk, expr, fsm, sizes);
  return fsm;
}

static gboolean
is_action (const SwEmbedding *embedding)
{
  return embedding->kind != SW_EMBED_PRIORITY && embedding->kind != SW_EMBED_CONDITION;
}

/* Conditions go first, then actions of every kind, then priorities. */
static void
embed_all (SwTreeWalk *walk, const SwExpr *expr, SwFsm *fsm, guint32 entering_ordinal)
{
  for (guint pass = 0; pass < 3; pass++)
    for (guint i = 0; i < expr->augmented.n_embeddings && !walk->context.log.has_failed; i++)
      {
        const SwEmbedding *embedding = &expr->augmented.embeddings[i];
        gboolean is_entering = embedding->place == SW_AT_START;
        guint32 ordinal = 0;

        if (pass != (is_action (embedding) ? 1 : embedding->kind == SW_EMBED_PRIORITY ? 2 : 0))
          continue;
        if (is_action (embedding) && embedding->action == walk->spec->cut_off)
          ordinal = SW_UNORDERED;
        else if (is_action (embedding))
          ordinal = is_entering ? entering_ordinal++ : sw_context_take_ordinals (&walk->context, 1);
        sw_fsm_embed (fsm, embedding, ordinal);
        if (is_entering)
          sw_fsm_after_operator (fsm, TRUE);
      }
}

static SwFsm *
walk_augmented (SwTreeWalk *walk, const SwExpr *expr)
{
  guint32 first_label = SW_NONE;
  guint32 n_entering = 0;

  for (guint i = 0; i < expr->augmented.n_labels; i++)
    first_label = enter_name (walk, &expr->augmented.labels[i]) - i;
  for (guint i = 0; i < expr->augmented.n_embeddings; i++)
    n_entering += is_action (&expr->augmented.embeddings[i])
                  && expr->augmented.embeddings[i].place == SW_AT_START;

  guint32 entering_ordinal = sw_context_take_ordinals (&walk->context, n_entering);
  SwFsm *fsm = sw_walk_expr (walk, expr->augmented.operand);

  embed_all (walk, expr, fsm, entering_ordinal);
  for (guint i = 0; i < expr->augmented.n_epsilons; i++)
    {
      guint32 name = walk->names.epsilons.items[walk->next_epsilon++];

      sw_vector_push (&walk->refs, name);
      sw_fsm_add_to_states (fsm, SW_AT_LEAVING,
                            sw_attrs_new (&walk->context.table, SW_ATTR_EPSILONS, &name, 1));
      fsm->features |= SW_HAS_EPSILONS;
    }
  for (guint i = 0; i < expr->augmented.n_labels; i++)
    leave_name (walk, first_label + i, fsm);
  return fsm;
}

static SwFsm *
walk_literal (SwTreeWalk *walk, const SwExpr *expr)
{
  return sw_walk_literal (walk, expr, expr);
}

SwFsm *
sw_walk_expr (SwTreeWalk *walk, const SwExpr *expr)
{
  static SwFsm *(*const walkers[]) (SwTreeWalk *, const SwExpr *) = {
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
  SwSpan outer = walk->context.log.span;
  SwFsm *fsm;

  if (walk->context.log.has_failed)
    return sw_fsm_new (&walk->context, 0);
  walk->context.log.span = expr->span;
  fsm = walk->spec->is_regex ? sw_walk_regex (walk, expr)
        : expr->kind == SW_EXPR_SCANNER && walk->spec->lexer != NULL
            ? walk_start_condition (walk, expr)
            : walkers[expr->kind](walk, expr);
  sw_fsm_check (fsm, 0);
  walk->context.log.span = outer;
  return fsm;
}

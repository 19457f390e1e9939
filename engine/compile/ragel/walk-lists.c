/* Literals, and the operators that combine machines side by side or one after another. */
#include "engine/compile/fsm/embed.h"
#include "engine/compile/fsm/minimize.h"
#include "engine/compile/fsm/operators.h"
#include "engine/compile/ragel-order/quirk.h"
#include "engine/compile/ragel-order/stepwise.h"
#include "engine/compile/ragel/walk.h"

SwGraph *
sw_walk_literal (SwWalk *walk, const SwExpr *literal, const SwExpr *place)
{
  SwStore *store = &walk->store;
  SwGraph *graph = sw_graph_new (store, SW_NODE_FINAL);
  gboolean is_chain = TRUE;

  if (literal->literal.problem != NULL)
    sw_store_report (store, SW_SEVERITY_ERROR, SW_CAUSE_OTHER, literal->span, "%s",
                     literal->literal.problem);
  if (literal->literal.n_sets >= store->max_states)
    sw_store_pass_limit (store, SW_LIMIT_STATES);
  for (guint i = 0; i < literal->literal.n_sets && !store->has_failed; i++)
    {
      const SwKeySet *set = &literal->literal.sets[i];
      guint32 cargo = sw_walk_take_origin (walk, place, place == literal ? set->span : place->span);
      gboolean is_cut = store->is_stepwise && set->pieces != NULL;
      const SwRange *ranges = is_cut ? set->pieces : set->ranges;
      guint n_ranges = is_cut ? set->n_pieces : set->n_ranges;

      is_chain &= !set->is_starred;
      if (is_chain)
        {
          sw_graph_append_keys (graph, ranges, n_ranges, cargo);
          if (set->pieces != NULL && !literal->literal.is_regex)
            sw_graph_renew_start (graph);
          continue;
        }

      SwGraph *item = sw_graph_new_keys (store, ranges, n_ranges, cargo);

      if (set->is_starred)
        sw_graph_star (item);
      sw_graph_concatenate (graph, item);
    }
  return graph;
}

static void
drop_origins (SwField field, SwList list, SwIndices *result, G_GNUC_UNUSED gconstpointer data)
{
  if (field != SW_FIELD_ORIGINS)
    sw_indices_append (result, list.items, list.length);
}

/* No input is ever inside what is taken away, so that has no origins. */
static void
subtract (SwGraph *graph, SwGraph *other, gboolean is_strong)
{
  SwStore *store = graph->store;

  if (store->options->origins != SW_ORIGINS_NONE)
    sw_graph_rewrite (other, drop_origins, NULL);
  if (is_strong)
    {
      SwGraph *around = sw_graph_new_any (store, 0, TRUE);

      sw_graph_concatenate (around, other);
      sw_graph_concatenate (around, sw_graph_new_any (store, 0, TRUE));
      other = around;
    }
  sw_graph_subtract (graph, other);
}

SwGraph *
sw_walk_negation (SwWalk *walk, const SwExpr *expr)
{
  SwGraph *operand = sw_walk_expr (walk, expr->operand);
  SwGraph *graph = sw_graph_new_any (&walk->store, sw_walk_take_origin (walk, expr, expr->span),
                                     expr->kind == SW_EXPR_NEGATE);

  subtract (graph, operand, FALSE);
  sw_graph_settle (graph, TRUE);
  return graph;
}

/* Applies an operator to the union of its operands. */
static void
apply (SwGraph *graph, SwOperator op, SwGraphs *operands)
{
  SwGraph *first = operands->items[0];

  if (op == SW_OP_UNION)
    sw_graph_unite (graph, operands->items, operands->length);
  else
    sw_graph_unite (first, operands->items + 1, operands->length - 1);
  if (op == SW_OP_INTERSECT)
    sw_graph_intersect (graph, first);
  else if (op != SW_OP_UNION)
    subtract (graph, first, op == SW_OP_STRONG_SUBTRACT);
  operands->length = 0;
}

/* A quick build makes a run of unions at once, and so a run of subtractions of bare machines.
 * Conditions cannot wait, since the order in which their sets arise decides the numbering. */
SwGraph *
sw_walk_alternation (SwWalk *walk, const SwExpr *expr)
{
  SwGraph *graph = sw_walk_expr (walk, expr->list.operands[0].expr);
  guint n = expr->list.n_operands;
  SwOperandSizes sizes = { 0 };
  SwGraphs waiting = { 0 };

  sw_walk_count_operand (walk, graph, &sizes);
  for (guint i = 1; i < n && !walk->store.has_failed; i++)
    {
      const SwOperand *operand = &expr->list.operands[i];
      guint32 stamp = walk->store.next_stamp;
      SwGraph *other = sw_walk_expr (walk, operand->expr);
      gboolean can_wait = sw_store_takes_at_once (&walk->store, n)
                          && !((graph->features | other->features) & SW_HAS_CONDITIONS)
                          && (operand->op == SW_OP_UNION
                              || (operand->op == SW_OP_SUBTRACT && walk->store.next_stamp == stamp
                                  && other->features == 0 && other->entries.length == 0));

      sw_walk_count_operand (walk, other, &sizes);
      if (!can_wait && operand->op == SW_OP_SUBTRACT && waiting.length > 0)
        apply (graph, operand->op, &waiting);
      sw_vector_push (&waiting, other);
      if (can_wait && i + 1 < n && operand[1].op == operand->op && !walk->store.has_failed)
        continue;
      apply (graph, operand->op, &waiting);
      sw_graph_settle (graph, i + 1 == n);
    }
  g_free ((gpointer) waiting.items);
  sw_walk_observe (walk, expr, graph, sizes);
  return graph;
}

static void
guard (SwGraph *left, SwGraph *right, SwOperator op, guint32 name)
{
  sw_graph_embed_priority (left, SW_AT_ALL, name, op == SW_OP_LEFT_GUARD);
  sw_graph_embed_priority (right, op == SW_OP_FINISH_GUARD ? SW_AT_AT : SW_AT_START, name,
                           op != SW_OP_LEFT_GUARD);
  if (op == SW_OP_FINISH_GUARD && sw_graph_is_final (right, right->start))
    {
      guint32 words[] = { sw_store_take_stamps (right->store, 1), name, 1 };

      sw_graph_add_to_states (
          right, SW_AT_START,
          sw_cargo_new (right->store, SW_FIELD_LEAVING_PRIORITIES, words, G_N_ELEMENTS (words)));
    }
}

static void
concatenate (SwGraph *graph, SwGraph *other, G_GNUC_UNUSED gconstpointer data)
{
  sw_graph_concatenate (graph, other);
}

SwGraph *
sw_walk_sequence (SwWalk *walk, const SwExpr *expr)
{
  SwGraph *graph = sw_walk_expr (walk, expr->list.operands[0].expr);
  guint n = expr->list.n_operands;
  SwOperandSizes sizes = { 0 };

  sw_walk_count_operand (walk, graph, &sizes);
  for (guint i = 1; i < n && !walk->store.has_failed; i++)
    {
      const SwOperand *operand = &expr->list.operands[i];
      SwGraph *other = sw_walk_expr (walk, operand->expr);

      sw_walk_count_operand (walk, other, &sizes);
      if (operand->op != SW_OP_CONCAT)
        guard (graph, other, operand->op, sw_walk_take_guard (walk, expr, i));
      sw_operate_and_warn_of_chance (graph, other, concatenate, NULL);
      sw_graph_settle (graph, i + 1 == n);
    }
  sw_walk_observe (walk, expr, graph, sizes);
  return graph;
}

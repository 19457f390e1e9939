/* Repetitions, each made of simpler ones in Ragel's way. */
#include "engine/compile/fsm/embed.h"
#include "engine/compile/fsm/minimize.h"
#include "engine/compile/fsm/operators.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/quirk.h"
#include "engine/compile/ragel-order/stepwise.h"
#include "engine/compile/ragel/walk.h"

#include <glib/gi18n-lib.h>

/* The most is SW_NONE if there is none. */
typedef struct
{
  guint32 least;
  guint32 most;
} Counts;

static Counts
get_counts (const SwExpr *expr)
{
  switch (expr->repeat.repeat)
    {
    case SW_REPEAT_PLUS:
      return (Counts){ 1, SW_NONE };
    case SW_REPEAT_EXACTLY:
      return (Counts){ expr->repeat.min, expr->repeat.min };
    case SW_REPEAT_AT_LEAST:
      return (Counts){ expr->repeat.min, SW_NONE };
    case SW_REPEAT_AT_MOST:
    case SW_REPEAT_BETWEEN:
      return (Counts){ expr->repeat.min, expr->repeat.max };
    default:
      return (Counts){ 0, expr->repeat.repeat == SW_REPEAT_OPTIONAL ? 1 : SW_NONE };
    }
}

static void
repeat_optionally (SwGraph *graph, guint32 most)
{
  if (most == SW_NONE)
    sw_graph_star (graph);
  else
    sw_graph_repeat_up_to (graph, most);
  sw_graph_settle (graph, TRUE);
}

static void
repeat_counted (SwGraph *graph, Counts counts, gboolean is_plus)
{
  SwGraph *rest = counts.most > counts.least ? sw_graph_copy_in_turn (graph) : NULL;

  if (!is_plus)
    {
      sw_graph_repeat (graph, counts.least);
      sw_graph_settle (graph, TRUE);
    }
  if (rest == NULL)
    return;
  repeat_optionally (rest, counts.most == SW_NONE ? SW_NONE : counts.most - counts.least);
  sw_graph_concatenate (graph, rest);
  sw_graph_settle (graph, TRUE);
}

/* Ragel changes the finality of the start state in place for * and {,n}. That is right only if
 * nothing leads back to the start. */
static void
repeat (SwGraph *graph, G_GNUC_UNUSED SwGraph *operand, gconstpointer data)
{
  const SwExpr *expr = data;
  Counts counts = get_counts (expr);
  SwRepeat kind = expr->repeat.repeat;

  if (kind == SW_REPEAT_STAR && sw_graph_is_final (graph, graph->start))
    sw_graph_unset_final (graph, graph->start);
  sw_graph_restamp_start (graph);
  if (counts.least == 0)
    repeat_optionally (graph, counts.most);
  else
    repeat_counted (graph, counts, kind == SW_REPEAT_PLUS);
}

static void
repeat_and_compare (SwGraph *graph, const SwExpr *expr, Counts counts)
{
  SwStore *store = graph->store;
  gboolean is_at_risk = sw_graph_is_final (graph, graph->start)
                            ? expr->repeat.repeat == SW_REPEAT_STAR
                            : counts.most != SW_NONE && counts.most > counts.least;
  g_autoptr (SwGraph) meant =
      is_at_risk && sw_graph_is_start_entered (graph) ? sw_graph_copy (graph) : NULL;

  sw_operate_and_warn_of_chance (graph, NULL, repeat, expr);
  if (meant == NULL || store->has_failed)
    return;

  guint32 n_sets = store->condition_sets.length;

  sw_graph_isolate_start (meant);
  repeat (meant, NULL, expr);
  sw_warn_if_different (graph, meant, expr->span,
                        expr->repeat.repeat == SW_REPEAT_STAR
                            ? _ ("repeat a part that cannot be empty")
                            : _ ("write the optional copies with “?”"));
  store->condition_sets.length = n_sets;
}

static void
warn (SwStore *store, const char *message)
{
  sw_store_report (store, SW_SEVERITY_WARNING, SW_CAUSE_OTHER, store->span, "%s", message);
}

SwGraph *
sw_walk_repeat (SwWalk *walk, const SwExpr *expr)
{
  SwStore *store = &walk->store;
  Counts counts = get_counts (expr);
  SwOperandSizes sizes = { 0 };
  SwGraph *graph;

  if (counts.most < counts.least)
    sw_store_report (store, SW_SEVERITY_ERROR, SW_CAUSE_OTHER, expr->span, "%s",
                     _ ("the first count of this repetition is above the second"));
  else if (sw_expr_is_zero_count (expr))
    warn (store, _ ("a count of zero leaves only the empty string"));
  if (counts.most < counts.least || sw_expr_is_zero_count (expr))
    return sw_graph_new (store, SW_NODE_FINAL);

  graph = sw_walk_expr (walk, expr->repeat.operand);
  if (store->has_failed)
    return graph;
  sw_walk_count_operand (walk, graph, &sizes);
  if (expr->repeat.repeat == SW_REPEAT_OPTIONAL)
    {
      sw_graph_unite (graph, (SwGraph *[]){ sw_graph_new (store, SW_NODE_FINAL) }, 1);
      sw_graph_settle (graph, TRUE);
      return graph;
    }
  if (sw_graph_is_final (graph, graph->start))
    warn (store, _ ("this repeats a machine that accepts the empty string"));
  if (expr->repeat.repeat == SW_REPEAT_LONGEST_STAR)
    {
      guint32 name = sw_walk_take_guard (walk, expr, 0);

      sw_graph_embed_priority (graph, SW_AT_ALL, name, 1);
      sw_graph_embed_priority (graph, SW_AT_PERCENT, name, 0);
    }
  if (!graph->is_minimal)
    sw_graph_drop_orphans (graph);
  repeat_and_compare (graph, expr, counts);
  sizes.all *= counts.most != SW_NONE ? counts.most : MAX (counts.least, 1);
  sw_walk_observe (walk, expr, graph, sizes);
  return graph;
}

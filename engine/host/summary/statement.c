/* What one simple statement does, found by evaluating it on symbols. */
#include "engine/host/summary/summariser.h"

#define MAX_CAPTURES 4

SwPlace
sw_find_place (const SwSummariser *self, const SwValue *value)
{
  static const SwBase bases[SW_N_VARIABLES + 1] = {
    [SW_VARIABLE_P] = SW_BASE_P,
    [SW_VARIABLE_PE] = SW_BASE_PE,
    [SW_VARIABLE_TS] = SW_BASE_TS,
    [SW_VARIABLE_TE] = SW_BASE_TE,
  };
  guint32 mark = sw_runtime_find_mark (self->runtime, value->plus);

  if ((value->kind != SW_VALUE_INTEGER && value->kind != SW_VALUE_POINTER) || value->plus == NULL
      || ABS (value->number) > G_MAXINT32)
    return (SwPlace){ 0 };
  if (mark != SW_NONE)
    return (SwPlace){ SW_BASE_MARK, mark, value->number };
  return bases[value->plus->variable] != SW_BASE_UNKNOWN
             ? (SwPlace){ bases[value->plus->variable], 0, value->number }
             : (SwPlace){ 0 };
}

static gboolean
have_same_base (SwPlace a, SwPlace b)
{
  return a.base == b.base && a.mark == b.mark;
}

/* A scanner's whole token is shown anyway. */
static void
add_capture (const SwSummariser *self, GArray *shown, const SwCapture *capture, SwSpan span)
{
  SwEffect effect = sw_effect_at (SW_EFFECT_CAPTURE, span);
  SwPlace from = effect.place = sw_find_place (self, &capture->from);
  SwPlace to = effect.end = sw_find_place (self, &capture->to);

  if (from.base <= SW_BASE_PE || to.base == SW_BASE_UNKNOWN || to.base == SW_BASE_PE
      || have_same_base (from, to)
      || (from.base == SW_BASE_TS && to.base == SW_BASE_TE && from.offset == 0 && to.offset == 0)
      || shown->len == MAX_CAPTURES)
    return;
  for (guint i = 0; i < shown->len; i++)
    if (have_same_base (g_array_index (shown, SwEffect, i).place, from)
        && have_same_base (g_array_index (shown, SwEffect, i).end, to))
      return;
  g_array_append_val (shown, effect);
}

static SwValue
find_value (const SwVariables *variables, const SwHostCell *cell)
{
  const SwValue *value = cell != NULL ? sw_variables_find (variables, cell) : NULL;

  return value != NULL ? *value : sw_value_unknown (NULL);
}

/* A place that is written is no good to an effect that comes after the write. */
static void
add_write (const SwSummariser *self, SwSummary *summary, const SwVariables *after, SwHostCell *cell,
           SwSpan span)
{
  guint32 mark = sw_runtime_find_mark (self->runtime, cell);
  SwEffect effect = sw_effect_at (mark != SW_NONE                    ? SW_EFFECT_SET_MARK
                                  : cell->variable == SW_VARIABLE_TS ? SW_EFFECT_SET_TS
                                                                     : SW_EFFECT_SET_TE,
                                  span);
  SwValue value = find_value (after, cell);

  if (mark == SW_NONE && cell->variable != SW_VARIABLE_TS && cell->variable != SW_VARIABLE_TE)
    return;
  effect.mark = mark;
  effect.is_guess = summary->evaluation.unread != NULL && mark == SW_NONE
                    && !(summary->evaluation.surely_written & 1U << cell->variable);
  if (value.minus == (mark != SW_NONE ? self->runtime->marks.items[mark].value.minus : NULL))
    effect.place = sw_find_place (self, &value);
  for (guint i = 0; i < summary->shown->len; i++)
    {
      const SwEffect *earlier = &g_array_index (summary->shown, SwEffect, i);

      if (earlier->kind == effect.kind && earlier->mark == mark)
        return;
      if (earlier->kind == SW_EFFECT_SET_MARK
              ? effect.place.base == SW_BASE_MARK && effect.place.mark == earlier->mark
              : earlier->kind != SW_EFFECT_CAPTURE
                    && effect.place.base
                           == (earlier->kind == SW_EFFECT_SET_TS ? SW_BASE_TS : SW_BASE_TE))
        effect.place = (SwPlace){ 0 };
    }
  g_array_append_val (summary->shown, effect);
}

static gboolean
may_be_ahead (const SwValue *place)
{
  if (place->plus == NULL)
    return TRUE;
  return place->number > 0 || place->plus->variable == SW_VARIABLE_PE
         || place->plus->variable == SW_VARIABLE_TE;
}

const SwSummary *
sw_summarise (SwSummariser *self, const SwHostNode *node)
{
  SwSummary *summary = g_hash_table_lookup (self->summaries, node);
  g_autoptr (GArray) writes = NULL;
  g_autoptr (GArray) captures = NULL;
  g_autoptr (SwVariables) after = NULL;

  if (summary != NULL)
    return summary;
  summary = g_new0 (SwSummary, 1);
  writes = g_array_new (FALSE, FALSE, sizeof (SwBinding));
  captures = g_array_new (FALSE, FALSE, sizeof (SwCapture));
  summary->writes = g_ptr_array_new ();
  summary->reads = g_hash_table_new (NULL, NULL);
  summary->shown = g_array_new (FALSE, FALSE, sizeof (SwEffect));
  summary->evaluation = *sw_evaluator_run_symbolic (
      self->evaluator, node, &after, &(SwAccessLog){ writes, captures, .reads = summary->reads });
  summary->p = find_value (after, self->runtime->machine[SW_VARIABLE_P]);
  summary->cs = find_value (after, self->runtime->machine[SW_VARIABLE_CS]);
  summary->top = find_value (after, self->runtime->machine[SW_VARIABLE_TOP]);
  for (guint i = 0; i < captures->len; i++)
    add_capture (self, summary->shown, &g_array_index (captures, SwCapture, i), node->span);
  for (guint i = 0; i < writes->len; i++)
    {
      SwHostCell *cell = g_array_index (writes, SwBinding, i).cell;

      const SwValue *value = &g_array_index (writes, SwBinding, i).value;

      if (cell->variable == SW_N_VARIABLES
          && (cell->root->kind != SW_CELL_FRAME
              || cell->root->declaration == self->program->exec.function))
        g_ptr_array_add (summary->writes, cell);
      summary->writes_ahead |= cell == self->runtime->input && may_be_ahead (value);
      add_write (self, summary, after, cell, node->span);
    }
  g_hash_table_insert (self->summaries, (gpointer) node, summary);
  return summary;
}

void
sw_summary_free (gpointer summary)
{
  g_array_unref (((SwSummary *) summary)->shown);
  g_ptr_array_unref (((SwSummary *) summary)->writes);
  g_hash_table_unref (((SwSummary *) summary)->reads);
  g_free (summary);
}

gboolean
sw_is_simple (const SwHostNode *node)
{
  return (node->kind < SW_CODE_BLOCK || node->kind >= SW_CODE_RETURN) && node->kind != SW_CODE_TRY
         && node->kind != SW_CODE_LABEL && !(node->kind == SW_CODE_GOTO && node->target != NULL);
}

static gboolean
is_control (const SwHostNode *node, G_GNUC_UNUSED gpointer unused)
{
  return sw_host_node_is_control (node);
}

gboolean
sw_steers (SwSummariser *self, const SwHostNode *node)
{
  if (node == NULL)
    return FALSE;

  const SwHostNode *lists[] = { node->a, node->b, node->c };

  if (sw_is_simple (node) || sw_is_leaving (node))
    {
      const SwEvaluation *evaluation = &sw_summarise (self, node)->evaluation;

      return (evaluation->written & (1 << SW_VARIABLE_P | 1 << SW_VARIABLE_CS))
             || (evaluation->exit != SW_EXIT_NONE && evaluation->exit != SW_EXIT_ABORT)
             || sw_host_node_find (node, is_control, NULL) != NULL;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const SwHostNode *child = lists[i]; child != NULL; child = child->next)
      if (sw_steers (self, child))
        return TRUE;
  return FALSE;
}

gboolean
sw_is_leaving (const SwHostNode *node)
{
  if ((node->kind != SW_CODE_BREAK && node->kind != SW_CODE_CONTINUE) || node->name == NULL)
    return FALSE;
  for (const SwHostNode *outer = node->parent; outer != NULL; outer = outer->parent)
    if (outer->name == node->name)
      return FALSE;
  return TRUE;
}

/* Logs what a symbolic evaluation reads and writes, even where it cannot name the cell. */
#include "engine/host/eval/evaluator-private.h"

void
sw_eval_log_read (SwEvaluator *self, SwHostCell *cell)
{
  if (self->log.reads != NULL)
    g_hash_table_add (self->log.reads, cell);
}

void
sw_eval_log_write (SwEvaluator *self, SwHostCell *cell, SwValue value)
{
  if (self->log.writes != NULL)
    g_array_append_vals (self->log.writes, &(SwBinding){ cell, value }, 1);
}

static gboolean
may_hold_known_place (const SwRuntime *runtime, SwHostCell *cell)
{
  const SwValue *start = runtime->start != NULL ? sw_variables_find (runtime->start, cell) : NULL;

  if (!sw_host_cell_is_ordinary (cell))
    return FALSE;
  return cell->kind == SW_CELL_ITEM || cell->root->kind == SW_CELL_OBJECT
         || g_hash_table_contains (runtime->written, cell)
         || (start != NULL && sw_value_refers (start))
         || (cell->root == cell && cell->declaration != NULL
             && cell->declaration->code.first != NULL);
}

static gboolean
may_lead_to_known_place (const SwEvaluator *self, const SwValue *value)
{
  SwHostCell *whole = value->kind == SW_VALUE_POINTER ? sw_host_cell_get_whole (value->cell) : NULL;

  if (whole != NULL)
    return whole->kind == SW_CELL_TARGET && may_hold_known_place (self->runtime, whole->parent);
  if (value->kind != SW_VALUE_UNKNOWN)
    return FALSE;
  if (!(value->flags & SW_VALUE_IS_COPY))
    return value->cell == NULL || value->cell->kind != SW_CELL_CALL;
  return may_hold_known_place (self->runtime, value->cell);
}

void
sw_eval_log_read_through (SwEvaluator *self, const SwValue *value)
{
  if (self->log.reads != NULL && may_lead_to_known_place (self, value))
    sw_eval_log_read (self, self->runtime->lost);
}

void
sw_eval_log_write_through (SwEvaluator *self, const SwValue *value)
{
  if (self->log.writes != NULL && may_lead_to_known_place (self, value))
    sw_eval_log_write (self, self->runtime->lost, sw_value_unknown (NULL));
}

void
sw_eval_log_writes (SwEvaluator *self, SwHostCellTest test)
{
  const SwVariables *start = self->runtime->start;
  GHashTableIter iter;
  gpointer cell;

  if (self->log.writes == NULL || start == NULL)
    return;
  for (guint32 i = 0; i < start->length; i++)
    if (test (self, start->bindings[i].cell)
        && !g_hash_table_contains (self->runtime->written, start->bindings[i].cell))
      sw_eval_log_write (self, start->bindings[i].cell, sw_value_unknown (NULL));
  for (g_hash_table_iter_init (&iter, self->runtime->written);
       g_hash_table_iter_next (&iter, &cell, NULL);)
    if (test (self, cell) && sw_runtime_find_mark (self->runtime, cell) == SW_NONE)
      sw_eval_log_write (self, cell, sw_value_unknown (NULL));
}

void
sw_eval_log_writes_once (SwEvaluator *self, SwHostCellTest test)
{
  for (guint i = 0; i < self->n_logged_tests; i++)
    if (self->logged_tests[i] == test)
      return;
  /* The data flow, which alone asks what is assigned, goes by the order of the writes. */
  if (self->log.assigned == NULL && self->n_logged_tests < SW_MAX_LOGGED_TESTS)
    self->logged_tests[self->n_logged_tests++] = test;
  sw_eval_log_writes (self, test);
}

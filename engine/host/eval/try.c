/* Exceptions, and the other ways in which a program stops. */
#include "engine/host/eval/evaluator-private.h"

void
sw_eval_throw (SwEvaluator *self, gboolean can_be_caught)
{
  if (self->variables == NULL)
    return;
  /* A handler may be for another type. */
  sw_eval_note_abort (self);
  if (can_be_caught && self->thrown != NULL)
    sw_eval_join (self, self->thrown, g_steal_pointer (&self->variables));
  g_clear_pointer (&self->variables, sw_variables_unref);
}

/* What no handler takes goes on to the try around this one, by way of `finally`. */
static void
pass_on (SwEvaluator *self, const SwHostNode *node, SwVariables *thrown)
{
  SwVariables *other = self->variables;

  self->variables = sw_variables_ref (thrown);
  sw_evaluate (self, node->c);
  sw_eval_join (self, self->thrown, self->variables);
  self->variables = other;
}

/* Any handler may catch what the body throws. Outside C++, any statement may throw. */
SwValue
sw_evaluate_try (SwEvaluator *self, const SwHostNode *node)
{
  SwVariables **outer = self->thrown;
  SwVariables *thrown = self->host != SW_HOST_C ? sw_variables_ref (self->variables) : NULL;
  guint n_departures = self->frame->n_departures;
  SwValue value;

  self->thrown = node->b != NULL || outer != NULL ? &thrown : NULL;
  self->n_forks++;
  value = sw_evaluate (self, node->a);
  self->thrown = outer;
  if (self->host != SW_HOST_C)
    sw_eval_join (self, &thrown, sw_variables_ref (self->variables));
  for (const SwHostNode *clause = node->b; clause != NULL; clause = clause->next)
    {
      SwVariables *other = self->variables;

      self->variables = sw_variables_ref (thrown);
      value = sw_eval_merge (self, sw_evaluate (self, clause), other, value, NULL);
    }
  if (outer != NULL)
    pass_on (self, node, thrown);
  self->n_forks--;
  sw_variables_unref (thrown);
  /* What `finally` does to a path that jumped out is not followed. */
  if (node->c != NULL && self->phase != SW_PHASE_OF_PROLOGUE
      && n_departures != self->frame->n_departures && !sw_host_node_is_pure (node->c))
    self->fuel = 0;
  sw_evaluate (self, node->c);
  return value;
}

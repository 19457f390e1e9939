/* Conditions and statements: what SCXML calls executable content. */
#include "engine/compile/statechart/index-set.h"
#include "engine/compile/statechart/interpreter.h"

static gboolean
ask (SwInterpreter *self, guint32 guard)
{
  gboolean holds;

  for (guint32 i = 0; i < self->known.length; i++)
    if (self->known.items[i] / 2 == guard)
      return self->known.items[i] % 2 != 0;
  if (self->n_askings == self->answers.length)
    {
      if (self->open_guard == SW_NONE)
        self->open_guard = guard;
      return FALSE;
    }
  holds = self->answers.items[self->n_askings++] != 0;
  sw_vector_push (&self->known, 2 * guard + holds);
  return holds;
}

gboolean
sw_interpreter_test (SwInterpreter *self, const SwCondition *condition)
{
  switch (condition != NULL ? condition->kind : SW_CONDITION_TRUE)
    {
    case SW_CONDITION_FALSE:
      return FALSE;
    case SW_CONDITION_GUARD:
      return ask (self, condition->guard);
    case SW_CONDITION_IN:
      return sw_set_has (&self->held[SW_HELD_ACTIVE], condition->vertex->index);
    case SW_CONDITION_NOT:
      return !sw_interpreter_test (self, condition->left);
    case SW_CONDITION_AND:
      return sw_interpreter_test (self, condition->left)
             && sw_interpreter_test (self, condition->right);
    case SW_CONDITION_OR:
      return sw_interpreter_test (self, condition->left)
             || sw_interpreter_test (self, condition->right);
    case SW_CONDITION_TRUE:
    case SW_CONDITION_ELSE: /* it is tried last */
      break;
    }
  return TRUE;
}

void
sw_interpreter_raise (SwInterpreter *self, SwHeld queue, guint32 event)
{
  if (event == SW_NONE)
    return;
  sw_interpreter_note (self, SW_CHART_MOVE_RAISE, event);
  sw_vector_push (&self->held[queue], event);
}

void
sw_interpreter_execute (SwInterpreter *self, const SwStatement *statements)
{
  for (const SwStatement *at = statements; at != NULL; at = at->next)
    if (at->kind == SW_STATEMENT_IF)
      {
        /* An assignment that the tree leaves out may have changed any guard. */
        self->known.length = 0;
        sw_interpreter_execute (self, sw_interpreter_test (self, at->condition) ? at->then
                                                                                : at->otherwise);
      }
    else if (at->kind == SW_STATEMENT_ACTION)
      sw_interpreter_note (self, SW_CHART_MOVE_ACTION, at->name);
    else
      sw_interpreter_raise (
          self, at->kind == SW_STATEMENT_RAISE ? SW_HELD_INTERNAL : SW_HELD_EXTERNAL, at->name);
}

/* The expressions that stand for a place in C++ alone, such as (a ? b : c) = d. */
#include "engine/host/eval/evaluator-private.h"

static SwOperand
locate_either (SwEvaluator *self, const SwHostNode *node)
{
  SwValue test = node->a != NULL ? sw_evaluate (self, node->a) : sw_value_unknown (NULL);
  SwVariables *other = sw_eval_split (self, test);
  SwOperand yes = sw_eval_locate_referent (self, node->b);
  SwVariables *after_yes = self->variables;
  SwOperand no;

  self->variables = other;
  no = sw_eval_locate_referent (self, node->c);
  if (after_yes != NULL && self->variables == NULL)
    no = yes;
  else if (after_yes != NULL)
    no.value = sw_value_unknown (NULL);
  no.address =
      sw_eval_merge (self, sw_refer (no.address), after_yes, sw_refer (yes.address), &test);
  return no;
}

SwOperand
sw_eval_locate_referent (SwEvaluator *self, const SwHostNode *node)
{
  if (!self->program->is_cxx || self->variables == NULL || node->a == NULL)
    return sw_eval_locate (self, node);
  if (node->kind == SW_CODE_IF && node->flag)
    return locate_either (self, node);
  if (node->kind == SW_CODE_BLOCK && !sw_lexeme_is (node->lexemes.first, "{"))
    {
      for (node = node->a; node->next != NULL; node = node->next)
        sw_evaluate (self, node);
      return sw_eval_locate_referent (self, node);
    }
  if (node->kind == SW_CODE_ASSIGN && !node->flag)
    {
      SwValue value = sw_evaluate (self, node);

      return (SwOperand){ value, self->referrer == node ? self->reference : sw_value_nil (),
                          .node = node };
    }
  if (node->kind == SW_CODE_CAST
      && sw_host_type_is (sw_eval_resolve (self, node->type), SW_TYPE_REFERENCE))
    return sw_eval_locate_referent (self, node->a);
  return sw_eval_locate (self, node);
}

SwOperand
sw_evaluate_referent (SwEvaluator *self, const SwHostNode *node)
{
  SwOperand operand = sw_eval_locate_referent (self, node);

  if (operand.address.kind != SW_VALUE_NIL)
    operand.value = sw_eval_load (self, &operand.address);
  return operand;
}

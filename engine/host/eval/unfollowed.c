/* Functions that can be read but are not followed, as when they are too long or call themselves.
 * They may change whatever their text can name. */
#include "engine/host/eval/evaluator-private.h"

gboolean
sw_eval_is_nameable (const SwEvaluator *self, SwHostCell *cell)
{
  return (cell->root->kind == SW_CELL_VARIABLE || cell->root == self->runtime->self)
         && sw_host_cell_is_ordinary (cell);
}

gboolean
sw_eval_assigns_machine (const SwEvaluator *self, SwLexemes code)
{
  const SwHostCell *p = self->runtime->machine[SW_VARIABLE_P],
                   *cs = self->runtime->machine[SW_VARIABLE_CS];

  for (const SwLexeme *at = code.first; at < code.end && p != NULL && cs != NULL; at++)
    if ((at->text == p->name || at->text == cs->name)
        && (sw_lexeme_is (at + 1, "= += -= ++ --") || sw_lexeme_is (at - 1, "++ --")))
      return TRUE;
  return FALSE;
}

void
sw_eval_forget_named (SwEvaluator *self, const SwDeclaration *function)
{
  /* An inner class of Java can name the machine's variables. */
  if (self->host == SW_HOST_JAVA && function->owner != self->program->exec.function->owner
      && sw_eval_assigns_machine (self, function->code))
    sw_eval_note_unread (self);
  for (const SwLexeme *at = function->code.first; at < function->code.end; at++)
    {
      SwDeclaration *global =
          at->kind == SW_LEXEME_NAME ? sw_program_find (self->program, at->text) : NULL;

      if (global != NULL && global->kind == SW_DECLARATION_VARIABLE && !global->is_constant)
        sw_eval_forget (self, sw_eval_get_cell (self, global), TRUE);
    }
}

void
sw_eval_forget_all (SwEvaluator *self)
{
  g_autoptr (SwVariables) before = sw_variables_ref (self->variables);
  const SwVariables *invariant = self->runtime->invariant;

  for (guint32 i = 0; before != NULL && i < before->length; i++)
    {
      const SwBinding *binding = &before->bindings[i];
      const SwValue *always =
          invariant != NULL ? sw_variables_find (invariant, binding->cell) : NULL;
      gboolean is_number =
          !sw_value_refers (&binding->value) && binding->value.kind != SW_VALUE_FUNCTION;

      if (sw_host_cell_is_ordinary (binding->cell) && binding->cell->kind != SW_CELL_OWN
          && binding->cell->parent != self->runtime->changed
          && (is_number
              || (self->phase == SW_PHASE_OF_ACTION
                  && (always == NULL || !sw_value_is_same (always, &binding->value)))
              || binding->value.kind == SW_VALUE_SLICE))
        {
          sw_eval_escape (self, &binding->value);
          sw_eval_detach (self, binding->cell);
          sw_variables_set (&self->variables, binding->cell,
                            &(SwValue){ .kind = SW_VALUE_UNKNOWN });
        }
    }
  if (self->variables != NULL)
    sw_variables_set (&self->variables, self->runtime->lost, &(SwValue){ .kind = SW_VALUE_NIL });
}

/* Whether code outside the function around `write exec` can name p or cs. */
static gboolean
is_machine_shared (const SwEvaluator *self, SwLexemes code)
{
  for (; code.first < code.end; code.first++)
    for (SwVariable v = 0; v <= SW_VARIABLE_TOP; v++)
      if (self->runtime->machine[v] != NULL && code.first->text == self->runtime->machine[v]->name
          && (self->runtime->machine[v]->kind != SW_CELL_VARIABLE
              || self->runtime->machine[v]->parent == NULL))
        return TRUE;
  return FALSE;
}

gboolean
sw_eval_is_outside_lexer (const SwEvaluator *self, const SwDeclaration *function)
{
  const SwProgram *program = self->program;

  return program->machine->lexer != NULL && function->name != NULL
         && (function->code.first < program->main.first
             || function->code.first >= program->main.end);
}

static gboolean
is_nameable_outside_lexer (const SwEvaluator *self, SwHostCell *cell)
{
  const SwDeclaration *declaration = cell->root->declaration;

  return sw_eval_is_nameable (self, cell)
         && !(declaration != NULL && (declaration->is_private || declaration->function != NULL)
              && declaration->span.source == self->program->machine->sources->pdata[0]);
}

void
sw_eval_forget_assigned (SwEvaluator *self, const SwDeclaration *function)
{
  SwHostCellTest can_name =
      sw_eval_is_outside_lexer (self, function) ? is_nameable_outside_lexer : sw_eval_is_nameable;
  g_autoptr (SwVariables) before = sw_variables_ref (self->variables);

  self->result.calls_outside = TRUE;
  if (function->name == NULL || is_machine_shared (self, function->code))
    sw_eval_note_unread (self);
  if (function->name == NULL)
    sw_eval_forget_all (self);
  sw_eval_log_writes_once (self, can_name);
  for (guint32 i = 0; before != NULL && function->name != NULL && i < before->length; i++)
    {
      SwHostCell *cell = before->bindings[i].cell;

      if (can_name (self, cell))
        {
          sw_eval_expose (self, before->bindings[i].value.kind != SW_VALUE_FUNCTION
                                    ? &before->bindings[i].value
                                    : &(SwValue){ 0 });
          sw_eval_forget (self, cell, TRUE);
        }
    }
  /* Of a lexer's variables, only those of its own file start as declared. */
  if (self->variables != NULL && !sw_eval_is_outside_lexer (self, function))
    sw_variables_set (&self->variables, self->runtime->lost, &(SwValue){ .kind = SW_VALUE_NIL });
}

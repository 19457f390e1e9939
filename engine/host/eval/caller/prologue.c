/* The code that runs before the machine does: the function with `write init`, and then the one with
 * `write exec`, up to that statement. */
#include "engine/host/eval/evaluator-private.h"

SwFunctionExits
sw_eval_run_function (SwEvaluator *self, SwDeclaration *function, const SwHostNode *start,
                      SwVariables *variables)
{
  SwHostFrame frame;
  SwFunctionExits ends;

  self->phase = SW_PHASE_OF_PROLOGUE;
  sw_eval_begin (self, &frame, function, variables);
  self->entry = start == self->program->exec.node ? start : NULL;
  if (self->reached != NULL)
    g_hash_table_add (self->reached, function);
  if (start != NULL)
    sw_eval_jump (self, start);
  sw_evaluate_body (self, function->body);
  sw_eval_return (self, sw_value_unknown (NULL));
  ends = (SwFunctionExits){ g_steal_pointer (&self->exits), frame.returns };
  if (self->fuel <= 0)
    {
      g_clear_pointer (&ends.entries, sw_variables_unref);
      g_clear_pointer (&ends.returns, sw_variables_unref);
    }
  self->frame = NULL;
  self->phase = SW_PHASE_OF_ACTION;
  return ends;
}

typedef struct
{
  SwEvaluator *self;
  gboolean drops_settings; /* those variables that no action writes */
} BetweenCalls;

/* Between two of its functions, the rest of the program has its turn. It is taken to change what
 * any function assigns, and before the first run also what no action does: that is configuration.
 */
static gboolean
survives_between_calls (SwHostCell *cell, SwValue *value, gpointer user_data)
{
  const BetweenCalls *between = user_data;
  SwRuntime *runtime = between->self->runtime;
  gboolean is_link = value->kind == SW_VALUE_FUNCTION || (value->flags & SW_VALUE_HOLDS)
                     || cell->leads_to_machine
                     || (value->kind == SW_VALUE_POINTER && value->cell->kind != SW_CELL_OBJECT);

  if (cell->kind == SW_CELL_OWN || cell->parent == runtime->changed || is_link
      || sw_host_cell_get_whole (cell)->kind == SW_CELL_OBJECT
      || (cell->kind == SW_CELL_VARIABLE && cell->parent != NULL))
    return TRUE;
  if (value->kind == SW_VALUE_ZERO || sw_runtime_is_assigned_outside (runtime, cell)
      || (between->drops_settings && value->kind != SW_VALUE_POINTER
          && cell->variable != SW_VARIABLE_CS && !sw_runtime_is_written (runtime, cell)))
    *value = sw_value_unknown (NULL);
  return TRUE;
}

void
sw_eval_between_calls (SwEvaluator *self, SwVariables **variables, gboolean is_first)
{
  g_autoptr (SwVariables) before = sw_variables_ref (*variables);
  gboolean has_zeroes = FALSE;
  GHashTableIter iter;
  gpointer cell;

  for (guint32 i = 0; i < before->length; i++)
    has_zeroes |= before->bindings[i].value.kind == SW_VALUE_ZERO
                  && before->bindings[i].cell->root->kind != SW_CELL_OBJECT;
  /* A record that was cleared as a whole keeps the zeroes of the fields that actions write. */
  g_hash_table_iter_init (&iter, self->runtime->written);
  while (has_zeroes && g_hash_table_iter_next (&iter, &cell, NULL))
    {
      const SwValue *nearest = sw_variables_find_nearest (before, cell);

      if (nearest != NULL && nearest->kind == SW_VALUE_ZERO)
        {
          SwValue value = sw_eval_peek (self, before, cell);

          sw_variables_set (variables, cell, &value);
        }
    }
  sw_variables_filter (variables, survives_between_calls, &(BetweenCalls){ self, is_first });
}

/* The object that the first function sets up under a name is what the second gets under it. */
static void
pass_object (SwEvaluator *self, const SwDeclaration *scope, SwDeclaration *parameter)
{
  SwValue from, to;

  while (scope != NULL && (scope->name != parameter->name || scope->name == NULL))
    scope = scope->outer;
  if (scope == NULL || scope->kind != SW_DECLARATION_VARIABLE)
    return;
  from = sw_eval_load_cell (self, sw_eval_get_cell (self, scope));
  to = sw_eval_load_cell (self, sw_eval_get_cell (self, parameter));
  from = from.kind == SW_VALUE_AGGREGATE ? sw_pointer_to (from.cell) : sw_eval_follow (self, &from);
  to = sw_eval_follow (self, &to);
  if (sw_eval_find_cell (self, &from) != NULL && sw_eval_find_cell (self, &to) != NULL
      && from.type == to.type && sw_host_type_is (to.type, SW_TYPE_RECORD))
    sw_eval_store_cell (self, sw_eval_find_cell (self, &to),
                        (SwValue){ SW_VALUE_AGGREGATE, .cell = sw_eval_find_cell (self, &from) });
}

static gboolean
is_outside_frame (SwHostCell *cell, SwValue *value, gpointer frame)
{
  if (value->kind != SW_VALUE_SYMBOL && value->kind != SW_VALUE_FUNCTION
      && sw_host_cell_is_under (value->cell, frame))
    *value = sw_value_unknown (NULL);
  return !sw_host_cell_is_under (cell, frame);
}

/* The one function that assigns the start state, in place of `write init`; or NULL. */
static SwDeclaration *
find_starter (const SwProgram *program)
{
  g_autofree char *start = g_strconcat (program->machine->name, "_start", NULL);
  SwDeclaration *found = NULL;

  for (guint i = 0; i < program->functions->len; i++)
    {
      SwDeclaration *function = program->functions->pdata[i];

      for (const SwLexeme *at = function->code.first;
           at + 1 < function->code.end && found != function; at++)
        if (sw_lexeme_is (at, "=") && g_strcmp0 (at[1].text, start) == 0)
          {
            if (found != NULL)
              return NULL;
            found = function;
          }
    }
  return found;
}

/* A Ruby class with no `write init` sets its machine up in initialize. */
static SwDeclaration *
find_first_function (const SwProgram *program)
{
  SwDeclaration *first = program->init.function;

  if (first == NULL && program->machine->lexer == NULL)
    first = find_starter (program);
  if (first == NULL && program->host == SW_HOST_RUBY)
    first = sw_program_find_member (program, program->exec.function->owner, "initialize");
  return first != program->exec.function ? first : NULL;
}

static SwVariables *
run_first_function (SwEvaluator *self)
{
  SwDeclaration *first = find_first_function (self->program);
  SwDeclaration *second = self->program->exec.function;
  SwHostFrame frame;
  SwFunctionExits ends;

  if (first == NULL)
    return sw_variables_new ();
  sw_program_parse (self->program, first);
  ends = sw_eval_run_function (self, first, NULL, sw_variables_new ());
  sw_variables_unref (ends.entries);
  if (ends.returns == NULL)
    return sw_variables_new ();
  self->phase = SW_PHASE_OF_PROLOGUE;
  sw_eval_begin (self, &frame, second, ends.returns);
  if (second->receiver != NULL)
    pass_object (self, self->program->init.scope, second->receiver);
  for (SwDeclaration *parameter = second->parameters; parameter != NULL;
       parameter = parameter->next)
    pass_object (self, self->program->init.scope, parameter);
  sw_variables_filter (&self->variables, is_outside_frame, sw_eval_get_cell (self, first));
  if (!self->follows_state)
    sw_eval_forget_state (self);
  sw_eval_between_calls (self, &self->variables, TRUE);
  self->frame = NULL;
  self->phase = SW_PHASE_OF_ACTION;
  return g_steal_pointer (&self->variables);
}

/* The fields of a Java class start as declared, if only the machine's own code assigns them. */
static void
initialise_fields (SwEvaluator *self, SwVariables **variables)
{
  SwHostCell *object = self->runtime->self;
  SwHostFrame frame;

  if (self->host != SW_HOST_JAVA || object->type == NULL || self->runtime->inside == NULL)
    return;
  self->phase = SW_PHASE_OF_PROLOGUE;
  sw_eval_begin (self, &frame, self->program->exec.function, *variables);
  for (SwDeclaration *field = object->type->members; field != NULL; field = field->next)
    {
      SwHostCell *cell = field->name != NULL
                             ? sw_host_cells_get_field (self->cells, object, field->name, NULL)
                             : NULL;

      if (cell == NULL || sw_variables_find (self->variables, cell) != NULL
          || sw_runtime_is_assigned_outside (self->runtime, cell)
          || !(field->is_private || field->is_constant
               || sw_runtime_is_written (self->runtime, cell)))
        continue;
      sw_program_parse (self->program, field);
      if (field->body != NULL && sw_host_node_is_pure (field->body))
        sw_eval_initialise (self, cell, field->body);
      else if (field->body == NULL && !field->is_constant)
        sw_eval_store_cell (self, cell, (SwValue){ .kind = SW_VALUE_ZERO });
    }
  *variables = self->variables != NULL ? g_steal_pointer (&self->variables) : sw_variables_new ();
  self->frame = NULL;
  self->phase = SW_PHASE_OF_ACTION;
}

typedef struct
{
  SwEvaluator *self;
  SwValue p; /* as the prologue leaves it */
} InputBinding;

static gboolean
rebase_on_input (G_GNUC_UNUSED SwHostCell *cell, SwValue *value, gpointer user_data)
{
  const InputBinding *input = user_data;
  const SwValue *p = &input->p;

  if (value->kind == SW_VALUE_UNKNOWN && (value->flags & SW_VALUE_IS_COPY)
      && p->kind == SW_VALUE_UNKNOWN && value->cell == p->cell)
    *value = sw_eval_make_position (input->self, 0, NULL);
  else if (value->kind == SW_VALUE_POINTER
           && (p->kind == SW_VALUE_POINTER
                   ? value->cell == p->cell
                   : value->cell->kind == SW_CELL_TARGET && value->cell->parent == p->cell))
    *value =
        (value->flags | p->flags) & SW_VALUE_ANYWHERE
                || !sw_host_type_is (value->type, SW_TYPE_INTEGER)
                || (p->kind == SW_VALUE_POINTER && p->cell->kind == SW_CELL_TEXT
                    && value->number != p->number && value->number > 0)
            ? sw_value_unknown (NULL)
            : (SwValue){ SW_VALUE_POINTER, SW_VALUE_IN_ARRAY, value->type,
                         .cell = input->self->runtime->input, .number = value->number - p->number };
  return TRUE;
}

/* Pointers to the program's own idea of the input's end are dropped. */
void
sw_eval_bind_input (SwEvaluator *self, SwVariables **variables)
{
  SwHostCell *cell = self->runtime->machine[SW_VARIABLE_P];
  const SwValue *p = cell != NULL ? sw_variables_find (*variables, cell) : NULL;
  InputBinding input = { self, p != NULL ? *p : sw_value_unknown (NULL) };
  SwHostCell *buffer = input.p.cell;
  SwValue start;

  if ((self->host != SW_HOST_C && self->host != SW_HOST_D) || buffer == self->runtime->input
      || buffer == cell
      || (input.p.kind != SW_VALUE_POINTER && !(input.p.flags & SW_VALUE_IS_COPY)))
    return;
  sw_variables_filter (variables, rebase_on_input, &input);
  start = sw_eval_make_position (self, -input.p.number, NULL);
  buffer = buffer->kind == SW_CELL_TARGET ? buffer->parent : buffer;
  if (sw_host_type_is (sw_eval_get_item_type (self, buffer->type), SW_TYPE_INTEGER))
    start.type = sw_eval_get_item_type (self, buffer->type);
  if (!(input.p.flags & SW_VALUE_ANYWHERE) && buffer->kind <= SW_CELL_VARIABLE)
    sw_variables_set (variables, buffer, &start);
}

/* Without the prologue, any variable whose address the function takes may be pointed to. */
static SwVariables *
assume_escapes (SwEvaluator *self, SwVariables *variables)
{
  const SwDeclaration *function = self->program->exec.function;

  for (const SwLexeme *at = function->code.first; at + 1 < function->code.end; at++)
    for (const SwDeclaration *local = sw_lexeme_is (at, "&") ? self->program->exec.scope : NULL;
         local != NULL; local = local->outer)
      if (local->name == at[1].text && local->kind == SW_DECLARATION_VARIABLE)
        {
          SwValue address = sw_refer (sw_pointer_to (sw_eval_get_cell (self, local)));

          sw_eval_escape_in (self, &variables, &address);
        }
  return variables;
}

/* A run may pass over the statement that lets a variable escape, so it has from the start. */
static void
add_escapes (const SwRuntime *runtime, SwVariables **variables)
{
  for (guint32 i = 0; runtime->inside != NULL && i < runtime->invariant->length; i++)
    {
      const SwBinding *binding = &runtime->invariant->bindings[i];

      if (binding->cell->parent == runtime->escaped)
        sw_variables_set (variables, binding->cell, &binding->value);
    }
}

SwVariables *
sw_evaluate_prologue (SwEvaluator *self)
{
  SwEntryTrace *entering = g_steal_pointer (&self->entering);
  SwVariables *variables = run_first_function (self);
  SwFunctionExits ends;

  /* A lexer's prologue is an action, which the stepper runs. */
  if (self->program->machine->lexer != NULL)
    {
      if (self->reached != NULL)
        g_hash_table_add (self->reached, self->program->exec.function);
      add_escapes (self->runtime, &variables);
      return variables;
    }
  initialise_fields (self, &variables);
  sw_eval_open_settings (self, &variables);
  self->has_met_unread = FALSE;
  self->entering = entering;
  if (entering != NULL)
    sw_eval_bind_bounds (self, &variables);

  ends = sw_eval_run_function (self, self->program->exec.function, NULL, variables);
  sw_variables_unref (ends.returns);
  self->has_met_unread |= ends.entries == NULL && self->program->n_execs > 0;
  variables = ends.entries != NULL ? ends.entries : sw_variables_new ();
  if (self->has_met_unread)
    variables = assume_escapes (self, variables);
  /* Another `write exec` may come after other code. */
  if (self->program->n_execs > 1)
    {
      self->phase = SW_PHASE_OF_PROLOGUE;
      self->variables = variables;
      sw_eval_forget_all (self);
      variables = g_steal_pointer (&self->variables);
      self->phase = SW_PHASE_OF_ACTION;
    }
  sw_eval_bind_input (self, &variables);
  add_escapes (self->runtime, &variables);
  sw_eval_open_settings (self, &variables);
  return variables;
}

/* Statements that choose or jump. Each path that jumps is kept until its target is reached. */
#include "engine/host/eval/evaluator-private.h"

/* After so many rounds, a goto that leads back is no longer followed round by round. */
#define MAX_EXACT_ROUNDS 1000

static const SwValue nothing = { .kind = SW_VALUE_NIL };

void
sw_eval_jump (SwEvaluator *self, const SwHostNode *label)
{
  SwHostFrame *frame = self->frame;
  guint32 i = 0;

  if (self->variables == NULL)
    return;
  while (i < frame->jumps.length && frame->jumps.items[i].label != label)
    i++;
  if (i == frame->jumps.length)
    sw_vector_push (&frame->jumps, (SwHostJump){ label, NULL });
  sw_eval_join (self, &frame->jumps.items[i].variables, g_steal_pointer (&self->variables));
  frame->n_departures++;
}

gboolean
sw_eval_arrive (SwEvaluator *self, const SwHostNode *node)
{
  SwHostFrame *frame = self->frame;
  gboolean leads_inside = FALSE;

  for (guint32 i = frame->jumps.length; i-- > 0;)
    if (frame->jumps.items[i].label == node)
      {
        sw_eval_join (self, &self->variables, frame->jumps.items[i].variables);
        frame->jumps.items[i] = frame->jumps.items[--frame->jumps.length];
      }
    else
      leads_inside = leads_inside || sw_host_node_contains (node, frame->jumps.items[i].label);
  return self->variables != NULL || leads_inside;
}

SwValue
sw_evaluate_body (SwEvaluator *self, const SwHostNode *body)
{
  SwHostFrame *frame = self->frame;
  g_autoptr (SwVariables) before = NULL;
  SwValue value = sw_evaluate (self, body);
  SwVariables *end = g_steal_pointer (&self->variables);

  for (guint round = 0; frame->jumps.length > 0 && self->fuel > 0; round++)
    {
      SwHostJump *jump = &sw_vector_last (&frame->jumps);

      if (frame->jumps.length == 1
          && (round > MAX_EXACT_ROUNDS
              || (round > 8 && (end != NULL || self->exits != NULL || frame->returns != NULL))))
        {
          gboolean has_settled;

          self->variables = jump->variables;
          has_settled = sw_eval_has_settled (self, &before);
          jump->variables = g_steal_pointer (&self->variables);
          if (has_settled)
            break;
        }
      self->fuel -= 16;
      sw_evaluate (self, body);
      value = sw_value_unknown (NULL);
      sw_eval_join (self, &end, g_steal_pointer (&self->variables));
    }
  for (guint32 i = 0; i < frame->jumps.length; i++)
    sw_variables_unref (frame->jumps.items[i].variables);
  sw_vector_clear (&frame->jumps);
  self->variables = end;
  return value;
}

SwVariables *
sw_eval_split (SwEvaluator *self, SwValue test)
{
  SwTruth truth = sw_value_test (self->host, &test);

  if (truth == SW_MAYBE && self->variables != NULL)
    self->cause = sw_value_hang (&test, NULL);
  return truth == SW_YES  ? NULL
         : truth == SW_NO ? g_steal_pointer (&self->variables)
                          : sw_variables_ref (self->variables);
}

SwValue
sw_eval_merge (SwEvaluator *self, SwValue value, SwVariables *other, SwValue other_value,
               const SwValue *cause)
{
  SwValue joined;

  if (self->variables == NULL || other == NULL)
    {
      sw_eval_join (self, &self->variables, other);
      return other != NULL ? other_value : value;
    }
  self->cause = sw_value_hang (cause, NULL);
  joined = sw_value_join (&value, &other_value, &self->cause);
  sw_eval_join (self, &self->variables, other);
  if (joined.kind == SW_VALUE_UNKNOWN)
    {
      sw_eval_escape (self, &self->variables, &value);
      sw_eval_escape (self, &self->variables, &other_value);
    }
  return joined;
}

/* The type that C and Java give to a ? b : c, going by the arm that was not taken. */
static SwValue
widen_choice (SwEvaluator *self, SwValue value, const SwHostNode *other)
{
  SwEvaluator copy = *self;
  SwValue other_value;

  if (value.kind != SW_VALUE_INTEGER || self->variables == NULL)
    return value;
  if (sw_host_node_find (other, sw_host_node_acts, NULL) != NULL)
    return value.number < 0 || value.number > G_MAXINT32 ? sw_value_unknown (NULL)
                                                         : sw_value_integer (value.number, NULL);
  copy.variables = sw_variables_ref (self->variables);
  copy.handler = NULL;
  copy.captures = NULL;
  other_value = sw_evaluate (&copy, other);
  sw_variables_unref (copy.variables);
  if (other_value.kind == SW_VALUE_BOOLEAN || other_value.type == value.type)
    return value;
  return sw_host_type_is (other_value.type, SW_TYPE_INTEGER) || other_value.type == NULL
             ? sw_value_combine (self->host, SW_OPERATOR_ADD, value,
                                 sw_value_integer (0, other_value.type))
             : sw_value_unknown (NULL);
}

static SwValue
evaluate_if (SwEvaluator *self, const SwHostNode *node)
{
  SwValue test = node->a != NULL ? sw_evaluate (self, node->a) : sw_value_unknown (NULL);
  SwVariables *other = sw_eval_split (self, test);
  gboolean is_open = other != NULL && self->variables != NULL;
  gboolean takes_first = other == NULL;
  SwValue yes, no, value;
  SwVariables *after_yes;

  self->n_open += is_open;
  yes = sw_evaluate (self, node->b);
  after_yes = self->variables;
  self->variables = other;
  no = sw_evaluate (self, node->c);
  self->n_open -= is_open;
  if (!node->flag && self->host != SW_HOST_RUBY)
    yes = no = nothing;
  value = sw_eval_merge (self, no, after_yes, yes, &test);
  return node->flag && !is_open ? widen_choice (self, value, takes_first ? node->c : node->b)
                                : value;
}

static SwValue
matches (SwEvaluator *self, const SwHostNode *choice, const SwValue *subject,
         const SwHostNode *label)
{
  SwValue low, high;

  if (choice->a == NULL)
    return sw_evaluate (self, label);
  if (label->kind != SW_CODE_RANGE)
    {
      low = sw_evaluate (self, label);
      /* Java compares strings by their letters here. */
      return low.kind == SW_VALUE_SLICE && subject->kind == SW_VALUE_SLICE
                 ? sw_eval_slices_equal (self, subject, &low)
                 : sw_eval_operate (self, SW_OPERATOR_EQUAL, *subject, low);
    }
  low =
      sw_eval_operate (self, SW_OPERATOR_GREATER_OR_EQUAL, *subject, sw_evaluate (self, label->a));
  high = sw_eval_operate (self, label->flag ? SW_OPERATOR_LESS : SW_OPERATOR_LESS_OR_EQUAL,
                          *subject, sw_evaluate (self, label->b));
  return sw_value_test (self->host, &low) == SW_NO || sw_value_test (self->host, &high) == SW_YES
             ? low
         : sw_value_test (self->host, &high) == SW_NO || sw_value_test (self->host, &low) == SW_YES
             ? high
             : sw_value_hang (&low, &high);
}

/* Sends a path to each arm that may be taken. What is left takes none. */
static void
dispatch (SwEvaluator *self, const SwHostNode *choice, const SwValue *subject,
          SwVariables **entries)
{
  guint i = 0, fallback = SW_NONE;

  for (const SwHostNode *arm = choice->b; arm != NULL; arm = arm->next, i++)
    {
      fallback = arm->a == NULL ? i : fallback;
      for (const SwHostNode *label = arm->a; label != NULL && self->variables != NULL;
           label = label->next)
        {
          SwVariables *other = sw_eval_split (self, matches (self, choice, subject, label));

          sw_eval_join (self, &entries[i], self->variables);
          self->variables = other;
        }
    }
  if (fallback != SW_NONE)
    sw_eval_join (self, &entries[fallback], g_steal_pointer (&self->variables));
}

static guint
count_arms (const SwHostNode *choice)
{
  guint n = 0;

  for (const SwHostNode *arm = choice->b; arm != NULL; arm = arm->next)
    n++;
  return n;
}

guint32
sw_evaluator_choose_arm (SwEvaluator *self, const SwHostNode *choice, const SwValue *subject,
                         SwVariables **variables, const SwHostCell **unknown)
{
  guint n_arms = count_arms (choice), n_taken = 0;
  g_autofree SwVariables **entries = g_new0 (SwVariables *, n_arms + 1);
  SwValue value = *subject;
  guint32 taken = SW_NONE;
  SwHostFrame frame;

  sw_eval_begin (self, &frame, self->program->exec.function, sw_variables_ref (*variables));
  dispatch (self, choice, &value, entries);
  entries[n_arms] = g_steal_pointer (&self->variables);
  for (guint i = 0; i <= n_arms; i++)
    if (entries[i] != NULL)
      {
        taken = i;
        n_taken++;
        sw_eval_join (self, &self->variables, entries[i]);
      }
  if (self->variables != NULL)
    {
      sw_variables_unref (*variables);
      *variables = g_steal_pointer (&self->variables);
    }
  *unknown = self->cause.cell;
  return n_taken == 1 ? taken : SW_NONE;
}

static SwValue
evaluate_switch (SwEvaluator *self, const SwHostNode *node)
{
  SwValue subject = sw_evaluate (self, node->a);
  g_autofree SwVariables **entries = g_new0 (SwVariables *, count_arms (node) + 1);
  SwHostLoop loop = { node, .outer = self->frame->loops };
  SwValue value = nothing;
  guint i = 0, n_taken;

  dispatch (self, node, &subject, entries);
  loop.breaks = g_steal_pointer (&self->variables);
  n_taken = loop.breaks != NULL;
  for (const SwHostNode *arm = node->b; arm != NULL; arm = arm->next)
    n_taken += entries[i++] != NULL;
  self->frame->loops = node->flag ? &loop : loop.outer;
  self->n_open += n_taken > 1;
  i = 0;
  for (const SwHostNode *arm = node->b; arm != NULL; arm = arm->next)
    {
      SwValue own;

      sw_eval_join (self, &self->variables, entries[i++]);
      own = sw_evaluate (self, arm->b);
      if (arm->flag && arm->next != NULL)
        continue;
      value = sw_eval_merge (self, self->host == SW_HOST_RUBY ? own : nothing, loop.breaks, value,
                             &self->cause);
      loop.breaks = g_steal_pointer (&self->variables);
    }
  self->n_open -= n_taken > 1;
  self->frame->loops = loop.outer;
  sw_eval_join (self, &self->variables, loop.breaks);
  return value;
}

static SwValue
evaluate_block (SwEvaluator *self, const SwHostNode *node)
{
  SwHostLoop loop = { node, .outer = self->frame->loops };
  SwValue value = nothing;

  self->frame->loops = node->name != NULL ? &loop : loop.outer;
  for (const SwHostNode *statement = node->a; statement != NULL; statement = statement->next)
    {
      if (self->handler != NULL && self->host != SW_HOST_C)
        sw_eval_join (self, &self->handler->thrown, sw_variables_ref (self->variables));
      self->node = statement;
      if (statement->kind == SW_CODE_NAME && statement->declaration == NULL
          && self->variables != NULL && sw_eval_may_be_macro (self, statement->name))
        sw_eval_note_unread (self);
      value = sw_evaluate (self, statement);
    }
  self->frame->loops = loop.outer;
  sw_eval_join (self, &self->variables, loop.breaks);
  return value;
}

void
sw_eval_throw (SwEvaluator *self, gboolean can_be_caught)
{
  if (self->variables == NULL)
    return;
  /* A handler may be for another type. */
  sw_eval_note_abort (self);
  if (can_be_caught && self->handler != NULL)
    sw_eval_join (self, &self->handler->thrown, g_steal_pointer (&self->variables));
  g_clear_pointer (&self->variables, sw_variables_unref);
}

/* What no handler takes goes on to the try around this one, by way of `finally`. */
static void
pass_on (SwEvaluator *self, const SwHostNode *node, SwVariables *thrown)
{
  SwVariables *other = self->variables;

  self->variables = sw_variables_ref (thrown);
  sw_evaluate (self, node->c);
  sw_eval_join (self, &self->handler->thrown, self->variables);
  self->variables = other;
}

/* Any handler may catch what the body throws. Outside C++, any statement may throw. */
static SwValue
evaluate_try (SwEvaluator *self, const SwHostNode *node)
{
  SwHostHandler *outer = self->handler;
  SwHostHandler handler = { self->host != SW_HOST_C ? sw_variables_ref (self->variables) : NULL };
  guint n_departures = self->frame->n_departures;
  SwValue value;

  self->handler = node->b != NULL || outer != NULL ? &handler : NULL;
  self->n_open++;
  value = sw_evaluate (self, node->a);
  self->handler = outer;
  if (self->host != SW_HOST_C)
    sw_eval_join (self, &handler.thrown, sw_variables_ref (self->variables));
  for (const SwHostNode *clause = node->b; clause != NULL; clause = clause->next)
    {
      SwVariables *other = self->variables;

      self->variables = sw_variables_ref (handler.thrown);
      value = sw_eval_merge (self, sw_evaluate (self, clause), other, value, NULL);
    }
  if (outer != NULL)
    pass_on (self, node, handler.thrown);
  self->n_open--;
  sw_variables_unref (handler.thrown);
  /* What `finally` does to a path that jumped out is not followed. */
  if (node->c != NULL && self->phase != SW_PHASE_OF_PROLOGUE
      && n_departures != self->frame->n_departures
      && sw_host_node_find (node->c, sw_host_node_acts, NULL) != NULL)
    self->fuel = 0;
  sw_evaluate (self, node->c);
  return value;
}

void
sw_eval_return (SwEvaluator *self, SwValue value)
{
  SwHostFrame *frame = self->frame;

  frame->result = sw_eval_merge (self, value, frame->returns, frame->result, &self->cause);
  frame->returns = g_steal_pointer (&self->variables);
  frame->n_departures++;
}

/* Several values, or a record, are put in an object of the statement's own. */
static SwValue
evaluate_results (SwEvaluator *self, const SwHostNode *node)
{
  const SwDeclaration *function = self->frame->function;
  const SwDeclaration *result = function->results;
  const SwHostNode *value = node->a;
  SwHostCell *tuple;
  SwOperand one;

  if (value != NULL ? value->next == NULL : result == NULL || result->next == NULL)
    {
      if (value == NULL)
        return result != NULL ? sw_eval_load_cell (
                   self, sw_host_cells_get_declared (self->cells, (SwDeclaration *) result))
                              : nothing;
      if (sw_host_type_is (function->type, SW_TYPE_REFERENCE))
        {
          one = sw_eval_locate_referent (self, value);
          return one.address.kind == SW_VALUE_POINTER ? sw_refer (one.address)
                                                      : sw_value_unknown (NULL);
        }
      one = sw_evaluate_operand (self, value);
      if (one.value.kind != SW_VALUE_AGGREGATE)
        return function->type != NULL || result != NULL
                   ? sw_eval_cast (self, one.value, result != NULL ? result->type : function->type)
                   : one.value;
      tuple = sw_eval_allocate (self, node, one.value.type);
      sw_eval_store_cell (self, tuple, one.value);
      return (SwValue){ SW_VALUE_AGGREGATE, .type = one.value.type, .cell = tuple };
    }
  tuple = sw_eval_allocate (self, node,
                            self->host == SW_HOST_RUBY ? sw_host_type_plain (SW_TYPE_LIST) : NULL);
  sw_eval_forget (self, tuple, FALSE);
  for (gint64 i = 0; (node->a != NULL ? value != NULL : result != NULL) && i < SW_MAX_ARGUMENTS;
       i++)
    {
      one = (SwOperand){ value != NULL
                             ? sw_evaluate (self, value)
                             : sw_eval_load_cell (self, sw_host_cells_get_declared (
                                                            self->cells, (SwDeclaration *) result)),
                         .address.kind = SW_VALUE_NIL };
      one.value = sw_eval_cast (self, one.value, result != NULL ? result->type : NULL);
      sw_eval_bind (self, sw_host_cells_get_item (self->cells, tuple, i), &one);
      if (self->host == SW_HOST_RUBY)
        sw_eval_store_cell (self, sw_host_cells_get_child (self->cells, tuple, SW_CELL_LENGTH),
                            sw_eval_make_int (self, i + 1));
      value = value != NULL ? value->next : NULL;
      result = result != NULL ? result->next : NULL;
    }
  return self->host == SW_HOST_RUBY ? sw_pointer_to (tuple)
                                    : (SwValue){ SW_VALUE_AGGREGATE, .cell = tuple };
}

static gboolean
is_in_action (const SwEvaluator *self)
{
  return self->phase == SW_PHASE_OF_ACTION && self->frame->caller == NULL;
}

static gboolean
is_label (const SwHostNode *node, gpointer name)
{
  return node->kind == SW_CODE_LABEL && node->name == name;
}

const SwHostNode *
sw_find_host_label (const SwProgram *program, const char *name)
{
  return sw_host_node_find (program->exec.function->body, is_label, (gpointer) name);
}

/* A label that is neither the host function's nor a way out is inside the machine. */
static void
leave_for (SwEvaluator *self, const SwHostNode *node)
{
  const SwMachine *machine = self->program->machine;
  gboolean is_inside = node->name[0] == '_' && !g_str_equal (node->name, "_out")
                       && !(node->kind == SW_CODE_BREAK && g_str_equal (node->name, "_goto"))
                       && sw_find_host_label (self->program, node->name) == NULL;

  for (guint32 i = 0; i < machine->n_actions && !is_inside; i++)
    is_inside =
        sw_host_node_find (self->program->actions[i].body, is_label, (gpointer) node->name) != NULL;
  /* The prologue may enter the machine at an action, which is no start of a run. */
  if (self->phase == SW_PHASE_OF_PROLOGUE && self->frame->caller == NULL && is_inside)
    g_clear_pointer (&self->variables, sw_variables_unref);
  else if (!is_in_action (self))
    self->fuel = 0;
  else if (g_str_equal (node->name, "_again"))
    sw_eval_exit (self, SW_EXIT_GOTO, node, NULL);
  else if (is_inside)
    sw_eval_note_unread (self);
  else
    sw_eval_exit (self, SW_EXIT_LEAVE, node, NULL);
}

static void
evaluate_break (SwEvaluator *self, const SwHostNode *node)
{
  gboolean continues = node->kind == SW_CODE_CONTINUE;
  SwValue value = sw_evaluate (self, node->a);
  SwHostLoop *loop = self->frame->loops;

  while (loop != NULL
         && (node->name != NULL   ? loop->node == NULL || loop->node->name != node->name
             : loop->node == NULL ? FALSE
                                  : loop->node->kind == SW_CODE_BLOCK
                                        || (continues && loop->node->kind == SW_CODE_SWITCH)))
    loop = loop->outer;
  /* In Ruby, a break out of an action passes over the transition's other actions too. */
  if (loop != NULL && loop->node == NULL && self->host == SW_HOST_RUBY && !continues)
    sw_eval_note_unread (self);
  if (loop == NULL && node->name != NULL)
    leave_for (self, node);
  else if (loop == NULL)
    sw_eval_return (self, value);
  else
    {
      sw_eval_join (self, continues ? &loop->continues : &loop->breaks,
                    g_steal_pointer (&self->variables));
      self->frame->n_departures +=
          !continues && (loop->node == NULL || loop->node->kind != SW_CODE_SWITCH);
    }
}

SwValue
sw_evaluate_statement (SwEvaluator *self, const SwHostNode *node)
{
  SwValue value = nothing;

  if (node->kind == SW_CODE_BLOCK)
    return evaluate_block (self, node);
  if (node->kind == SW_CODE_IF)
    return evaluate_if (self, node);
  if (node->kind == SW_CODE_SWITCH)
    return evaluate_switch (self, node);
  if (node->kind == SW_CODE_TRY)
    return evaluate_try (self, node);
  if (node->kind == SW_CODE_LOOP || node->kind == SW_CODE_EACH)
    (node->kind == SW_CODE_LOOP ? sw_evaluate_loop : sw_evaluate_each) (self, node);
  if (self->variables == NULL || node->kind <= SW_CODE_EACH)
    return sw_value_unknown (NULL);
  if (node->kind == SW_CODE_RETURN && !is_in_action (self))
    value = evaluate_results (self, node);
  else if (node->kind == SW_CODE_RETURN || node->kind == SW_CODE_THROW)
    for (const SwHostNode *part = node->a; part != NULL; part = part->next)
      sw_evaluate (self, part);
  self->node = node;
  if (node->kind == SW_CODE_RETURN && is_in_action (self))
    sw_eval_exit (self, SW_EXIT_LEAVE, node, NULL);
  else if (node->kind == SW_CODE_RETURN)
    sw_eval_return (self, value);
  else if (node->kind == SW_CODE_THROW)
    sw_eval_throw (self, TRUE);
  else if (node->kind == SW_CODE_GOTO && node->target != NULL)
    sw_eval_jump (self, node->target);
  else if (node->kind == SW_CODE_GOTO)
    leave_for (self, node);
  else if (node->kind == SW_CODE_BREAK || node->kind == SW_CODE_CONTINUE)
    evaluate_break (self, node);
  else if (node->kind == SW_CODE_UNREAD)
    sw_evaluate_unread (self, node);
  else if (node->kind == SW_CODE_RAGEL || node->kind == SW_CODE_WRITE)
    return sw_evaluate_ragel (self, node);
  return sw_value_unknown (NULL);
}

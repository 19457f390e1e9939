/* What is known of Ruby's own methods. A call's block is its node's c. */
#include "engine/host/eval/evaluator-private.h"

/* These change neither their receiver nor their arguments. */
static const char readers[] =
    "puts print p pp printf sprintf format warn require require_relative Integer Float Rational "
    "Complex to_s to_i to_f to_sym to_a inspect dup clone pack unpack join hash class is_a? "
    "kind_of? respond_to? frozen? downcase upcase strip chomp start_with? end_with? include? key? "
    "count size length empty? any? chr ord first last min max sum bytes chars index slice fetch "
    "encoding valid_encoding? == nil? zero? bytesize";

/* A variable's reader, or a constant of `write data`, which Ruby keeps as a method of the class. */
static gboolean
call_accessor (SwEvaluator *self, const SwCall *call, SwValue *result)
{
  g_autofree char *name = g_strconcat ("@", call->name, NULL);
  const SwDeclaration *declared = sw_program_find (self->program, call->name);
  const char *variable;
  SwValue address;

  if (sw_eval_find_constant (
          self, strchr (call->name, '.') != NULL ? strchr (call->name, '.') + 1 : call->name,
          result))
    return TRUE;
  *result = sw_value_unknown (NULL);
  if (call->receiver.node != NULL && call->receiver.node->kind != SW_CODE_SELF)
    return FALSE;
  g_rec_mutex_lock (&self->program->lock);
  variable = g_hash_table_lookup (self->program->strings.texts, name);
  g_rec_mutex_unlock (&self->program->lock);
  if (variable == NULL && (declared == NULL || declared->kind != SW_DECLARATION_VARIABLE))
    return FALSE;
  address =
      sw_eval_locate_field (self, &self->frame->self, sw_program_intern (self->program, name));
  *result = sw_eval_load (self, &address);
  return TRUE;
}

static gboolean
call_number (SwEvaluator *self, const SwCall *call, SwValue *result)
{
  SwValue number = call->receiver.value;
  SwValue zero = sw_eval_make_int (self, 0);
  const char *name = call->name;

  if (sw_word_is (name, "to_i ord"))
    *result = number;
  else if (sw_word_is (name, "succ next pred"))
    *result = sw_eval_add (self, number, name[0] == 'p' ? -1 : 1);
  else if (sw_word_is (name, "zero? positive? negative?"))
    *result = sw_eval_operate (self,
                               name[0] == 'z'   ? SW_OPERATOR_EQUAL
                               : name[0] == 'p' ? SW_OPERATOR_GREATER
                                                : SW_OPERATOR_LESS,
                               number, zero);
  else if (sw_word_is (name, "even? odd?"))
    *result = sw_eval_operate (
        self, name[0] == 'e' ? SW_OPERATOR_EQUAL : SW_OPERATOR_NOT_EQUAL,
        sw_eval_operate (self, SW_OPERATOR_BIT_AND, number, sw_eval_make_int (self, 1)), zero);
  else if (call->n_arguments == 2 && g_str_equal (name, "between?"))
    *result = sw_eval_operate (
        self, SW_OPERATOR_BIT_AND,
        sw_eval_operate (self, SW_OPERATOR_GREATER_OR_EQUAL, number, call->arguments[0].value),
        sw_eval_operate (self, SW_OPERATOR_LESS_OR_EQUAL, number, call->arguments[1].value));
  else if (g_str_equal (name, "abs"))
    *result = sw_eval_choose_extreme (
        self, number, sw_value_negate (self->host, SW_OPERATOR_SUBTRACT, number), TRUE);
  else
    return FALSE;
  return TRUE;
}

/* min, max, any? and include?, of an array whose items are followed. */
static gboolean
fold (SwEvaluator *self, const SwCall *call, SwValue *result)
{
  SwHostCell *list = sw_eval_find_container (self, &call->receiver);
  SwValue length = sw_eval_get_length (self, &call->receiver);
  gboolean is_extreme = sw_word_is (call->name, "min max");

  if (list == NULL || list->type->kind != SW_TYPE_LIST || !sw_value_is_number (&length)
      || length.number > SW_MAX_ITEMS
      || !sw_word_is (call->name, call->n_arguments == 0 ? "min max any?" : "include?")
      || call->node->c != NULL)
    return FALSE;
  *result = is_extreme ? sw_value_nil () : sw_value_boolean (FALSE);
  for (gint64 i = 0;
       i < length.number && (is_extreme || sw_value_test (self->host, result) != SW_YES); i++)
    {
      SwValue item = sw_eval_load_cell (self, sw_host_cells_get_item (self->cells, list, i));

      if (call->n_arguments > 0)
        item = sw_eval_operate (self, SW_OPERATOR_EQUAL, item, call->arguments[0].value);
      if (is_extreme)
        *result =
            i == 0 ? item : sw_eval_choose_extreme (self, *result, item, call->name[1] == 'a');
      else if (sw_value_test (self->host, &item) != SW_NO)
        *result = sw_value_from_truth (sw_value_test (self->host, &item), &item, result);
    }
  return TRUE;
}

/* data[i].ord is the key, whether data is a string or an array. */
static gboolean
call_text (SwEvaluator *self, const SwCall *call, SwValue *result)
{
  const SwValue *text = &call->receiver.value;
  const SwHostNode *node = call->receiver.node;
  SwValue address = call->receiver.address;

  if (g_str_equal (call->name, "ord") && node->kind == SW_CODE_INDEX
      && address.kind == SW_VALUE_POINTER && address.cell == self->runtime->input
      && sw_host_node_is_pure (node))
    {
      SwOperand base = sw_evaluate_operand (self, node->a);

      address = sw_eval_locate_item (self, &base, sw_evaluate (self, node->b));
    }
  else if (g_str_equal (call->name, "ord") && text->kind == SW_VALUE_SLICE && text->type != NULL
           && text->length > 0)
    address = sw_eval_locate_item (self, &call->receiver, sw_eval_make_int (self, 0));
  else if (text->kind == SW_VALUE_SLICE && g_str_equal (call->name, "pack")
           && text->cell == self->runtime->input && call->n_arguments == 1
           && call->arguments[0].node->kind == SW_CODE_STRING
           && sw_word_is (call->arguments[0].node->name, "c* C* U*"))
    {
      int order;

      *result = *text;
      result->type = sw_host_type_plain (SW_TYPE_STRING);
      if (text->flags != 0
          || !sw_eval_compare_items (self, *text, *text, text->length, FALSE, FALSE, &order))
        *result = sw_value_unknown (NULL);
      return TRUE;
    }
  else
    return FALSE;
  *result = sw_eval_cast (self, sw_eval_load (self, &address), NULL);
  result->type = result->kind == SW_VALUE_INTEGER ? sw_host_type_integer (0, FALSE) : NULL;
  return TRUE;
}

static gboolean
may_change (const char *method)
{
  return g_str_has_suffix (method, "!")
         || sw_word_is (
             method,
             "insert prepend unshift shift replace fill clear delete delete_at delete_if setbyte");
}

/* These run code that is not in the text, with the caller's variables at hand. */
static gboolean
is_reflection (const SwCall *call)
{
  if (call->receiver.node != NULL && call->receiver.node->kind != SW_CODE_SELF)
    return sw_word_is (call->name, "local_variable_set");
  return sw_word_is (
      call->name,
      "eval binding instance_eval instance_variable_set send __send__ public_send method");
}

static gboolean
call_method (SwEvaluator *self, const SwCall *call, SwValue *result)
{
  const SwValue *receiver = &call->receiver.value;

  if (call->node->c != NULL && call->n_arguments == 0
      && (receiver->kind == SW_VALUE_INTEGER
              ? g_str_equal (call->name, "times")
              : g_str_equal (call->name, "each")
                    && (call->receiver.node->kind == SW_CODE_RANGE
                        || sw_eval_find_container (self, &call->receiver) != NULL)))
    {
      sw_eval_iterate_block (self, call->node, &call->receiver);
      return self->has_run_block = TRUE;
    }
  if (call->node->c != NULL && call->n_arguments == 1 && receiver->kind == SW_VALUE_INTEGER
      && g_str_equal (call->name, "upto"))
    {
      sw_eval_count_block (self, call->node, *receiver, call->arguments[0].value);
      return self->has_run_block = TRUE;
    }
  if (g_str_equal (call->name, "nil?"))
    *result = receiver->kind == SW_VALUE_UNKNOWN || receiver->plus != NULL
                  ? sw_value_depending_on (receiver, NULL)
                  : sw_value_boolean (receiver->kind == SW_VALUE_NIL);
  else if (g_str_equal (call->name, "freeze"))
    *result = *receiver;
  else if (receiver->kind == SW_VALUE_INTEGER)
    call_number (self, call, result); /* no method changes a number */
  else if (call_text (self, call, result) || sw_eval_call_container (self, call, result)
           || fold (self, call, result))
    return TRUE;
  else if (sw_word_is (call->name, readers))
    {
      /* Its result may be the receiver, or hold the same items. */
      if (receiver->kind == SW_VALUE_POINTER
          && sw_word_is (call->name, "to_a dup clone first last slice fetch"))
        {
          sw_eval_escape_contents (self, receiver->cell);
          sw_eval_escape (self, g_str_equal (call->name, "to_a") ? receiver : NULL);
        }
      *result = sw_value_depending_on (receiver, NULL);
    }
  /* Any other method may change a string. */
  else if (receiver->kind == SW_VALUE_SLICE && receiver->cell->kind == SW_CELL_TEXT)
    sw_eval_forget (self, receiver->cell, TRUE);
  else if (may_change (call->name) && call->receiver.address.kind == SW_VALUE_POINTER
           && call->receiver.address.cell->variable == SW_VARIABLE_DATA)
    sw_eval_write_input (self, receiver);
  else if (receiver->kind == SW_VALUE_SLICE && receiver->cell == self->runtime->input
           && receiver->type != NULL)
    sw_eval_store (self, &call->receiver.address, sw_value_unknown (NULL));
  else
    return FALSE;
  return TRUE;
}

gboolean
sw_eval_call_ruby_library (SwEvaluator *self, const SwCall *call, SwValue *result)
{
  if (call->n_arguments == 0 && call->node->c == NULL && call_accessor (self, call, result))
    return TRUE;
  *result = sw_value_unknown (NULL);
  if (is_reflection (call)
      || (self->phase == SW_PHASE_OF_ACTION && g_str_equal (call->name, "super")))
    {
      if (g_str_equal (call->name, "method"))
        *result = (SwValue){ SW_VALUE_UNKNOWN, SW_VALUE_HOLDS, .cell = self->runtime->self };
      sw_eval_note_unread (self);
      sw_eval_forget_all (self);
      return TRUE;
    }
  if (call->receiver.node != NULL)
    return call_method (self, call, result);
  if (sw_word_is (call->name, "exit exit! abort Kernel.exit"))
    sw_eval_throw (self, FALSE);
  else if (g_str_equal (call->name, "loop") && call->node->c != NULL)
    {
      sw_eval_repeat (self, call->node, call->node->c->declaration->body, NULL, NULL);
      self->has_run_block = TRUE;
    }
  else if (call->n_arguments == 0 && call->node->c == NULL && g_str_equal (call->name, "Array.new"))
    *result =
        sw_pointer_to (sw_eval_allocate (self, call->node, sw_host_type_plain (SW_TYPE_LIST)));
  else
    {
      self->result.calls_outside = TRUE;
      return sw_word_is (call->name, readers);
    }
  return TRUE;
}

/* Operators and casts on values that lead somewhere. Those on numbers are in arithmetic.c. */
#include "engine/host/eval/evaluator-private.h"

#include "engine/base/compare.h"

/* The input may lie in a buffer that is not known, whose variable then stands as a symbol. */
static SwValue
operate_on_buffer (SwEvaluator *self, SwHostOperator op, SwValue a, SwValue b)
{
  SwValue start = sw_eval_make_position (self, 0, NULL);

  if (op == SW_OPERATOR_SUBTRACT && a.kind == SW_VALUE_POINTER && a.cell == self->runtime->input
      && (b.flags & SW_VALUE_IS_COPY) && !(b.flags & SW_VALUE_VARIES)
      && (b.type == NULL || b.type->kind == SW_TYPE_POINTER) && !(a.flags & SW_VALUE_ANYWHERE)
      && a.minus == NULL)
    return (SwValue){ SW_VALUE_INTEGER,   SW_VALUE_IS_POSITION, sw_host_type_integer (64, FALSE),
                      .number = a.number, .plus = a.plus,       .minus = b.cell };
  if (op == SW_OPERATOR_ADD && (a.flags & SW_VALUE_IS_COPY) && b.kind == SW_VALUE_INTEGER
      && b.minus == a.cell)
    {
      start.number = b.number;
      start.plus = b.plus;
      return start;
    }
  return sw_value_unknown (NULL);
}

static SwValue
operate_on_pointers (SwEvaluator *self, SwHostOperator op, SwValue a, SwValue b)
{
  gboolean is_placed = !((a.flags | b.flags) & SW_VALUE_ANYWHERE);
  gboolean is_equality = op == SW_OPERATOR_EQUAL || op == SW_OPERATOR_NOT_EQUAL;
  gint64 stride =
      sw_eval_advance (self, (SwValue){ SW_VALUE_POINTER, .type = a.type, .cell = a.cell },
                       sw_eval_make_int (self, 1), FALSE)
          .number;

  if (a.cell != b.cell)
    return is_equality && self->host != SW_HOST_RUBY && a.cell->kind == SW_CELL_VARIABLE
                   && b.cell->kind == SW_CELL_VARIABLE
               ? sw_value_boolean (op == SW_OPERATOR_NOT_EQUAL)
               : sw_value_unknown (NULL);
  if (!is_placed || !sw_value_add_terms (&a, &b, TRUE)
      || (op != SW_OPERATOR_SUBTRACT && !sw_operator_compares (op)))
    return sw_value_unknown (NULL);
  a = (SwValue){ SW_VALUE_INTEGER,
                 a.cell == self->runtime->input ? SW_VALUE_IS_POSITION : 0,
                 sw_host_type_integer (64, FALSE),
                 .number = a.number,
                 .plus = a.plus,
                 .minus = a.minus };
  if (op != SW_OPERATOR_SUBTRACT)
    return sw_value_is_number (&a)
               ? sw_value_boolean (sw_operator_holds (op, SW_COMPARE (a.number, 0)))
               : sw_value_unknown (NULL);
  return stride == 1 ? a : sw_value_unknown (a.type);
}

SwValue
sw_eval_operate (SwEvaluator *self, SwHostOperator op, SwValue a, SwValue b)
{
  gboolean moves = op == SW_OPERATOR_ADD || op == SW_OPERATOR_SUBTRACT;

  if (a.kind == SW_VALUE_POINTER && b.kind == SW_VALUE_POINTER)
    return operate_on_pointers (self, op, a, b);
  if (a.kind == SW_VALUE_SLICE && b.kind == SW_VALUE_SLICE && self->host != SW_HOST_JAVA
      && (op == SW_OPERATOR_EQUAL || op == SW_OPERATOR_NOT_EQUAL))
    return op == SW_OPERATOR_EQUAL
               ? sw_eval_slices_equal (self, &a, &b)
               : sw_value_negate (self->host, SW_OPERATOR_NOT, sw_eval_slices_equal (self, &a, &b));
  if (moves && (self->host == SW_HOST_C || self->host == SW_HOST_D))
    {
      gboolean is_swapped = op == SW_OPERATOR_ADD
                            && (b.kind == SW_VALUE_POINTER
                                || (a.kind == SW_VALUE_INTEGER && b.kind == SW_VALUE_UNKNOWN));
      SwValue pointer = is_swapped ? b : a, count = is_swapped ? a : b;
      SwValue in_buffer = operate_on_buffer (self, op, pointer, count);

      if (in_buffer.kind != SW_VALUE_UNKNOWN)
        return in_buffer;
      if (sw_host_type_is (pointer.type, SW_TYPE_POINTER) && (pointer.flags & SW_VALUE_IS_COPY)
          && count.kind == SW_VALUE_INTEGER && count.number != 0)
        pointer = sw_eval_follow (self, &pointer);
      if (pointer.kind == SW_VALUE_POINTER
          && (count.kind != SW_VALUE_UNKNOWN || op == SW_OPERATOR_ADD
              || sw_host_type_is (count.type, SW_TYPE_INTEGER)))
        return sw_eval_advance (self, pointer, count, op == SW_OPERATOR_SUBTRACT);
    }
  return sw_value_combine (self->host, op, a, b);
}

SwValue
sw_eval_add (SwEvaluator *self, SwValue value, gint64 number)
{
  return sw_eval_operate (self, SW_OPERATOR_ADD, value, sw_eval_make_int (self, number));
}

/* Java's Integer is an object, and an interface of Go that holds a nil pointer is not nil itself.
 */
static gboolean
is_boxed (const SwEvaluator *self, const SwValue *value, const SwHostType *type)
{
  if (self->host == SW_HOST_JAVA)
    return value->kind == SW_VALUE_INTEGER && sw_host_type_is (type, SW_TYPE_POINTER);
  return self->host == SW_HOST_GO && value->kind == SW_VALUE_NIL
         && type == sw_host_type_plain (SW_TYPE_POINTER) && value->type != NULL
         && value->type != type;
}

SwValue
sw_eval_cast (SwEvaluator *self, SwValue value, const SwHostType *type)
{
  type = sw_eval_resolve (self, type);
  if (value.kind == SW_VALUE_POINTER && sw_host_type_is (type, SW_TYPE_POINTER)
      && self->host == SW_HOST_C)
    value.type =
        type->item != NULL ? sw_eval_get_item_type (self, type) : sw_host_type_plain (SW_TYPE_VOID);
  else if (value.kind == SW_VALUE_POINTER && type != NULL && type->kind > SW_TYPE_BOOLEAN
           && type->kind <= SW_TYPE_FLOAT)
    {
      sw_eval_escape (self, &value);
      return sw_value_unknown (type);
    }
  else if (is_boxed (self, &value, type))
    return sw_value_unknown (type);
  else if (value.kind == SW_VALUE_NIL && sw_host_type_is (type, SW_TYPE_MAP))
    value.type = type;
  return sw_host_type_is (type, SW_TYPE_REFERENCE) ? value
                                                   : sw_value_convert (self->host, value, type);
}

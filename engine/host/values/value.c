#include "engine/host/values/value.h"

static gboolean
is_unknown (const SwValue *value)
{
  return value != NULL && value->kind == SW_VALUE_UNKNOWN;
}

SwValue
sw_value_depending_on (const SwValue *a, const SwValue *b)
{
  SwValue value = { SW_VALUE_UNKNOWN };

  if (is_unknown (a) != is_unknown (b) || (is_unknown (a) && a->cell == b->cell))
    {
      const SwValue *unknown = is_unknown (a) ? a : b;

      value.cell = unknown->flags & (SW_VALUE_HOLDS | SW_VALUE_VARIES) ? NULL : unknown->cell;
    }
  return value;
}

gboolean
sw_value_is_same (const SwValue *a, const SwValue *b)
{
  return a->kind == b->kind && a->cell == b->cell && a->number == b->number
         && a->length == b->length && a->plus == b->plus && a->minus == b->minus
         && ((a->flags ^ b->flags) & ~SW_VALUE_IS_POSITION) == 0;
}

SwValue
sw_value_join (const SwValue *a, const SwValue *b, const SwValue *cause)
{
  SwValue value = *a;

  if (sw_value_is_same (a, b))
    return a->kind == SW_VALUE_INTEGER && a->type != b->type && a->number < 0
               ? sw_value_unknown (NULL)
               : value;
  if (a->kind == b->kind && a->cell == b->cell
      && (a->kind == SW_VALUE_SLICE
          || (a->kind == SW_VALUE_POINTER && (a->flags & b->flags & SW_VALUE_IN_ARRAY))))
    {
      value.flags |= b->flags;
      if (a->number != b->number || a->plus != b->plus || a->minus != b->minus)
        value = (SwValue){ a->kind, value.flags | SW_VALUE_ANYWHERE, a->type, .cell = a->cell,
                           .length = a->length };
      if (a->length != b->length)
        value.flags |= SW_VALUE_ANY_LENGTH, value.length = 0;
      return value;
    }
  if (is_unknown (a) && (a->flags & SW_VALUE_HOLDS))
    return *a;
  if (is_unknown (b) && (b->flags & SW_VALUE_HOLDS))
    return *b;
  value = sw_value_depending_on (a, b);
  if (is_unknown (cause))
    value = is_unknown (a) || is_unknown (b) ? sw_value_depending_on (&value, cause)
                                             : sw_value_depending_on (cause, NULL);
  value.type = a->type == b->type && a->kind != SW_VALUE_POINTER && b->kind != SW_VALUE_POINTER
                   ? a->type
                   : NULL;
  return value;
}

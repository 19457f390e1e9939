/* What is known of Go's built-in functions and of its standard library. */
#include "engine/host/eval/evaluator-private.h"

/* It writes into the slice's own array, as Go does when there is room. Whether there is room is not
 * known, so an item that this replaces is unknown to other slices of it. */
static SwValue
append_items (SwEvaluator *self, const SwCall *call)
{
  SwValue slice = call->arguments[0].value;
  SwValue length = sw_eval_get_length (self, &call->arguments[0]);
  const SwHostType *type = slice.kind == SW_VALUE_NIL && slice.type != NULL
                               ? slice.type
                               : call->arguments[0].address.type;

  if (slice.kind == SW_VALUE_SLICE && slice.cell == self->runtime->stack)
    return slice;
  sw_eval_log_write_through (self, &slice);
  if (sw_value_is_zero (&length)
      && (slice.kind == SW_VALUE_NIL
          || (slice.kind == SW_VALUE_SLICE && slice.cell->kind > SW_CELL_OBJECT)))
    slice = (SwValue){ SW_VALUE_SLICE, .cell = sw_eval_allocate (self, call->node, type) };
  if (slice.kind != SW_VALUE_SLICE || slice.cell->kind != SW_CELL_OBJECT || call->has_more
      || (slice.flags & (SW_VALUE_ANYWHERE | SW_VALUE_ANY_LENGTH)))
    {
      for (guint i = 1; i < call->n_arguments; i++)
        sw_eval_escape (self, &call->arguments[i].value);
      if (slice.kind == SW_VALUE_SLICE && slice.cell->kind <= SW_CELL_OBJECT)
        sw_eval_forget (self, slice.cell, FALSE);
      else if (slice.kind == SW_VALUE_UNKNOWN)
        sw_eval_forget_aliases (self, NULL, sw_eval_get_item_type (self, type));
      return sw_value_unknown (NULL);
    }
  for (guint32 i = 0; i < self->variables->length; i++)
    {
      const SwBinding *other = &self->variables->bindings[i];

      if (sw_value_refers (&other->value) && other->value.cell == slice.cell
          && other->cell->parent != self->runtime->escaped)
        sw_variables_set (&self->variables, other->cell,
                          &(SwValue){ other->value.kind, SW_VALUE_ANYWHERE | other->value.flags,
                                      other->value.type, .cell = slice.cell,
                                      .length = other->value.length });
    }
  for (guint i = 1; i < call->n_arguments; i++)
    {
      SwHostCell *place =
          sw_host_cells_get_item (self->cells, slice.cell, slice.number + slice.length++);

      if (place != NULL)
        sw_eval_store_cell (self, place, call->arguments[i].value);
      else
        sw_eval_escape (self, &call->arguments[i].value);
    }
  return slice;
}

static SwValue
make (SwEvaluator *self, const SwCall *call)
{
  const SwHostNode *name = call->arguments[0].node;
  const SwHostType *type =
      sw_eval_resolve (self, name->kind != SW_CODE_NAME ? name->type
                             : sw_program_find_type (self->program, name->name) != NULL
                                 ? sw_program_find_type (self->program, name->name)
                                 : sw_host_type_find_builtin (self->host, name->name));
  const SwValue *length = &call->arguments[1].value;
  SwHostCell *cell;

  if (type == NULL)
    return sw_value_unknown (NULL);
  cell = sw_eval_allocate (self, call->node, type);
  if (call->name[0] == 'n' && type->kind < SW_TYPE_ARRAY)
    sw_eval_store_cell (self, cell, sw_eval_cast (self, sw_eval_make_int (self, 0), type));
  if (call->name[0] == 'n' || type->kind == SW_TYPE_MAP)
    return sw_pointer_to (cell);
  if (type->kind != SW_TYPE_SLICE || call->n_arguments < 2)
    return sw_value_unknown (NULL);
  return (SwValue){ SW_VALUE_SLICE, sw_value_is_number (length) ? 0 : SW_VALUE_ANY_LENGTH,
                    .cell = cell, .length = sw_value_is_number (length) ? length->number : 0 };
}

static SwValue
has_affix (SwEvaluator *self, const SwCall *call, gboolean is_suffix)
{
  SwValue whole = sw_eval_get_length (self, &call->arguments[0]);
  SwValue length = sw_eval_get_length (self, &call->arguments[1]);
  SwValue part = call->arguments[0].value;

  if (!sw_value_is_number (&whole) || !sw_value_is_number (&length))
    return sw_value_unknown (NULL);
  if (length.number > whole.number)
    return sw_value_boolean (FALSE);
  part.number += is_suffix ? whole.number - length.number : 0;
  part.length = length.number;
  return sw_eval_slices_equal (self, &part, &call->arguments[1].value);
}

static SwValue
trim_space (SwEvaluator *self, SwOperand text)
{
  SwValue *slice = &text.value;

  if (slice->kind != SW_VALUE_SLICE || (slice->flags & SW_VALUE_ANY_LENGTH))
    return sw_value_unknown (NULL);
  for (guint is_end = 0; is_end < 2; is_end++)
    while (slice->length > 0)
      {
        SwValue address = sw_eval_locate_item (
            self, &text, sw_eval_make_int (self, is_end ? slice->length - 1 : 0));
        SwValue item = sw_eval_load (self, &address);

        if (!sw_value_is_number (&item) || item.number > 127)
          return sw_value_unknown (NULL);
        if (!g_ascii_isspace ((char) item.number) && item.number != '\v')
          break;
        slice->number += !is_end;
        slice->length--;
      }
  return slice->length > 0 ? *slice
                           : (SwValue){ SW_VALUE_SLICE, .type = slice->type, .cell = slice->cell };
}

/* fmt calls the methods of such an argument, such as Write and String. */
static gboolean
passes_object (const SwCall *call)
{
  for (guint i = 0; i < call->n_arguments; i++)
    if (call->arguments[i].value.kind == SW_VALUE_POINTER
        && sw_host_type_is (call->arguments[i].value.cell->type, SW_TYPE_RECORD))
      return TRUE;
  return FALSE;
}

gboolean
sw_eval_call_go_library (SwEvaluator *self, const SwCall *call, SwValue *result)
{
  const char *name = call->name;
  guint n = call->n_arguments;

  *result = sw_value_unknown (NULL);
  if (call->receiver.node != NULL)
    return FALSE;
  if (sw_word_is (
          name, "panic os.Exit log.Fatal log.Fatalf log.Fatalln log.Panic log.Panicf log.Panicln"))
    sw_eval_throw (self, FALSE);
  else if (n == 1 && g_str_equal (name, "len"))
    *result = sw_eval_get_length (self, &call->arguments[0]);
  else if (n >= 1 && g_str_equal (name, "append"))
    *result = append_items (self, call);
  else if (n >= 1 && sw_word_is (name, "make new"))
    *result = make (self, call);
  else if (n == 2 && sw_word_is (name, "min max"))
    *result = sw_eval_choose_extreme (self, call->arguments[0].value, call->arguments[1].value,
                                      name[1] == 'a');
  else if (n == 2 && g_str_equal (name, "bytes.Equal"))
    *result = sw_eval_slices_equal (self, &call->arguments[0].value, &call->arguments[1].value);
  else if (n == 2
           && sw_word_is (name,
                          "bytes.HasPrefix strings.HasPrefix bytes.HasSuffix strings.HasSuffix"))
    *result = has_affix (self, call, strstr (name, "Suffix") != NULL);
  else if (n == 1 && sw_word_is (name, "bytes.TrimSpace strings.TrimSpace"))
    *result = trim_space (self, call->arguments[0]);
  else if (n == 2 && g_str_equal (name, "copy") && call->arguments[0].value.kind == SW_VALUE_SLICE)
    sw_eval_store (
        self,
        &(SwValue){ SW_VALUE_POINTER, SW_VALUE_ANYWHERE, .cell = call->arguments[0].value.cell },
        *result);
  else if (sw_word_is (name, "cap print println errors.New") || g_str_has_prefix (name, "strconv.")
           || (g_str_has_prefix (name, "strings.") && strstr (name, "Func") == NULL
               && !g_str_equal (name, "strings.Map"))
           || (g_str_has_prefix (name, "fmt.") && strstr (name, "can") == NULL
               && !passes_object (call)))
    {
      self->unread_call = call->node;
      self->result.calls_outside = TRUE;
    }
  else
    return FALSE;
  return TRUE;
}

/* Declarations, initialisers and new objects. */
#include "engine/host/eval/evaluator-private.h"

#define MAX_NESTING 4

static const SwValue zero = { .kind = SW_VALUE_ZERO };

SwHostCell *
sw_eval_allocate (SwEvaluator *self, const SwHostNode *node, const SwHostType *type)
{
  SwHostCell *cell = sw_host_cells_get_made (self->cells, SW_CELL_OBJECT, node, type);

  sw_refer (sw_pointer_to (cell));
  sw_eval_renew (self, cell);
  if (self->variables != NULL)
    sw_variables_set (&self->variables, cell, &zero);
  return cell;
}

void
sw_eval_separate_objects (SwOperand *operands, guint n)
{
  const SwOperand *last = &operands[n - 1];

  if (last->node->kind != SW_CODE_CALL || !sw_value_refers (&last->value)
      || last->value.cell->kind != SW_CELL_OBJECT)
    return;
  for (SwOperand *other = operands; other < last; other++)
    if (sw_value_refers (&other->value) && other->value.cell == last->value.cell)
      other->value = sw_value_unknown (NULL);
}

static const SwDeclaration *
find_constructor (const SwEvaluator *self, const SwHostType *type)
{
  const SwDeclaration *one = sw_host_type_is (type, SW_TYPE_RECORD) && type->name != NULL
                                 ? sw_program_find (self->program, type->name)
                                 : NULL;

  while (one != NULL && (one->kind != SW_DECLARATION_FUNCTION || one->owner != type->name))
    one = one->same_name;
  return one;
}

static gboolean
has_constructor (const SwEvaluator *self, const SwHostType *type, guint depth)
{
  type = sw_eval_resolve (self, type);
  if (self->host == SW_HOST_GO || type == NULL || depth > MAX_NESTING)
    return FALSE;
  if (type->kind != SW_TYPE_RECORD)
    return type->kind == SW_TYPE_ARRAY && has_constructor (self, type->item, depth + 1);
  for (const SwDeclaration *field = type->members; field != NULL; field = field->next)
    if (field->code.first != NULL
        || (self->program->is_cxx && has_constructor (self, field->type, depth + 1)))
      return TRUE;
  return type->item != NULL || find_constructor (self, type) != NULL;
}

gboolean
sw_eval_has_constructor (const SwEvaluator *self, const SwHostType *type)
{
  return has_constructor (self, type, 0);
}

static void
evaluate_and_escape (SwEvaluator *self, const SwHostNode *node)
{
  SwOperand operand = sw_evaluate_operand (self, node);

  sw_eval_escape (self, &operand.value);
}

/* Returns whether it could tell where each item goes. */
static gboolean
fill_record (SwEvaluator *self, SwHostCell *cell, const SwHostNode *item)
{
  const SwDeclaration *field = cell->type->members;
  gboolean is_clear = TRUE;

  for (; item != NULL; item = item->next, field = field != NULL ? field->next : NULL)
    {
      const SwHostNode *value = item->kind == SW_CODE_PAIR ? item->b : item;
      SwHostCell *member;

      if (item->kind == SW_CODE_PAIR)
        field = sw_program_find_field (self->program, cell->type, item->name);
      member = field != NULL && field->name != NULL
                   ? sw_host_cells_get_field (self->cells, cell, field->name, NULL)
                   : NULL;
      /* C lets the braces around an inner aggregate be left out. */
      is_clear &= member != NULL
                  && (self->host != SW_HOST_C || value->kind == SW_CODE_COMPOSITE
                      || value->kind == SW_CODE_STRING || item->kind == SW_CODE_PAIR
                      || (member->type != NULL && member->type->kind <= SW_TYPE_REFERENCE));
      if (is_clear)
        sw_eval_initialise (self, member, value);
      else
        evaluate_and_escape (self, value);
    }
  return is_clear;
}

/* Returns how many items there are, or -1 if it could not tell where each goes. */
static gint64
fill_array (SwEvaluator *self, SwHostCell *cell, const SwHostNode *item)
{
  gboolean is_clear = cell->type != NULL && cell->type->kind != SW_TYPE_MAP;
  gint64 index = 0, n = 0;

  for (; item != NULL; item = item->next, index++)
    {
      const SwHostNode *value = item->kind == SW_CODE_PAIR ? item->b : item;
      SwHostCell *place;

      if (item->kind == SW_CODE_PAIR)
        {
          SwValue key = sw_evaluate (self, item->a);

          is_clear &= sw_value_is_number (&key) && key.number >= 0 && key.number < G_MAXINT32
                      && self->host != SW_HOST_RUBY;
          index = is_clear ? key.number : 0;
        }
      n = MAX (n, index + 1);
      place = sw_host_cells_get_item (self->cells, cell, index);
      is_clear &= value->kind != SW_CODE_SPREAD
                  && (!is_clear || place == NULL || self->host != SW_HOST_C
                      || value->kind == SW_CODE_COMPOSITE
                      || (value->kind == SW_CODE_STRING && cell->type->kind == SW_TYPE_ARRAY)
                      || (place->type != NULL && place->type->kind <= SW_TYPE_REFERENCE));
      if (is_clear && place != NULL)
        sw_eval_initialise (self, place, value);
      else if (value->kind > SW_CODE_NIL)
        evaluate_and_escape (self, value);
    }
  return is_clear || n == 0 ? n : -1;
}

/* Constructors are not followed. What they are given may be kept. */
static void
construct (SwEvaluator *self, const SwHostNode *node, const SwHostNode *arguments, SwHostCell *cell)
{
  SwCall call = { node, .name = NULL };

  for (const SwHostNode *argument = arguments;
       argument != NULL && call.n_arguments < SW_MAX_ARGUMENTS; argument = argument->next)
    {
      call.arguments[call.n_arguments] = sw_evaluate_operand (self, argument);
      sw_eval_escape (self, &call.arguments[call.n_arguments++].value);
    }
  self->node = node;
  sw_eval_note_captures (self, call.arguments, call.n_arguments);
  if (cell->type != NULL && cell->type->kind == SW_TYPE_RECORD && cell->type->name != NULL)
    {
      const SwDeclaration *constructor = find_constructor (self, cell->type);

      if (constructor != NULL && constructor->code.first != NULL)
        sw_eval_forget_named (self, constructor);
      sw_eval_call_unread (self, &call, constructor);
    }
  else if (cell->type == NULL && arguments != NULL)
    sw_eval_call_unread (self, &call, NULL);
  if (arguments != NULL || cell->type == NULL || sw_eval_has_constructor (self, cell->type))
    sw_eval_forget (self, cell, FALSE);
}

static gint64
fill (SwEvaluator *self, SwHostCell *cell, const SwHostNode *composite)
{
  const SwHostNode *items = composite->a;
  gboolean is_zeroed = cell->type != NULL && !sw_eval_has_constructor (self, cell->type);
  gint64 n;

  if (self->program->is_cxx && find_constructor (self, cell->type) != NULL)
    {
      construct (self, composite, items, cell);
      return -1;
    }

  if (is_zeroed)
    sw_eval_store_cell (self, cell, zero);
  /* { 0 } clears anything. */
  if (self->host == SW_HOST_C && items != NULL && items->next == NULL
      && items->kind == SW_CODE_NUMBER && items->number == 0
      && !sw_host_type_is (cell->type, SW_TYPE_LIST))
    items = NULL;
  if (sw_host_type_is (cell->type, SW_TYPE_RECORD))
    n = fill_record (self, cell, items) ? 0 : -1;
  else
    n = fill_array (self, cell, items);
  n = is_zeroed ? n : -1;
  if (n < 0)
    {
      sw_eval_escape_contents (self, cell);
      sw_eval_forget (self, cell, FALSE);
    }
  else if (cell->type->kind == SW_TYPE_LIST || cell->type->kind == SW_TYPE_MAP)
    sw_eval_store_length (self, cell, sw_eval_make_int (self, n));
  return n;
}

SwValue
sw_evaluate_composite (SwEvaluator *self, const SwHostNode *node, const SwHostType *type)
{
  SwHostCell *cell;
  gint64 n;

  type = sw_eval_resolve (self, type);
  if (sw_host_type_is (type, SW_TYPE_POINTER) && self->host == SW_HOST_GO)
    {
      SwValue target = sw_evaluate_composite (self, node, type->item);

      return target.kind == SW_VALUE_AGGREGATE ? sw_pointer_to (target.cell)
                                               : sw_value_unknown (type);
    }
  if (type != NULL && type->kind <= SW_TYPE_REFERENCE)
    return sw_eval_cast (
        self, node->a != NULL ? sw_evaluate (self, node->a) : sw_eval_make_int (self, 0), type);
  cell = sw_eval_allocate (self, node, type);
  n = fill (self, cell, node);
  if (type == NULL || cell->type != type)
    return sw_value_unknown (type);
  if (type->kind == SW_TYPE_SLICE)
    return (SwValue){ SW_VALUE_SLICE, n < 0 ? SW_VALUE_ANY_LENGTH : 0, .cell = cell,
                      .length = MAX (n, 0) };
  if (type->kind == SW_TYPE_MAP || self->host == SW_HOST_RUBY)
    return sw_pointer_to (cell);
  return (SwValue){ SW_VALUE_AGGREGATE, .type = type, .cell = cell };
}

static gboolean
needs_conversion (const SwEvaluator *self, const SwHostCell *reference, const SwValue *address)
{
  const SwHostType *type = sw_eval_get_item_type (self, reference->type);

  return address->kind != SW_VALUE_POINTER
         || (sw_host_type_is (type, SW_TYPE_INTEGER) && address->type != NULL
             && address->type != type);
}

void
sw_eval_bind (SwEvaluator *self, SwHostCell *cell, const SwOperand *operand)
{
  SwValue value = operand->value;

  if (sw_host_type_is (cell->type, SW_TYPE_REFERENCE))
    {
      /* A reference to a value that is nowhere keeps it in a cell of its own. */
      if (operand->address.kind == SW_VALUE_NIL
          || (cell->type->is_read_only && needs_conversion (self, cell, &operand->address)))
        {
          SwHostCell *own = sw_host_cells_get_item (
              self->cells, sw_host_cells_get_child (self->cells, cell, SW_CELL_TARGET), 0);

          sw_eval_store_cell (self, own, value);
          return;
        }
      value = operand->address.kind == SW_VALUE_POINTER ? sw_refer (operand->address)
                                                        : sw_value_unknown (NULL);
    }
  /* A Go constant takes the type int when it becomes a variable's. */
  else if (cell->declaration != NULL && cell->declaration->is_inferred && self->host == SW_HOST_GO
           && cell->declaration->kind == SW_DECLARATION_VARIABLE && value.kind == SW_VALUE_INTEGER
           && value.type != NULL && value.type->bits == 0)
    value.type = sw_host_type_integer (
        operand->node != NULL && operand->node->lexemes.first->kind == SW_LEXEME_CHARACTER ? 32
                                                                                           : 64,
        FALSE);
  if (sw_host_type_is (value.type, SW_TYPE_INTEGER) && value.type->item != NULL
      && value.kind != SW_VALUE_POINTER)
    value.type = value.type->item;
  if (value.kind == SW_VALUE_AGGREGATE && cell->declaration != NULL
      && cell->declaration->is_inferred)
    sw_host_cells_infer (self->cells, cell, value.type);
  self->is_binding = TRUE;
  sw_eval_store_cell (self, cell, value);
  self->is_binding = FALSE;
}

void
sw_eval_declare (SwEvaluator *self, const SwDeclaration *declaration, const SwOperand *operand)
{
  SwHostCell *cell = sw_eval_get_cell (self, declaration);

  sw_eval_renew (self, cell);
  sw_eval_bind (self, cell, operand);
}

void
sw_eval_initialise (SwEvaluator *self, SwHostCell *cell, const SwHostNode *node)
{
  SwOperand operand;

  if (self->variables == NULL)
    return;
  if (node->kind == SW_CODE_COMPOSITE && node->type == NULL
      && (cell->type == NULL || cell->type->kind == SW_TYPE_ARRAY
          || cell->type->kind == SW_TYPE_RECORD || cell->type->kind == SW_TYPE_LIST))
    {
      fill (self, cell, node);
      return;
    }
  if (node->kind == SW_CODE_COMPOSITE && node->type == NULL && node->a != NULL
      && sw_host_type_is (cell->type, SW_TYPE_REFERENCE))
    node = node->a;
  if (node->kind == SW_CODE_STRING && sw_host_type_is (cell->type, SW_TYPE_ARRAY))
    {
      sw_eval_store_cell (self, cell, zero);
      for (gint64 i = 0; i < MIN (node->number, SW_MAX_ITEMS); i++)
        sw_eval_store_cell (self, sw_host_cells_get_item (self->cells, cell, i),
                            sw_eval_make_int (self, node->name[i]));
      return;
    }
  operand = node->kind == SW_CODE_COMPOSITE && node->type == NULL
                ? sw_operand_of (sw_evaluate_composite (self, node, cell->type), node)
            : sw_host_type_is (cell->type, SW_TYPE_REFERENCE) ? sw_evaluate_referent (self, node)
                                                              : sw_evaluate_operand (self, node);
  sw_eval_note_captures (self, &operand, 1);
  sw_eval_bind (self, cell, &operand);
}

SwValue
sw_evaluate_declaration (SwEvaluator *self, const SwHostNode *node)
{
  SwHostCell *cell = sw_eval_get_cell (self, node->declaration);
  const SwHostNode *value = node->a;

  if (self->phase == SW_PHASE_OF_ACTION || !cell->leads_to_machine)
    sw_eval_renew (self, cell);
  if (node->b != NULL && node->b->next == NULL && cell->type != NULL
      && cell->type->kind <= SW_TYPE_REFERENCE)
    value = node->b;
  self->node = node;
  if (value != NULL)
    sw_eval_initialise (self, cell, value);
  else if (node->b != NULL || find_constructor (self, cell->type) != NULL)
    construct (self, node, node->b, cell);
  else if (self->host == SW_HOST_GO ? !node->declaration->is_inferred
                                    : sw_host_type_is (cell->type, SW_TYPE_LIST))
    sw_eval_store_cell (self, cell, zero);
  return sw_eval_load_cell (self, cell);
}

SwValue
sw_evaluate_new (SwEvaluator *self, const SwHostNode *node)
{
  const SwHostType *type = sw_eval_resolve (self, node->type);
  SwValue length;
  SwHostCell *cell;

  if (node->a == NULL)
    {
      if (sw_host_type_is (type, SW_TYPE_POINTER) && self->host != SW_HOST_C)
        type = sw_eval_get_item_type (self, type);
      cell = sw_eval_allocate (self, node, type);
      construct (self, node, node->b, cell);
      if (self->host == SW_HOST_C && !sw_host_type_is (type, SW_TYPE_LIST))
        sw_eval_forget (self, cell, FALSE);
      return sw_host_type_is (type, SW_TYPE_STRING) ? sw_value_unknown (type)
                                                    : sw_pointer_to (cell);
    }
  length = sw_evaluate (self, node->a);
  if (self->host == SW_HOST_C)
    return sw_value_unknown (NULL);
  return (SwValue){ SW_VALUE_SLICE, sw_value_is_number (&length) ? 0 : SW_VALUE_ANY_LENGTH,
                    .cell = sw_eval_allocate (self, node, node->type),
                    .length = sw_value_is_number (&length) ? length.number : 0 };
}

/* The values of `a, b = f ()`, `a, b = list` and `a, ok = map[key]`. */
static void
unpack (SwEvaluator *self, SwOperand *values, guint n)
{
  SwOperand source = values[0];
  SwHostCell *list = source.value.kind == SW_VALUE_AGGREGATE && self->host == SW_HOST_GO
                             && source.node->kind == SW_CODE_CALL
                         ? source.value.cell
                     : self->host == SW_HOST_RUBY ? sw_eval_find_container (self, &source)
                                                  : NULL;
  SwValue length = sw_eval_get_length (self, &source);

  for (guint i = 0; i < n; i++)
    {
      values[i] = sw_operand_unknown ();
      if (list != NULL
          && (self->host == SW_HOST_GO || (sw_value_is_number (&length) && i < length.number)))
        values[i].value = sw_eval_load_cell (self, sw_host_cells_get_item (self->cells, list, i));
    }
  if (self->host == SW_HOST_GO && source.container != NULL)
    {
      length = sw_eval_load_length (self, source.container);
      values[0] = source;
      if (sw_value_is_zero (&length))
        values[1].value = sw_value_boolean (FALSE);
    }
}

/* Whether a value stands for what one of the first targets held, before it was assigned. */
static gboolean
is_overwritten (SwEvaluator *self, const SwValue *value, const SwOperand *targets, guint n)
{
  for (guint i = 0; i < n && value->kind == SW_VALUE_UNKNOWN && !(value->flags & SW_VALUE_HOLDS);
       i++)
    if (value->cell != NULL && value->cell == sw_eval_find_cell (self, &targets[i].address))
      return TRUE;
  return FALSE;
}

SwValue
sw_evaluate_parallel (SwEvaluator *self, const SwHostNode *node)
{
  SwOperand targets[SW_MAX_ARGUMENTS], values[SW_MAX_ARGUMENTS];
  guint n_targets = 0, n_values = 0;
  gboolean is_paired = TRUE;

  for (const SwHostNode *target = node->a; target != NULL && n_targets < SW_MAX_ARGUMENTS;
       target = target->next)
    targets[n_targets++] = target->kind == SW_CODE_DECLARE ? (SwOperand){ .node = target }
                                                           : sw_eval_locate (self, target);
  for (const SwHostNode *value = node->b; value != NULL && n_values < SW_MAX_ARGUMENTS;
       value = value->next)
    {
      SwOperand *operand = &values[n_values++];

      *operand = sw_evaluate_operand (self, value);
      sw_eval_separate_objects (values, n_values);
      is_paired &= value->kind != SW_CODE_SPREAD;
      if (operand->value.kind == SW_VALUE_AGGREGATE && node->b->next != NULL
          && value->kind != SW_CODE_COMPOSITE)
        {
          SwHostCell *copy = sw_eval_allocate (self, value, operand->value.type);

          sw_eval_store_cell (self, copy, operand->value);
          operand->value.cell = copy;
        }
      sw_eval_note_captures (self, operand, 1);
    }
  if (n_values == 1 && n_targets > 1)
    unpack (self, values, n_values = n_targets);
  self->node = node;
  self->fuel = n_targets == SW_MAX_ARGUMENTS ? 0 : self->fuel;
  for (guint i = 0; i < n_targets && self->variables != NULL; i++)
    {
      if (i >= n_values || !is_paired || is_overwritten (self, &values[i].value, targets, i))
        values[i] = sw_operand_unknown ();
      if (targets[i].container != NULL && sw_eval_find_cell (self, &targets[i].address) == NULL)
        sw_eval_forget (self, targets[i].container, FALSE);
      if (targets[i].node->kind == SW_CODE_DECLARE)
        {
          SwHostCell *cell = sw_eval_get_cell (self, targets[i].node->declaration);

          if (!cell->leads_to_machine)
            sw_eval_renew (self, cell);
          sw_eval_bind (self, cell, &values[i]);
        }
      else if (targets[i].address.kind != SW_VALUE_NIL)
        sw_eval_store (self, &targets[i].address, values[i].value);
    }
  return sw_value_unknown (NULL);
}

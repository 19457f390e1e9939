/* What is lost when code cannot be read, when a pointer is not known, and where two paths meet. */
#include "engine/host/eval/evaluator-private.h"
#include "engine/host/values/dependents.h"

#define MAX_REACH 6

static gboolean
names_cell (const SwValue *value)
{
  return value->kind != SW_VALUE_SYMBOL && value->kind != SW_VALUE_FUNCTION && value->cell != NULL;
}

typedef struct
{
  SwEvaluator *self;
  SwHostCell *cell;
  gboolean drops_cell; /* and not only what is under it */
  gboolean ends_pointers;
} Invalidation;

static gboolean
is_spared (const SwEvaluator *self, const SwHostCell *cell)
{
  return self->phase == SW_PHASE_OF_ACTION && !sw_host_cell_is_ordinary (cell);
}

static gboolean
invalidate_binding (SwHostCell *cell, SwValue *value, gpointer user_data)
{
  const Invalidation *invalidation = user_data;
  gboolean is_stale = names_cell (value) && sw_host_cell_is_under (value->cell, invalidation->cell)
                      && !value->cell->leads_to_machine;

  if (is_stale && value->kind != SW_VALUE_UNKNOWN)
    is_stale = invalidation->ends_pointers
               || (sw_host_cell_get_whole (value->cell)->id > invalidation->cell->id
                   && !is_spared (invalidation->self, cell));
  else if (is_stale)
    is_stale = (value->flags & SW_VALUE_IS_COPY) != 0;
  if (is_stale
      || (!invalidation->self->is_symbolic
          && sw_host_cell_is_under (value->minus, invalidation->cell)))
    *value = (SwValue){ SW_VALUE_UNKNOWN, .flags = SW_VALUE_VARIES };
  if (cell->parent == invalidation->self->runtime->escaped)
    return value->kind != SW_VALUE_UNKNOWN;
  return !sw_host_cell_is_under (cell, invalidation->cell)
         || (cell == invalidation->cell && !invalidation->drops_cell)
         || is_spared (invalidation->self, cell);
}

/* Unless it ends pointers, it may leave the cell's own binding for the caller to replace. */
static void
invalidate_cell (SwEvaluator *self, SwHostCell *cell, gboolean drops_cell, gboolean ends_pointers)
{
  if (g_atomic_int_get (&cell->is_referred_to) || g_atomic_pointer_get (&cell->children) != NULL
      || g_atomic_pointer_get (&cell->items) != NULL || cell->kind == SW_CELL_FRAME)
    {
      self->fuel -= self->variables->length / 32;
      if (!ends_pointers && !sw_variables_may_depend_on (self->variables, cell))
        return;
      sw_variables_filter (&self->variables, invalidate_binding,
                           &(Invalidation){ self, cell, drops_cell, ends_pointers });
      if (!ends_pointers)
        sw_variables_recount_dependents (&self->variables);
    }
}

void
sw_eval_detach (SwEvaluator *self, SwHostCell *cell)
{
  const SwValue *old = sw_variables_find (self->variables, cell);

  if (!(self->is_binding && cell->root->kind == SW_CELL_FRAME && cell->kind == SW_CELL_VARIABLE)
      && (old == NULL || old->kind == SW_VALUE_UNKNOWN || old->kind == SW_VALUE_ZERO))
    invalidate_cell (self, cell, FALSE, FALSE);
}

void
sw_eval_renew (SwEvaluator *self, SwHostCell *cell)
{
  if (self->variables == NULL)
    return;
  /* Nothing can count on a local variable that has not been declared since its frame was closed. */
  if (cell->root->kind != SW_CELL_FRAME || sw_variables_find (self->variables, cell) != NULL)
    invalidate_cell (self, cell, FALSE, TRUE);
  sw_variables_set (&self->variables, cell, &(SwValue){ .kind = SW_VALUE_UNKNOWN });
}

static gboolean
steers (SwVariable variable)
{
  return variable == SW_VARIABLE_P || variable == SW_VARIABLE_PE || variable == SW_VARIABLE_CS
         || variable == SW_VARIABLE_TOP || variable == SW_VARIABLE_STACK;
}

void
sw_eval_forget (SwEvaluator *self, SwHostCell *cell, gboolean spares)
{
  SwValue unknown = { SW_VALUE_UNKNOWN, .type = cell->type };

  if (self->variables == NULL)
    return;
  sw_eval_log_write (self, cell, unknown);
  if (self->entering != NULL && cell->variable <= SW_VARIABLE_PE)
    {
      if (!self->is_exposing)
        sw_eval_store_cell (self, cell, unknown);
      return;
    }
  for (SwVariable v = 0; v < SW_N_VARIABLES && self->phase == SW_PHASE_OF_ACTION; v++)
    {
      SwHostCell *variable = self->runtime->machine[v];

      if (variable == cell && !spares)
        {
          self->n_forks++;
          sw_eval_store_cell (self, cell, unknown);
          self->n_forks--;
        }
      else if (steers (v) && sw_host_cell_is_under (variable, cell))
        sw_eval_note_unread (self);
    }
  invalidate_cell (self, cell, TRUE, FALSE);
  if (!is_spared (self, cell))
    sw_variables_set (&self->variables, cell, &unknown);
}

/* Whether the cells in it may be those that some pointer leads to. */
static gboolean
is_behind_unknown_pointer (const SwEvaluator *self, SwHostCell *cell)
{
  SwHostCell *whole = sw_host_cell_get_whole (cell);

  return whole->kind == SW_CELL_TARGET || whole == self->runtime->self;
}

static gboolean
may_hold (const SwEvaluator *self, const SwHostType *outer, const SwHostType *type)
{
  while (sw_host_type_is (outer, SW_TYPE_ARRAY) || sw_host_type_is (outer, SW_TYPE_SLICE))
    outer = sw_eval_get_item_type (self, outer);
  return outer == NULL || type == NULL || outer->kind == SW_TYPE_RECORD
         || (outer->kind == type->kind && outer->bits == type->bits);
}

/* Whether two cells, each behind an unknown pointer of its own, may be one. */
static gboolean
may_alias (const SwEvaluator *self, SwHostCell *cell, SwHostCell *other)
{
  if (other->kind != cell->kind || (cell->kind == SW_CELL_FIELD && cell->name != other->name)
      || !is_behind_unknown_pointer (self, other)
      || sw_host_cell_get_whole (other) == sw_host_cell_get_whole (cell))
    return FALSE;
  if (cell->kind == SW_CELL_ITEM)
    return cell->type != NULL && cell->type == other->type && other->parent->kind == SW_CELL_TARGET
           && cell->parent->kind == SW_CELL_TARGET;
  if (cell->declaration != NULL)
    return cell->declaration == other->declaration;
  return other->variable < SW_N_VARIABLES && cell->name == other->name
         && cell->root->kind == SW_CELL_FRAME && sw_host_cell_get_whole (cell)->parent->type == NULL
         && self->host != SW_HOST_RUBY;
}

static gboolean
may_be_pointed_to (const SwEvaluator *self, SwHostCell *cell, const SwHostType *type,
                   SwHostCell *escaped)
{
  gboolean is_field = cell != NULL && cell->kind == SW_CELL_FIELD;

  return (cell == NULL || sw_host_cell_get_whole (cell)->kind == SW_CELL_TARGET)
         && !sw_host_cell_is_under (cell, escaped) && may_hold (self, escaped->type, type)
         && !(is_field && escaped->variable < SW_N_VARIABLES && escaped->kind != SW_CELL_FIELD);
}

/* A global whose address other code may have taken. */
static gboolean
is_addressable (const SwEvaluator *self, SwHostCell *cell)
{
  const SwDeclaration *global = cell->kind == SW_CELL_VARIABLE ? cell->declaration : NULL;

  return global != NULL && global->function == NULL && !global->is_constant
         && sw_host_type_is (cell->type, SW_TYPE_INTEGER) && cell->variable == SW_N_VARIABLES
         && cell->type->bits == self->stored_bits
         && ((!global->is_private && self->host == SW_HOST_C)
             || sw_runtime_is_assigned_outside (self->runtime, cell));
}

static void
forget_addressable (SwEvaluator *self, const SwHostType *type)
{
  g_autoptr (SwVariables) before = sw_variables_ref (self->variables);

  self->stored_bits = type->bits;
  sw_eval_log_writes (self, is_addressable);
  for (guint32 i = 0; i < before->length; i++)
    if (is_addressable (self, before->bindings[i].cell))
      sw_eval_forget (self, before->bindings[i].cell, TRUE);
}

/* Whether what is behind an unknown pointer may be a variable that actions assign by its name. A
 * value that is stored through the pointer cannot then be counted on. */
static gboolean
may_be_assigned_by_name (SwEvaluator *self, SwHostCell *cell)
{
  GHashTableIter iter;
  SwHostCell *named;

  if (self->is_sliced && sw_host_cell_get_whole (cell)->parent->is_stale)
    return TRUE;
  g_hash_table_iter_init (&iter, self->runtime->written);
  while (cell->kind == SW_CELL_ITEM && g_hash_table_iter_next (&iter, (gpointer *) &named, NULL))
    if (may_hold (self, named->type, cell->type)

        && (named->escape != NULL || sw_host_cell_get_whole (named)->escape != NULL
            || is_addressable (self, named)))
      return TRUE;
  return FALSE;
}

void
sw_eval_forget_aliases (SwEvaluator *self, SwHostCell *cell, const SwHostType *type)
{
  g_autoptr (SwVariables) before = NULL;
  gboolean has_alias = FALSE;

  if (self->variables == NULL || (cell != NULL && !is_behind_unknown_pointer (self, cell)))
    return;
  if (self->phase == SW_PHASE_OF_ACTION && sw_host_type_is (type, SW_TYPE_INTEGER) && cell != NULL
      && cell->kind == SW_CELL_ITEM && cell->index == 0 && cell->parent->kind == SW_CELL_TARGET)
    forget_addressable (self, type);
  for (SwVariable v = 0; v < SW_N_VARIABLES && cell != NULL && self->phase == SW_PHASE_OF_ACTION;
       v++)
    if (self->runtime->machine[v] != NULL && may_alias (self, cell, self->runtime->machine[v]))
      sw_eval_forget (self, self->runtime->machine[v], TRUE);
  for (guint32 i = 0; i < (before != NULL ? before : self->variables)->length; i++)
    {
      SwBinding binding = (before != NULL ? before : self->variables)->bindings[i];
      gboolean has_escaped =
          binding.cell->parent == self->runtime->escaped && binding.value.kind == SW_VALUE_POINTER;

      if (has_escaped ? !may_be_pointed_to (self, cell, type, binding.value.cell)
                      : cell == NULL || !may_alias (self, cell, binding.cell))
        continue;
      before = before != NULL ? before : sw_variables_ref (self->variables);
      /* What it led to may still be reached through it. */
      if (has_escaped)
        sw_eval_escape_contents (self, binding.value.cell);
      sw_eval_forget (self, has_escaped ? binding.value.cell : binding.cell,
                      cell != NULL && cell->kind == SW_CELL_FIELD);
      has_alias |= has_escaped && cell != NULL && cell->parent->type != NULL
                   && binding.value.cell->type == cell->parent->type;
    }
  if (self->phase == SW_PHASE_OF_ACTION && cell != NULL && sw_host_cell_is_ordinary (cell)
      && sw_host_cell_get_whole (cell)->kind == SW_CELL_TARGET
      && (type == NULL || type->kind <= SW_TYPE_ENUMERATION)
      && (has_alias || may_be_assigned_by_name (self, cell)))
    sw_variables_set (&self->variables, cell,
                      &(SwValue){ SW_VALUE_UNKNOWN, .flags = SW_VALUE_VARIES });
}

void
sw_eval_escape_in (SwEvaluator *self, SwVariables **variables, const SwValue *value)
{
  SwHostCell *cell;
  SwValue kept;

  if (value == NULL || *variables == NULL)
    return;
  if (value->kind == SW_VALUE_FUNCTION)
    cell = sw_eval_get_cell (self, value->function);
  else if (sw_value_refers (value) && value->cell != self->runtime->input
           && value->cell->kind != SW_CELL_TEXT && value->cell != self->runtime->stack
           && (!is_behind_unknown_pointer (self, value->cell)
               || (value->cell->kind == SW_CELL_FIELD
                   && !sw_host_type_is (value->cell->type, SW_TYPE_RECORD))))
    cell = value->cell;
  else
    return;
  kept = value->kind == SW_VALUE_FUNCTION ? *value : sw_pointer_to (cell);
  if (g_atomic_pointer_get (&cell->escape) == NULL)
    g_atomic_pointer_compare_and_exchange (
        &cell->escape, NULL,
        sw_host_cells_add (self->cells, SW_CELL_OWN, self->runtime->escaped, NULL, NULL));
  sw_eval_log_write (self, cell->escape, kept);
  sw_variables_set (variables, cell->escape, &kept);
}

void
sw_eval_escape (SwEvaluator *self, const SwValue *value)
{
  sw_eval_escape_in (self, &self->variables, value);
}

void
sw_eval_escape_contents (SwEvaluator *self, const SwHostCell *cell)
{
  g_autoptr (SwVariables) before = NULL;

  if (self->variables != NULL && !sw_variables_may_depend_on (self->variables, cell))
    {
      sw_eval_escape (self, sw_variables_find (self->variables, cell));
      return;
    }
  before = sw_variables_ref (self->variables);
  for (guint32 i = 0; before != NULL && i < before->length; i++)
    if (sw_host_cell_is_under (before->bindings[i].cell, cell))
      sw_eval_escape (self, &before->bindings[i].value);
}

static SwValue
maybe_call (SwEvaluator *self, G_GNUC_UNUSED gint64 round, gpointer closure)
{
  SwVariables *without = sw_variables_ref (self->variables);

  self->n_forks++;
  sw_eval_call (self, closure, &(SwCall){ self->node, .has_more = TRUE });
  self->n_forks--;
  sw_eval_join (self, &self->variables, without);
  return sw_value_unknown (NULL);
}

/* Whether a cell lies under another, and its value may lead elsewhere. */
static gboolean
leads_out_of (const SwHostCell *cell, const SwValue *value, const SwHostCell *outer)
{
  return sw_host_cell_is_under (cell, outer) && cell->variable == SW_N_VARIABLES
         && !(names_cell (value) && sw_host_cell_is_under (value->cell, outer));
}

static void
expose (SwEvaluator *self, const SwValue *value, guint depth)
{
  g_autoptr (SwVariables) before = sw_variables_ref (self->variables);
  gboolean is_copy = value->kind == SW_VALUE_AGGREGATE;
  SwHostCell *cell = value->cell;

  /* A Ruby object keeps its variables to itself, so only its own methods call its closures. */
  if (self->variables == NULL || depth > MAX_REACH
      || (value->kind == SW_VALUE_FUNCTION && self->host == SW_HOST_RUBY && depth > 0
          && !self->is_exposing))
    return;
  if (self->phase == SW_PHASE_OF_PROLOGUE && value->kind != SW_VALUE_AGGREGATE
      && (value->kind == SW_VALUE_FUNCTION
          || (value->kind == SW_VALUE_POINTER && cell->type != NULL
              && cell->type->kind <= SW_TYPE_POINTER)))
    {
      /* A closure's number says that code which cannot be read has been handed it. */
      SwValue kept = *value;

      kept.number += value->kind == SW_VALUE_FUNCTION;
      sw_eval_escape (self, &kept);
    }
  if (value->kind == SW_VALUE_FUNCTION
      && (value->function->name == NULL || (depth == 0 && value->function->code.first != NULL))
      && self->phase == SW_PHASE_OF_ACTION)
    sw_eval_repeat (self, self->node, NULL, maybe_call, value->function);
  if (value->type == NULL || value->type->kind > SW_TYPE_FLOAT)
    sw_eval_log_write_through (self, value);
  if (value->kind == SW_VALUE_UNKNOWN && (value->flags & SW_VALUE_IS_COPY))
    cell = g_atomic_pointer_get (&cell->children) != NULL
               ? sw_host_cells_get_child (self->cells, cell, SW_CELL_TARGET)
               : NULL;
  else if (!sw_value_refers (value) || cell == self->runtime->input || cell->kind == SW_CELL_TEXT)
    cell = NULL;
  if (cell == self->runtime->stack && !self->is_in_hook)
    sw_eval_note_unread (self);
  if (cell == NULL || cell == self->runtime->stack)
    return;
  if (!is_copy)
    sw_eval_forget (self, cell, value->kind != SW_VALUE_POINTER || depth > 0);
  if (!sw_variables_may_depend_on (before, cell))
    {
      const SwValue *own = sw_variables_find (before, cell);

      if (own != NULL && leads_out_of (cell, own, cell))
        expose (self, own, depth + 1);
      return;
    }
  for (const SwBinding *binding = before->bindings; binding < before->bindings + before->length;
       binding++)
    if (leads_out_of (binding->cell, &binding->value, cell))
      expose (self, &binding->value, depth + 1);
}

void
sw_eval_expose (SwEvaluator *self, const SwValue *value)
{
  expose (self, value, 0);
}

void
sw_eval_expose_escaped (SwEvaluator *self, SwCallbacks callbacks)
{
  g_autoptr (SwVariables) before = sw_variables_ref (self->variables);

  if (before == NULL || self->is_exposing)
    return;
  self->is_exposing = TRUE;
  for (const SwBinding *binding = before->bindings; binding < before->bindings + before->length;
       binding++)
    if (binding->cell->parent == self->runtime->escaped
        && (binding->value.kind == SW_VALUE_FUNCTION
                ? binding->value.number != 0 || callbacks > SW_CALLS_KEPT
                : callbacks != SW_CALLS_KEPT))
      expose (self, &binding->value,
              binding->value.kind != SW_VALUE_FUNCTION || callbacks != SW_CALLS_ANY);
  self->is_exposing = FALSE;
}

typedef SW_VECTOR (SwValue) ValueList;

/* For a cell that one side or both have a binding for. Adds the pointers that it drops to lost. */
static SwValue
join_cell (SwEvaluator *self, SwHostCell *cell, const SwVariables *const sides[2],
           const SwValue *const own[2], ValueList *lost)
{
  SwValue values[2], value;

  if (cell->parent == self->runtime->escaped || cell == self->runtime->lost
      || (cell->parent == self->runtime->changed && (own[0] == NULL || own[1] == NULL)))
    return *own[own[0] == NULL];
  if (cell->parent == self->runtime->changed)
    return *own[(own[0]->number < own[1]->number) == (cell->index == 1)];
  for (guint i = 0; i < 2; i++)
    values[i] = sw_eval_peek (self, sides[i], cell);
  value = sw_value_join (&values[0], &values[1], &self->cause);
  if (value.kind != SW_VALUE_UNKNOWN || sw_value_is_same (&values[0], &values[1]))
    return value.kind == SW_VALUE_UNKNOWN && value.cell == cell
               ? (SwValue){ SW_VALUE_UNKNOWN, .flags = value.flags & ~SW_VALUE_IS_COPY }
               : value;
  for (guint i = 0; i < 2; i++)
    if (sw_value_refers (&values[i]) || values[i].kind == SW_VALUE_FUNCTION)
      sw_vector_push (lost, values[i]);
  if (self->phase != SW_PHASE_OF_ACTION && !(value.flags & SW_VALUE_HOLDS))
    value.cell = NULL;
  else if (value.cell == NULL || value.cell == cell)
    value = (SwValue){ SW_VALUE_UNKNOWN, .flags = value.cell == NULL ? SW_VALUE_VARIES : 0 };
  return value;
}

void
sw_eval_join (SwEvaluator *self, SwVariables **variables, SwVariables *other)
{
  g_autoptr (SwVariables) second = other;
  g_autoptr (SwVariables) first = NULL;
  ValueList lost = { 0 };
  guint32 at[2] = { 0, 0 };

  if (*variables == NULL)
    *variables = g_steal_pointer (&second);
  if (second == NULL || second == *variables)
    return;
  first = sw_variables_ref (*variables);
  self->fuel -= first->length / 16;
  while (at[0] < first->length || at[1] < second->length)
    {
      const SwVariables *const sides[2] = { first, second };
      guint32 ids[2];
      const SwValue *own[2] = { NULL, NULL };
      SwHostCell *cell = NULL;
      SwValue value;

      for (guint i = 0; i < 2; i++)
        ids[i] = at[i] < sides[i]->length ? sides[i]->bindings[at[i]].cell->id : G_MAXUINT32;
      for (guint i = 0; i < 2; i++)
        if (ids[i] <= ids[1 - i])
          {
            cell = sides[i]->bindings[at[i]].cell;
            own[i] = &sides[i]->bindings[at[i]++].value;
          }
      if (own[0] != NULL && own[1] != NULL && sw_value_is_same (own[0], own[1])
          && own[0]->type == own[1]->type)
        continue;
      value = join_cell (self, cell, sides, own, &lost);
      sw_variables_set (variables, cell, &value);
    }
  for (guint i = 0; i < lost.length; i++)
    sw_eval_escape_in (self, variables, &lost.items[i]);
  sw_vector_clear (&lost);
}

static gboolean
leads_into (const SwValue *value, const SwHostCell *frame)
{
  if (value->kind == SW_VALUE_FUNCTION)
    return value->function->function == frame->declaration;
  return sw_value_refers (value) && sw_host_cell_is_under (value->cell, frame)
         && sw_host_cell_get_whole (value->cell)->kind != SW_CELL_TARGET;
}

void
sw_eval_close_frame (SwEvaluator *self, SwDeclaration *function, SwValue *result)
{
  SwHostCell *frame = sw_eval_get_cell (self, function);
  gboolean is_used = leads_into (result, frame);

  if (self->variables == NULL)
    return;
  /* All calls share one frame, so the closures that two of them return cannot be told apart. */
  if (is_used && result->kind == SW_VALUE_FUNCTION)
    {
      sw_eval_escape (self, result);
      *result = sw_value_unknown (NULL);
    }
  for (guint32 i = 0; i < self->variables->length && !is_used; i++)
    {
      const SwBinding *binding = &self->variables->bindings[i];

      is_used = leads_into (&binding->value, frame) && !sw_host_cell_is_under (binding->cell, frame)
                && (binding->cell->parent != self->runtime->escaped
                    || binding->value.kind == SW_VALUE_FUNCTION);
    }
  if (is_used)
    return;
  if (names_cell (result) && sw_host_cell_is_under (result->cell, frame))
    *result = sw_value_unknown (result->kind == SW_VALUE_UNKNOWN ? result->type : NULL);
  if (sw_host_cell_is_under (self->cause.cell, frame))
    self->cause.cell = NULL;
  invalidate_cell (self, frame, TRUE, TRUE);
}

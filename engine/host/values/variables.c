#include "engine/host/values/variables.h"

#include "engine/base/bisect.h"

#define SPARE 8

static SwVariables *
allocate (guint32 capacity)
{
  SwVariables *variables = g_malloc (sizeof *variables + capacity * sizeof (SwBinding));

  g_atomic_ref_count_init (&variables->references);
  variables->length = 0;
  variables->capacity = capacity;
  return variables;
}

SwVariables *
sw_variables_new (void)
{
  return allocate (SPARE);
}

SwVariables *
sw_variables_ref (SwVariables *variables)
{
  if (variables != NULL)
    g_atomic_ref_count_inc (&variables->references);
  return variables;
}

void
sw_variables_unref (SwVariables *variables)
{
  if (variables != NULL && g_atomic_ref_count_dec (&variables->references))
    g_free (variables);
}

/* Makes them the caller's alone, with room for one more. */
static SwVariables *
own (SwVariables **variables)
{
  SwVariables *old = *variables;

  if (old->length < old->capacity && g_atomic_ref_count_compare (&old->references, 1))
    return old;
  *variables = allocate (old->length + SPARE);
  (*variables)->length = old->length;
  memcpy ((*variables)->bindings, old->bindings, old->length * sizeof (SwBinding));
  sw_variables_unref (old);
  return *variables;
}

static guint32
search (const SwVariables *variables, const SwHostCell *cell)
{
  return SW_BISECT (i, variables->length, variables->bindings[i].cell->id < cell->id);
}

const SwValue *
sw_variables_find (const SwVariables *variables, const SwHostCell *cell)
{
  guint32 i = search (variables, cell);

  return i < variables->length && variables->bindings[i].cell == cell
             ? &variables->bindings[i].value
             : NULL;
}

const SwValue *
sw_variables_find_nearest (const SwVariables *variables, const SwHostCell *cell)
{
  const SwValue *value;

  while ((value = sw_variables_find (variables, cell)) == NULL && cell->kind <= SW_CELL_LENGTH)
    cell = cell->parent;
  return value;
}

void
sw_variables_set (SwVariables **variables, SwHostCell *cell, const SwValue *value)
{
  SwBinding binding = { cell, *value };
  guint32 i = search (*variables, cell);
  gboolean is_there = i < (*variables)->length && (*variables)->bindings[i].cell == cell;
  SwVariables *mine;

  if (is_there && memcmp (&(*variables)->bindings[i].value, value, sizeof *value) == 0)
    return;
  mine = own (variables);
  if (!is_there)
    memmove (&mine->bindings[i + 1], &mine->bindings[i], (mine->length++ - i) * sizeof binding);
  mine->bindings[i] = binding;
}

void
sw_variables_filter (SwVariables **variables, SwBindingFilter filter, gpointer user_data)
{
  SwVariables *mine = own (variables);
  guint32 n_kept = 0;

  for (guint32 i = 0; i < mine->length; i++)
    if (filter (mine->bindings[i].cell, &mine->bindings[i].value, user_data) && n_kept++ != i)
      mine->bindings[n_kept - 1] = mine->bindings[i];
  mine->length = n_kept;
}

gboolean
sw_variables_equal (const SwVariables *a, const SwVariables *b)
{
  if (a == b || a == NULL || b == NULL || a->length != b->length)
    return a == b;
  for (guint32 i = 0; i < a->length; i++)
    if (a->bindings[i].cell != b->bindings[i].cell
        || !sw_value_is_same (&a->bindings[i].value, &b->bindings[i].value))
      return FALSE;
  return TRUE;
}

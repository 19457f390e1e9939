#include "engine/host/values/variables.h"

#include "engine/base/bisect.h"
#include "engine/host/values/dependents.h"

#define SPARE 8
#define BLOOM_WORDS 8

/* It lies after the room for the bindings, and has a bit for each cell that one depends on. */
typedef struct
{
  guint64 words[BLOOM_WORDS];
} Bloom;

static Bloom *
get_bloom (const SwVariables *variables)
{
  return (Bloom *) &variables->bindings[variables->capacity];
}

static void
add_with_parents (Bloom *bloom, const SwHostCell *cell)
{
  for (; cell != NULL; cell = cell->parent)
    bloom->words[cell->id / 64 % BLOOM_WORDS] |= G_GUINT64_CONSTANT (1) << cell->id % 64;
}

static void
add_dependent (SwVariables *variables, const SwBinding *binding)
{
  Bloom *bloom = get_bloom (variables);
  const SwValue *value = &binding->value;

  add_with_parents (bloom, binding->cell->parent);
  add_with_parents (bloom, value->minus);
  if (value->kind == SW_VALUE_SYMBOL || value->kind == SW_VALUE_FUNCTION || value->cell == NULL)
    return;
  if (value->kind != SW_VALUE_UNKNOWN)
    add_with_parents (bloom, sw_host_cell_get_whole (value->cell)->parent);
  else if (value->flags & SW_VALUE_IS_COPY)
    add_with_parents (bloom, value->cell);
}

static SwVariables *
allocate (guint32 capacity)
{
  SwVariables *variables =
      g_malloc (sizeof *variables + capacity * sizeof (SwBinding) + sizeof (Bloom));

  g_atomic_ref_count_init (&variables->references);
  variables->length = 0;
  variables->capacity = capacity;
  *get_bloom (variables) = (Bloom){ 0 };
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
  *get_bloom (*variables) = *get_bloom (old);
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
  add_dependent (mine, &binding);
}

void
sw_variables_filter (SwVariables **variables, SwBindingFilter filter, gpointer user_data)
{
  SwVariables *mine = own (variables);
  guint32 n_kept = 0;

  for (guint32 i = 0; i < mine->length; i++)
    {
      SwBinding *binding = &mine->bindings[i];
      SwValue old = binding->value;

      if (!filter (binding->cell, &binding->value, user_data))
        continue;
      if (binding->value.kind != old.kind || binding->value.flags != old.flags
          || binding->value.cell != old.cell || binding->value.minus != old.minus)
        add_dependent (mine, binding);
      if (n_kept++ != i)
        mine->bindings[n_kept - 1] = *binding;
    }
  mine->length = n_kept;
}

gboolean
sw_variables_may_depend_on (const SwVariables *variables, const SwHostCell *cell)
{
  return (get_bloom (variables)->words[cell->id / 64 % BLOOM_WORDS] >> cell->id % 64 & 1) != 0;
}

void
sw_variables_recount_dependents (SwVariables **variables)
{
  SwVariables *mine = own (variables);

  *get_bloom (mine) = (Bloom){ 0 };
  for (guint32 i = 0; i < mine->length; i++)
    add_dependent (mine, &mine->bindings[i]);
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

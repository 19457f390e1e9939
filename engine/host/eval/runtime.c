#include "engine/host/eval/runtime.h"

guint32
sw_runtime_find_mark (const SwRuntime *runtime, const SwHostCell *cell)
{
  for (guint32 i = 0; i < runtime->marks.length; i++)
    if (runtime->marks.items[i].cell == cell)
      return i;
  return SW_NONE;
}

const SwValue *
sw_runtime_find_value (const SwRuntime *runtime, const SwVariables *variables, SwVariable variable)
{
  const SwHostCell *cell = runtime->machine[variable];

  return cell != NULL ? sw_variables_find (variables, cell) : NULL;
}

gboolean
sw_runtime_is_shown (const SwRuntime *runtime, SwHostCell *cell)
{
  const SwHostCell *root = cell->root;

  if (cell->variable < SW_N_VARIABLES || cell == root)
    return cell->variable == SW_N_VARIABLES && cell->kind == SW_CELL_VARIABLE;
  return root == runtime->self || root->kind == SW_CELL_VARIABLE || root->kind == SW_CELL_OBJECT
         || (root->kind == SW_CELL_FRAME && root->declaration == runtime->program->exec.function);
}

gboolean
sw_runtime_is_written (const SwRuntime *runtime, const SwHostCell *cell)
{
  for (; cell != NULL; cell = cell->kind <= SW_CELL_LENGTH ? cell->parent : NULL)
    if (g_hash_table_contains (runtime->written, cell))
      return TRUE;
  return FALSE;
}

gboolean
sw_runtime_is_assigned_outside (SwRuntime *runtime, SwHostCell *cell)
{
  for (; cell->kind <= SW_CELL_LENGTH || (cell->kind == SW_CELL_VARIABLE && cell->parent == NULL);
       cell = cell->parent)
    if (cell->name != NULL && (cell->kind == SW_CELL_FIELD || cell->declaration->function == NULL))
      {
        if (runtime->inside != NULL && g_atomic_int_get (&cell->is_assigned_outside) == 0)
          g_atomic_int_set (
              &cell->is_assigned_outside,
              1 + sw_program_is_assigned (runtime->program, cell->name, runtime->inside));
        return g_atomic_int_get (&cell->is_assigned_outside) != 1;
      }
    else if (cell->parent == NULL)
      break;
  return FALSE;
}

/* What is known of the host program's variables at one moment: a value for some cells.
 *
 * It is reference-counted and copied on write, so threads and configurations may share one. NULL
 * stands for none, and in the evaluator, for code that is not reached. */
#pragma once

#include "engine/host/values/cell.h"

typedef struct
{
  SwHostCell *cell;
  SwValue value;
} SwBinding;

struct SwVariables
{
  gatomicrefcount references;
  guint32 length;
  guint32 capacity;
  SwBinding bindings[]; /* by the ids of their cells */
};

SwVariables *sw_variables_new (void);
/* These two take NULL. */
SwVariables *sw_variables_ref (SwVariables *variables);
void sw_variables_unref (SwVariables *variables);

/* NULL if the cell has no binding of its own. */
const SwValue *sw_variables_find (const SwVariables *variables, const SwHostCell *cell);
/* The binding of the cell, or else of the nearest one that it is a part of; or NULL. */
const SwValue *sw_variables_find_nearest (const SwVariables *variables, const SwHostCell *cell);
void sw_variables_set (SwVariables **variables, SwHostCell *cell, const SwValue *value);

/* May change the value. Returns whether to keep the binding. */
typedef gboolean (*SwBindingFilter) (SwHostCell *cell, SwValue *value, gpointer user_data);

/* The filter must not use the variables. */
void sw_variables_filter (SwVariables **variables, SwBindingFilter filter, gpointer user_data);
/* Either may be NULL. */
gboolean sw_variables_equal (const SwVariables *a, const SwVariables *b);

static inline gsize
sw_variables_get_size (const SwVariables *variables)
{
  return variables != NULL ? sizeof *variables + variables->capacity * sizeof (SwBinding) : 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwVariables, sw_variables_unref)

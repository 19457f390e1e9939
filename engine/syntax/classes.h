/* The definitions of a grammar that name a class of keys. All of this is immutable. */
#pragma once

#include "engine/syntax/tree.h"

typedef struct
{
  const SwDefinition *definition;
  /* It matches one of the keys and nothing else. Otherwise it matches each of them, and longer
   * input too: it repeats a class, or has other alternatives. */
  gboolean is_exact;
  const SwRange *ranges; /* sorted and fused; there is at least one */
  guint n_ranges;
} SwNamedClass;

typedef struct
{
  const SwNamedClass *builtins;
  guint n_builtins;
  gboolean has_others; /* the user has defined some */

  /*< private >*/
  GHashTable *by_name;
  SwArena *arena;
} SwNamedClasses;

/* The specification must outlive the result. */
SwNamedClasses *sw_named_classes_new (const SwSpec *spec);
void sw_named_classes_free (SwNamedClasses *classes);

/* NULL unless the user's definition of that name is a class. An instance never is. */
const SwNamedClass *sw_named_classes_find (const SwNamedClasses *classes, const char *name);

/* The tree of what jumps and epsilon transitions can name: instances, uses of definitions, and
 * labels. Joins and scanners are in it too, with no text. Names are numbered in pre-order, which is
 * the order of entry points. Definitions without names in them are left out. */
#pragma once

#include "engine/compile/fsm/context.h"
#include "engine/compile/fsm/name.h"
#include "engine/compile/grammar/usage.h"

typedef struct
{
  SW_VECTOR (SwNameNode) all;
  GHashTable *targets; /* from a jump's SwNamePath to its name, plus one */
  SwIndices epsilons;  /* the targets of those that are built, operands first */

  /*< private >*/
  SwBuildContext *context;
  const SwUsage *usage;
  GHashTable *by_text;
  SwIndices *scopes; /* by action: where it is embedded */
  guint n_actions;
} SwNameTree;

/* Reports each name that it cannot resolve. The first n_instances roots are entry points, and what
 * their actions jump to; with none, jumps are not resolved. */
void sw_names_init (SwNameTree *names, SwBuildContext *context, const SwSpec *spec,
                    const SwUsage *usage, const SwDefinition **roots, guint n_roots,
                    guint n_instances);
void sw_names_clear (SwNameTree *names);

/* Appends the texts from the root to the name, with '_' between them. */
void sw_names_append_path (const SwNameTree *names, guint32 name, GString *out);

/* Numbers the states of a finished graph as Ragel does, and makes the machine of it. */
#pragma once

#include "engine/compile/ragel/walk.h"
#include "engine/machine/draft.h"

typedef struct
{
  SwWalk *walk;
  SwDraft *draft;
  SwMachine *machine;
  guint32 *name_states;   /* by name: the number of its state, or SW_NONE */
  guint32 *action_starts; /* by action: for next, lag and switch, the state of their scanner */
  SwAction *actions;
} SwAssembly;

/* The graph's entries are sorted, one for each name. Takes the walk's rules and origins. */
SwMachine *sw_assemble (SwWalk *walk, const SwFile *file, const SwGraph *graph,
                        const GArray *key_names);

/* Copies all that the machine needs of the specification: actions, patterns, entry points, rules
 * and the interface. */
void sw_assemble_declarations (SwAssembly *assembly, const SwGraph *graph, const GArray *key_names);

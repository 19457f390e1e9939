/* Maps a machine's origins, edges and states to the uses of its grammar, and back.
 *
 * The machine is built from the tree that the uses number, in any origin mode; one without origins
 * gives empty results. With merged origins an edge has every leaf that any input can be in when it
 * takes it, so only a machine built with SW_ORIGINS_APART tells one input's uses from another's.
 * Each list ascends, and the caller clears it. */
#pragma once

#include "engine/machine/machine.h"
#include "engine/syntax/uses.h"

/* The origins [first, end). */
typedef struct
{
  guint32 first;
  guint32 end;
} SwOriginRange;

/* The number of the use that one of the machine's rules is, and of an origin's leaf. */
guint32 sw_origins_find_rule_use (const SwUses *uses, const SwMachine *machine, guint32 rule);
guint32 sw_origins_find_leaf (const SwUses *uses, const SwMachine *machine, guint32 origin);
/* That leaf for every origin. The caller frees the array. */
guint32 *sw_origins_dup_leaves (const SwUses *uses, const SwMachine *machine);
/* The origins inside a use, which are consecutive. */
SwOriginRange sw_origins_find_range (const SwUses *uses, const SwMachine *machine, guint32 use);

/* The leaves that some edges read. */
SwIndices sw_origins_list_leaves (const SwUses *uses, const SwMachine *machine,
                                  const guint32 *edges, guint32 n_edges);
/* The leaves that a run in a state may have just read, and those that it may read next. */
SwIndices sw_origins_list_leaves_before (const SwUses *uses, const SwMachine *machine,
                                         guint32 state);
SwIndices sw_origins_list_leaves_after (const SwUses *uses, const SwMachine *machine,
                                        guint32 state);
/* Where a state is in the grammar: the first of those lists, but the second for a state where runs
 * or tokens start. */
SwIndices sw_origins_locate_state (const SwUses *uses, const SwMachine *machine, guint32 state);

/* The edges that read a key inside a use, and the states that they lead to. */
SwIndices sw_origins_list_edges (const SwUses *uses, const SwMachine *machine, guint32 use);
SwIndices sw_origins_list_states (const SwUses *uses, const SwMachine *machine, guint32 use);

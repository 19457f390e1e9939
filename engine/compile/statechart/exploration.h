/* Every snapshot that a statechart can reach, and what each event does there. explore.c finds them,
 * and assemble.c makes a machine of them. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/compile/statechart/interpreter.h"
#include "engine/compile/statechart/partition.h"

/* What a class of keys does under one outcome of its guards. An event that is rejected has none. */
typedef struct
{
  guint32 class;
  guint32 conditions; /* an entry of condition_sets, or SW_NONE */
  guint32 outcome;
  guint32 target; /* a snapshot */
  guint32 moves;  /* an entry of macrosteps; the empty one if the event is skipped */
} SwReaction;

typedef struct
{
  guint32 partition;
  guint32 first_reaction; /* they are in the order of their classes */
  guint32 n_reactions;
} SwExploredState;

typedef struct
{
  /* The caller sets these. */
  const SwStatechart *chart;
  gboolean reject_unmatched;
  const SwLimits *limits;
  GCancellable *cancellable;
  GPtrArray *diagnostics;

  SwInterpreter interpreter;
  SwPartitions partitions;
  SwInterner snapshots;
  SW_VECTOR (SwExploredState) states; /* by snapshot */
  SW_VECTOR (SwReaction) reactions;
  SwInterner macrosteps; /* the words of their moves; 0 is the empty one */
  /* The number of guards, the guards, and then the words of each SwDecision. */
  SwInterner condition_sets;
  /* NULL, or by vertex: its snapshot if it is a table's state and nothing more; else SW_NONE. */
  guint32 *plain_snapshots;
  guint32 start;
  guint32 start_moves;
  guint8 *is_internal; /* these two are as in SwFlattening */
  guint64 limit_for_all_events;
} SwExploration;

/* The entry lists vertices that some state must have active; it may be empty. FALSE after adding an
 * error. Either way the exploration must be cleared. */
gboolean sw_explore_statechart (SwExploration *self, SwList entry);
void sw_exploration_clear (SwExploration *self);

/* decisions.c */

/* Adds the reactions of a snapshot to a class of keys, given its candidates as for
 * sw_interpreter_run(). FALSE after adding an error. */
gboolean sw_exploration_react (SwExploration *self, guint32 snapshot, guint32 class,
                               SwList candidates);

/* too-large.c */

/* Sets is_internal if the chart needs that, and adds a note which says so. */
void sw_exploration_find_internal_events (SwExploration *self);
/* Adds the error for a chart that passes a limit, with the regions that multiply its states. */
void sw_exploration_refuse (SwExploration *self, SwLimit limit);

/* assemble.c */

/* NULL after adding an error. With keeps_rows_apart, even a table's rows never share an edge. */
SwMachine *sw_exploration_assemble (SwExploration *exploration, gboolean keeps_rows_apart);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwExploration, sw_exploration_clear)

/* Runs a statechart to completion, on one event and with given answers to its guards. The compiler
 * calls it for each state, event and list of answers; nothing else runs a statechart.
 *
 * interpreter.c has the macrostep, and semantics.c the microstep. */
#pragma once

#include "engine/base/interner.h"
#include "engine/machine/flattening.h"
#include "engine/syntax/statechart.h"

typedef enum
{
  SW_CHART_STABLE, /* it waits for an event */
  SW_CHART_UNSTARTED,
  SW_CHART_RUNNING,
  SW_CHART_DRAINING, /* the same, but eventless transitions wait for the next queued event */
  SW_CHART_OVERFLOW, /* the queues grew too long to follow */
} SwChartPhase;

/* The lists that a statechart remembers between two microsteps. With its phase, they make a
 * *snapshot*. */
typedef enum
{
  SW_HELD_ACTIVE,   /* vertices, ascending */
  SW_HELD_HISTORY,  /* pairs of a history and a vertex that it remembers, ascending */
  SW_HELD_ARRIVALS, /* the transitions that have reached a join which still waits, ascending */
  SW_HELD_INTERNAL, /* the two queues of events */
  SW_HELD_EXTERNAL,
  SW_N_HELD
} SwHeld;

/* What is worked out once about a vertex. */
typedef struct
{
  SwIndices eventless; /* its transitions with no trigger, in the order in which they are tried */
  SwIndices incoming;  /* of a join: the transitions to it */
  SwIndices histories; /* its children of those two kinds */
  const SwVertex *initial;
  const SwVertex *first_state; /* the child that it starts in, if it has no initial */
  gboolean has_final;
  gboolean is_read_inside; /* of a history: a transition may use it while its parent is active */
} SwVertexFacts;

typedef struct
{
  gboolean is_raised; /* the chart itself queues it somewhere */
  gboolean is_listed; /* the next field is filled in */
  SwIndices triggered;
} SwEventFacts;

/* A transition that is to fire, and the vertices [low, high) that it exits if they are active. */
typedef struct
{
  guint32 transition;
  guint32 low;
  guint32 high;
} SwSelected;

typedef struct
{
  const SwStatechart *chart;
  SwVertexFacts *facts; /* by vertex */
  SwEventFacts *events;
  gboolean has_eventless;
  SwChartPhase phase;
  SwIndices held[SW_N_HELD];

  /* The caller sets these two before a run. */
  SwIndices answers;   /* 0 or 1 for each guard that is asked, in order */
  guint32 max_askings; /* after so many, the run stops at the end of its microstep */
  /* And a run sets these. */
  SwIndices moves;    /* the words of each SwChartMove */
  guint32 open_guard; /* the one that had no answer, which voids the run; or SW_NONE */
  gboolean is_taken;  /* some transition took the event */

  /*< private >*/
  guint32 n_askings;
  guint32 max_waiting;
  SwIndices known; /* twice the guard plus its answer, for those asked since anything last ran */
  SwIndices candidates;
  SW_VECTOR (SwSelected) selected;
  SwIndices preempted; /* pairs of a selected transition and one that had to give way to it */
  SwIndices pending;   /* the vertices still to enter, ascending */
  SwIndices defaults;  /* transitions of histories, whose effects wait for their parents' entries */
  /* For XState: those of them that are entered even if active, and those that skip the effect of
   * their initial transitions. */
  SwIndices restored;
  SwIndices quiet;
  gboolean has_remembered; /* a history has been written since this was cleared */
  SwIndices scratch;
  SwIndices snapshot;
  SW_VECTOR (guint64) seen; /* hashes of the snapshots of this run */
} SwInterpreter;

void sw_interpreter_init (SwInterpreter *self, const SwStatechart *chart);
void sw_interpreter_clear (SwInterpreter *self);

/* Puts it before its start. */
void sw_interpreter_reset (SwInterpreter *self);
/* The snapshot's number in the interner. */
guint32 sw_interpreter_save (SwInterpreter *self, SwInterner *snapshots);
void sw_interpreter_load (SwInterpreter *self, const SwInterner *snapshots, guint32 number);
/* Makes these vertices active, as a transition to them from outside the chart would. */
void sw_interpreter_place (SwInterpreter *self, SwList vertices);

/* If it is stable, it takes an event, given the transitions of active vertices that have it as a
 * trigger, in the order in which they are tried. Otherwise it goes on from where it is. It ends
 * stable, or else where it has been before, or after much work. With rejects, an event that nothing
 * takes ends the run at once. */
void sw_interpreter_run (SwInterpreter *self, SwList candidates, gboolean rejects);

/* The transitions that conflict among its active vertices if every guard holds, on an event or on
 * SW_NONE: pairs of a winner and a loser. They are valid until its next use. */
SwList sw_interpreter_list_conflicts (SwInterpreter *self, guint32 event);

/* Appends those of a vertex's transitions that have triggers, or those that have none, in the order
 * in which they are tried. */
void sw_list_transitions_tried (SwIndices *out, const SwStatechart *chart, const SwVertex *vertex,
                                gboolean have_triggers);

/* semantics.c */

/* Chooses which of the candidates fire. FALSE if none does. */
gboolean sw_interpreter_select (SwInterpreter *self, SwList candidates, gboolean is_eventless);
/* Fires them. */
void sw_interpreter_take_microstep (SwInterpreter *self);
/* Enters vertices from no active state. */
void sw_interpreter_enter (SwInterpreter *self, SwList vertices);
/* Whether it has reached its end, and takes no more events. */
gboolean sw_interpreter_has_halted (const SwInterpreter *self);
/* Runs the exit actions that follow the end. */
void sw_interpreter_halt (SwInterpreter *self);

/* content.c */

gboolean sw_interpreter_test (SwInterpreter *self, const SwCondition *condition);
void sw_interpreter_execute (SwInterpreter *self, const SwStatement *statements);
/* Does nothing for SW_NONE. */
void sw_interpreter_raise (SwInterpreter *self, SwHeld queue, guint32 event);

static inline void
sw_interpreter_note (SwInterpreter *self, SwChartMoveKind kind, guint32 index)
{
  sw_vector_push (&self->moves, kind);
  sw_vector_push (&self->moves, index);
}

static inline SwList
sw_indices_as_list (const SwIndices *indices)
{
  return (SwList){ indices->items, indices->length };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwInterpreter, sw_interpreter_clear)

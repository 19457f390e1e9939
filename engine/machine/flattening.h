/* What the states and edges of a machine stand for, if it was made from a statechart. Vertices,
 * transitions and events are indices in that tree. An edge's origins are the transitions that it
 * takes. */
#pragma once

#include "engine/machine/machine.h"

typedef enum
{
  SW_CHART_MOVE_EXIT,       /* index is a vertex */
  SW_CHART_MOVE_TRANSITION, /* a transition, between the exits and its effect */
  SW_CHART_MOVE_ENTRY,      /* a vertex, which may be a pseudostate */
  SW_CHART_MOVE_ACTION,     /* an action of the machine */
  SW_CHART_MOVE_RAISE,      /* an event, when it is queued */
} SwChartMoveKind;

typedef struct
{
  SwChartMoveKind kind;
  guint32 index;
} SwChartMove;

/* All that one event's run to completion does, in order. */
typedef struct
{
  const SwChartMove *moves;
  guint32 n_moves;
} SwMacrostep;

typedef struct
{
  const char *name; /* never NULL: one that has none goes by its title or its kind, as "[*]" */
  guint32 end;      /* its descendants are those after it and before this index */
  gboolean is_pseudostate;
  gboolean is_default; /* an initial or a history: it says which children its parent starts in */
  gboolean is_unnamed_region;
} SwFlatVertex;

/* How a name in the input finds its event, if none has that very name. */
typedef enum
{
  SW_MATCH_NAMES,     /* it is an error */
  SW_MATCH_WILDCARDS, /* "a.b.c" is "a.b.*", or else "a.*", or else "*" */
  SW_MATCH_PREFIXES,  /* the same, but "a.b" and "a" will do too */
} SwEventMatching;

/* A run to completion is one edge, unless it loops or tests many guards. It then goes on from a
 * transient state (see SwState). The start is one too, if any action or guard comes before the
 * first event; it has no active vertex. */
struct SwFlattening
{
  const SwList *active;          /* by state: its active vertices, but for the root, ascending */
  const SwMacrostep *macrosteps; /* by edge; where a table's rows share one, that of the first */
  SwMacrostep start;             /* the entries into the start, unless that is transient */
  const SwFlatVertex *vertices;
  guint32 n_vertices;
  guint32 first_guard; /* the machine's actions are the tree's, and from here on its guards */
  SwEventMatching matching;
  /* NULL, or by event: the chart raises it, and is too large to take it from the input as well. The
   * edges on such a key mean nothing, so no input may have it. */
  const guint8 *is_internal;
  guint64 limit_for_all_events; /* the SW_LIMIT_COMBINATIONS under which none is */
  /* Nothing nests, and each edge is one transition with its effect, as in a table. Its states and
   * actions then say all that its moves do. */
  gboolean is_plain;
  /* Transient states that only lead to themselves, since too many raised events are waiting. */
  SwList overflows;
};

/* Whether the vertex at a place among a state's active ones has no active child. */
gboolean sw_flattening_is_leaf (const SwFlattening *flattening, SwList active, guint32 place);
/* Appends a state's name: those of its leaves in the author's order, as in "open+lit". */
void sw_flattening_name_state (GString *out, const SwFlattening *flattening, guint32 state);
/* The names of its leaves, sorted, and then NULL. The caller frees only the array. */
const char **sw_flattening_list_leaves (const SwFlattening *flattening, guint32 state);

/* Reads the names of any vertices, with '+' between them. FALSE, with none, if one is unknown. */
gboolean sw_flattening_find_vertices (const SwFlattening *flattening, const char *text,
                                      SwIndices *found);
gboolean sw_flattening_are_active (const SwFlattening *flattening, guint32 state,
                                   const SwIndices *vertices);

/* What a move exits, enters, runs or raises, by name. NULL for what a list of moves leaves out:
 * transitions, regions with no name, and the pseudostates by which a state finds its children. */
const char *sw_chart_move_get_name (SwChartMove move, const SwMachine *machine);
/* Appends "exit open, lock, enter closed, raise done", as printable text. */
void sw_describe_macrostep (GString *out, const SwMachine *machine, SwMacrostep macrostep);

/* Whether a machine's steps are best told by their moves. */
static inline gboolean
sw_machine_has_moves (const SwMachine *machine)
{
  return machine->flattening != NULL && !machine->flattening->is_plain;
}

/* The syntax tree of a machine that is written as states and transitions. A table is a statechart
 * with no nesting. The tree is immutable and owns all that it points to; statechart-builder.h
 * makes one. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/code.h"
#include "engine/base/host.h"
#include "engine/base/vector.h"

#define SW_LAST_CODE_POINT 0x10FFFF

typedef struct SwVertex SwVertex;
typedef struct SwCondition SwCondition;
typedef struct SwStatement SwStatement;

/* An event, an action or a guard, as its author spells it. */
typedef struct
{
  const char *name;
  SwSpan span;       /* its first mention */
  gboolean is_timer; /* an event that the chart sends itself after a delay, and so the user does */
} SwChartName;

typedef enum
{
  SW_CONDITION_TRUE,
  SW_CONDITION_FALSE,
  SW_CONDITION_GUARD, /* guard: text that is not evaluated, so the user answers it */
  SW_CONDITION_IN,    /* vertex is active */
  SW_CONDITION_NOT,   /* left */
  SW_CONDITION_AND,   /* left, right */
  SW_CONDITION_OR,
  SW_CONDITION_ELSE, /* no other transition of the source takes the event; only as the whole */
} SwConditionKind;

struct SwCondition
{
  SwConditionKind kind;
  SwSpan span;
  guint32 guard; /* an index in guards */
  const SwVertex *vertex;
  const SwCondition *left;
  const SwCondition *right;
};

typedef enum
{
  SW_STATEMENT_ACTION, /* name is an index in actions; it is only reported */
  SW_STATEMENT_RAISE,  /* name is an index in events; it joins the internal queue */
  SW_STATEMENT_SEND,   /* the same for the external queue, which waits for the internal one */
  SW_STATEMENT_IF,     /* condition, then, otherwise */
} SwStatementKind;

/* What runs on an entry, an exit or a transition is a list of these. NULL is the empty list. */
struct SwStatement
{
  SwStatementKind kind;
  SwSpan span;
  guint32 name;
  const SwCondition *condition;
  const SwStatement *then;
  const SwStatement *otherwise;
  const SwStatement *next;
};

typedef enum
{
  SW_VERTEX_STATE,    /* while it is active, so is one of its children, if it has any */
  SW_VERTEX_PARALLEL, /* so are all of them: its regions */
  SW_VERTEX_FINAL,    /* entering it completes its parent */
  /* The rest are pseudostates, which a run only passes through. */
  SW_VERTEX_INITIAL, /* its transitions enter its parent, which else starts at its first state */
  SW_VERTEX_HISTORY, /* its transition, if it has one, is the default */
  SW_VERTEX_DEEP_HISTORY,
  SW_VERTEX_CHOICE,
  SW_VERTEX_FORK,
  SW_VERTEX_JOIN,
} SwVertexKind;

struct SwVertex
{
  SwVertexKind kind;
  const char *name;        /* unique, and as a run lists it; NULL if the author gave it none */
  const char *title;       /* what a chart calls it, if that is not its name; or NULL */
  const char *description; /* further lines of text in its box; or NULL */
  const char *note;        /* text beside its box; or NULL */
  SwSpan name_span;        /* where it is declared, or else first mentioned */
  SwSpan span;             /* all of its declaration */
  const SwVertex *parent;  /* NULL for the root */
  const SwStatement *on_entry;
  const SwStatement *on_exit;
  guint32 done_event; /* raised when it is complete: an index in events, or SW_NONE */
  gboolean is_accepting;

  /* sw_statechart_builder_finish() sets the rest. */
  guint32 index; /* in vertices */
  guint32 end;   /* its descendants are those after it and before this index */
  guint32 depth;
  const SwVertex *const *children;
  guint32 n_children;
  SwList transitions; /* those that leave it, in the order in which they are tried */
};

typedef struct
{
  const SwVertex *source;
  const SwVertex *const *targets; /* none: it only runs its effect */
  guint32 n_targets;
  /* The keys that fire it: indices in events, or code points. They are sorted, and neither overlap
   * nor touch. A transition with no trigger has none, and is taken as soon as it can be. */
  const SwRange *keys;
  guint32 n_keys;
  const char *trigger;          /* as the author wrote it; NULL if it is eventless */
  const SwCondition *condition; /* or NULL */
  const char *condition_text;   /* as the author wrote it */
  const SwStatement *effect;
  gboolean is_internal; /* it does not leave its source, if that contains all of its targets */
  SwSpan span;          /* the whole arrow, element or row */
  SwSpan trigger_span;
} SwChartTransition;

/* Whose rules say what fires, and in which order. In SCXML and XState the event "a.*" stands for
 * every name that begins with "a.", and "*" for every name; in SCXML "a" also stands for "a.*". A
 * reader gives such triggers as they are. The builder adds the events that they match to their
 * keys, and sees that the chart has the event "*". */
typedef enum
{
  /* Tables and diagrams. The innermost source wins, and among its transitions the first. */
  SW_SEMANTICS_UML,
  SW_SEMANTICS_SCXML,
  SW_SEMANTICS_XSTATE,
} SwSemantics;

typedef struct
{
  SwSource *source;
  const char *name;
  const char *form; /* how the file was read, for the heading: "Mermaid state diagram 2 of 3" */
  SwSemantics semantics;
  gboolean reads_characters;  /* its keys are code points, and it has no events */
  gboolean ignores_unmatched; /* by default, a key that nothing takes is skipped */
  gboolean has_accepting;     /* some states are marked so; otherwise a run may end in any */
  gboolean is_table;          /* it has rows; those that act alike share an edge of the machine */
  gboolean is_left_to_right;  /* its author asked for that direction */

  const SwVertex *const *vertices; /* in preorder, from the root, which has no name */
  const SwChartTransition *transitions;
  const SwChartName *events; /* numbered as the machine's keys */
  const SwChartName *actions;
  const SwChartName *guards;
  guint32 n_vertices;
  guint32 n_transitions;
  guint32 n_events;
  guint32 n_actions;
  guint32 n_guards;

  /*< private >*/
  SwArena *arena;
} SwStatechart;

void sw_statechart_free (SwStatechart *chart);
/* How many its author would count: no pseudostates, and none without a name. */
guint sw_statechart_count_states (const SwStatechart *chart);

/* Its name, or else its title, or else a sign for its kind, such as "[*]". */
const char *sw_vertex_get_label (const SwVertex *vertex);

static inline gboolean
sw_vertex_is_pseudostate (const SwVertex *vertex)
{
  return vertex->kind >= SW_VERTEX_INITIAL;
}

/* Whether the second is the first, or inside it. */
static inline gboolean
sw_vertex_contains (const SwVertex *outer, const SwVertex *inner)
{
  return outer->index <= inner->index && inner->index < outer->end;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwStatechart, sw_statechart_free)

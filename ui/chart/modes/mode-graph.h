/* A grammar's instances as *modes*, and the jumps between them that its actions can make, by
 * Ragel's statements or by host code that assigns cs. It is immutable. */
#pragma once

#include "engine/compile/compilation.h"

typedef struct
{
  SwUse use;
  const char *name;
  guint n_patterns; /* 0 unless it is a scanner */
} SwMode;

typedef enum
{
  SW_MODE_GOTO, /* fgoto or fnext */
  SW_MODE_CALL,
  SW_MODE_NAMED, /* fentry(x), which host code may make a jump of */
  SW_MODE_RETURN,
  SW_MODE_COMPUTED,
} SwModeJumpKind;

typedef struct
{
  guint32 from; /* modes */
  guint32 to;   /* SW_NONE for a return and a computed jump */
  SwModeJumpKind kind;
  guint32 action;
  gboolean is_on_error;
  SwUse pattern; /* its expr is NULL outside scanners */
} SwModeJump;

typedef struct
{
  SW_VECTOR (SwMode) modes;     /* as the instances of the compilation's uses */
  SW_VECTOR (SwModeJump) jumps; /* in source order; none leads from a mode to itself */
  guint32 start; /* the mode where runs begin, or SW_NONE if that is up to the program */

  /*< private >*/
  guint32 *modes_of_states;
} SwModeGraph;

/* The compilation must have uses, and outlive the graph. start is a state. */
SwModeGraph *sw_mode_graph_new (const SwCompilation *compilation, guint32 start);
void sw_mode_graph_free (SwModeGraph *graph);

/* The mode that a state is in. SW_NONE for the error state, and for SW_NONE. */
static inline guint32
sw_mode_graph_find (const SwModeGraph *graph, guint32 state)
{
  return state != SW_NONE ? graph->modes_of_states[state] : SW_NONE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwModeGraph, sw_mode_graph_free)

/* Between which states a machine can call, jump and return, by Ragel's statements or by host code
 * that assigns cs. It follows from the actions' effects. */
#pragma once

#include "engine/base/digraph.h"
#include "engine/host/effects.h"

typedef enum
{
  SW_JUMP_CALL,
  SW_JUMP_GOTO,
  SW_JUMP_NEXT,
  SW_JUMP_RETURN,
} SwJumpKind;

typedef struct
{
  guint32 from; /* where the edge with that action ends, or starts if it ends in failure */
  guint32 to;   /* SW_NONE if it is computed, or is a return to one of many callers */
  SwJumpKind kind;
} SwJump;

/* As the machine's actions spell it: "fnext", or "BEGIN". */
const char *sw_jump_get_statement (const SwMachine *machine, SwJumpKind kind);

/* Distinct SwJump items, sorted by from. A return is given once for each caller that it can go back
 * to, if those are known and at most max_returns. */
GArray *sw_jumps_find (const SwEffects *effects, guint max_returns);
/* The index of the first jump from this state or a later one. */
guint sw_jumps_search (const GArray *jumps, guint32 from);
/* The states, joined by the edges and then the jumps, but for those into the error state. Calls and
 * returns are among them if follows_calls. The caller clears the result. */
SwDigraph sw_jumps_build_graph (const SwMachine *machine, const GArray *jumps,
                                gboolean follows_calls);

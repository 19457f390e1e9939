/* The calls, jumps and returns that a machine's actions can make, by Ragel's statements or by
 * host code that assigns cs. */
#pragma once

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

/* Distinct SwJump items, sorted by from. */
GArray *sw_jumps_find (const SwEffects *effects);
/* The index of the first jump from this state or a later one. */
guint sw_jumps_search (const GArray *jumps, guint32 from);
/* Ragel's statement: "fcall". */
const char *sw_jump_kind_get_name (SwJumpKind kind);

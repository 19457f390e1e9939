/* The subset construction, for an NFA that has assertions and counted repeats. */
#pragma once

#include "engine/base/alphabet.h"
#include "engine/compile/fsm/fsm.h"

typedef enum
{
  SW_STEP_ACCEPT,
  SW_STEP_KEY,    /* reads one of its keys, and goes to next */
  SW_STEP_SPLIT,  /* to next or to other */
  SW_STEP_ASSERT, /* to next, if its assertion holds */
} SwRegexStep;

typedef struct
{
  SwRegexStep step;
  guint32 next;
  guint32 other;
  guint32 keys;  /* a set of the NFA's */
  guint32 attrs; /* for the edges that read them */
  SwAssertion assertion;
  /* Nodes of one family are copies of each other in a counted repeat. One accepts all that those of
   * a higher rank do, so a subset needs only its lowest. */
  guint32 family;
  guint32 rank;
  const SwExpr *repeat; /* the innermost counted repeat around it, or NULL */
} SwRegexNfaNode;

typedef struct
{
  SW_VECTOR (SwRegexNfaNode) nodes;
  SwKeySets sets;
  guint32 start;
  guint32 universal; /* a node that accepts every input, or SW_NONE */
  guint assertions;  /* as for sw_look_read() */
} SwRegexNfa;

/* The FSM has no dead ends. Past SW_LIMIT_REGEX_STATES, the error names the repeat to blame. */
SwFsm *sw_fsm_determinize (SwBuildContext *context, const SwRegexNfa *nfa);
/* Fails the build with that error. The repeat may be NULL. */
void sw_refuse_repeat (SwBuildContext *context, const SwExpr *repeat);

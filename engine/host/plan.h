/* An action as a run over an input performs it: its effects, and between them the statements and
 * tests to evaluate. What those give answers the choices of the effects that follow. */
#pragma once

#include "engine/host/effects.h"
#include "engine/host/eval/evaluator.h"

typedef enum
{
  SW_PLAN_EFFECT,    /* a branch or a skip goes to target */
  SW_PLAN_STATEMENT, /* evaluates node, whose effects are the items up to target */
  SW_PLAN_TEST,      /* the same, for the test of the branch at target */
  SW_PLAN_SUBJECT,   /* the same, for what a switch is on */
  SW_PLAN_ARM,       /* goes to target if the switch is known to take this arm */
  SW_PLAN_ELSE,      /* goes to target if the choice in runs is answered with no */
  SW_PLAN_MAYBE,     /* evaluates node, which may not run */
} SwPlanKind;

struct SwPlanItem
{
  SwPlanKind kind;
  const SwEffect *effect; /* for the other kinds, one that only has their place */
  guint32 target;
  guint32 arm; /* for SW_PLAN_ARM, and for a branch to an arm; else SW_NONE */
  const SwHostNode *node;
  const SwHostNode *statement; /* that node is, or is the test of */

  /* Choices, or SW_NONE. */
  guint32 unread_choice; /* about code in it that cannot be read */
  guint32 runs;          /* these three override what it is known to do */
  guint32 offset;
  guint32 state;
  guint32 options; /* of a switch */

  gboolean decides_nothing; /* no choice and no abort depends on it, so its effects will do */
};

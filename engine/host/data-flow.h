/* What each action reads, stores and lets the rest of the program see, as a straight list of
 * statements over numbered variables. Macros and the project's functions are followed. A test is
 * a store to a variable of its own, which then guards the statements under it.
 *
 * It belongs to an SwEffects. */
#pragma once

#include "engine/base/code.h"
#include "engine/base/vector.h"

typedef struct
{
  /* The variable that it stores to. SW_NONE for an *output*: a call of code that cannot be read, a
   * jump, or anything else that a later store cannot take back. */
  guint32 target;
  guint32 guard; /* the variable of the innermost test around it, or SW_NONE */
  guint32 code;  /* equal for two that compute their value by the same code */
  SwList reads;
  gboolean uses_position; /* its value depends on where in the input it runs */
  SwSpan span;
} SwFlowStatement;

typedef struct
{
  const SwFlowStatement *statements;
  guint32 n_statements;
  guint32 code; /* of the whole, numbered as a statement's is */
} SwFlowAction;

typedef struct
{
  const char *name; /* as the code spells it; NULL for a test */
  gboolean is_mark; /* some action stores a position in it, whatever it held */
  gboolean is_read; /* by some action, other than to update it */
} SwFlowVariable;

typedef struct
{
  const SwFlowAction *actions; /* indexed as machine->actions; empty for one that is not used */
  const SwFlowVariable *variables;
  guint32 n_variables;
} SwDataFlow;

static inline gboolean
sw_flow_statement_reads (const SwFlowStatement *statement, guint32 variable)
{
  for (guint32 i = 0; i < statement->reads.length; i++)
    if (statement->reads.items[i] == variable)
      return TRUE;
  return FALSE;
}

/* Whether two actions have some code, and the same. */
static inline gboolean
sw_flow_actions_equal (const SwDataFlow *flow, guint32 a, guint32 b)
{
  return flow->actions[a].n_statements + flow->actions[b].n_statements > 0
         && flow->actions[a].code == flow->actions[b].code;
}

/* What all FSMs of one build share. Its parts point at each other, so it must not be moved. */
#pragma once

#include "engine/compile/fsm/attrs.h"

/* Each embedding of an action or a priority takes the next ordinal, and an edge's actions run in
 * the order of theirs. These four of a scanner's own come before all others. */
enum
{
  SW_ORDINAL_CLEAR_TS = 1,
  SW_ORDINAL_CLEAR_ACT,
  SW_ORDINAL_SET_TS,
  SW_ORDINAL_SET_TE,
  SW_ORDINAL_FIRST_FREE,
};

typedef struct
{
  const SwAlphabet *alphabet;
  const SwBuildOptions *options;
  SwBuildLog log;
  SwBudget budget;
  SwPriorityRanks ranks;
  SwRagelOrder order;
  SwAttrTable table;
  SW_VECTOR (SwConditionSet) condition_sets; /* their actions are lists of the table */
  guint32 next_ordinal;
} SwBuildContext;

void sw_context_init (SwBuildContext *context, const SwSpec *spec, const SwBuildOptions *options,
                      gboolean is_retracing, GPtrArray *diagnostics);
void sw_context_clear (SwBuildContext *context);

/* Returns the first of n new ordinals. */
guint32 sw_context_take_ordinals (SwBuildContext *context, guint32 n);
/* Gives an implicit priority name the next free rank. */
void sw_context_rank_last (SwBuildContext *context, guint32 name);

/* sw_budget_check(), with the table's memory counted too. */
static inline gboolean
sw_context_check (SwBuildContext *context, guint64 more_bytes)
{
  return sw_budget_check (&context->budget, sw_attr_table_get_size (&context->table) + more_bytes);
}

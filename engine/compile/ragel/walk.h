/* Walks the syntax tree from left to right, and makes a graph of each expression. */
#pragma once

#include "engine/compile/ragel/names.h"
#include "engine/compile/ragel/scanner.h"

typedef struct SwMemo SwMemo;

typedef struct
{
  SwStore store;
  const SwSpec *spec;
  SwSurvey survey;
  SwNames names;
  guint32 next_name; /* the first that the walk has not passed */
  guint32 scope;     /* the innermost definition among the names */
  guint32 rule;
  guint n_observed; /* operators so far */
  guint n_told;     /* those of them that the observer knows from a build that had to restart */
  guint32 next_epsilon;
  SwIndices refs; /* the names that the open scopes have referred to */

  SwMemo **memos;           /* by definition */
  guint32 *guard_names;     /* by expression: the priority name of its first guard, plus one */
  SW_VECTOR (SwRule) rules; /* their names still belong to the tree */
  SW_VECTOR (SwOrigin) origins;
  SW_VECTOR (SwScanner) scanners;
} SwWalk;

/* None returns NULL, but the graph means nothing once the store has failed. */
SwGraph *sw_walk_root (SwWalk *walk, const SwDefinition *definition);
SwGraph *sw_walk_expr (SwWalk *walk, const SwExpr *expr);

/* A priority name of the expression's own, which now ranks after all others. Every use of its
 * definition shares the name. */
guint32 sw_walk_take_guard (SwWalk *walk, const SwExpr *expr, guint index);
void sw_walk_rank_guard (SwWalk *walk, guint32 name);
/* Cargo with a new origin, or none if the build keeps no origins. */
guint32 sw_walk_take_origin (SwWalk *walk, const SwExpr *expr, SwSpan element);
/* Tells the observer of an operand, or of the operator's result. */
typedef struct
{
  guint largest;
  guint all;
} SwOperandSizes;
void sw_walk_count_operand (SwWalk *walk, SwGraph *graph, SwOperandSizes *sizes);
void sw_walk_observe (SwWalk *walk, const SwExpr *expr, SwGraph *graph, SwOperandSizes sizes);

/* The parts of the walk that have files of their own. */
SwGraph *sw_walk_alternation (SwWalk *walk, const SwExpr *expr);
SwGraph *sw_walk_sequence (SwWalk *walk, const SwExpr *expr);
SwGraph *sw_walk_negation (SwWalk *walk, const SwExpr *expr);
SwGraph *sw_walk_repeat (SwWalk *walk, const SwExpr *expr);
/* The place is the literal itself, or the mention of a built-in or imported one. */
SwGraph *sw_walk_literal (SwWalk *walk, const SwExpr *literal, const SwExpr *place);

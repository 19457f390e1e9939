/* Walks the syntax tree from left to right, and makes an FSM of each expression. */
#pragma once

#include "engine/compile/grammar/walk-state.h"

/* Neither returns NULL, but the FSM means nothing once the build has failed. */
SwFsm *sw_walk_root (SwTreeWalk *walk, const SwDefinition *definition);
SwFsm *sw_walk_expr (SwTreeWalk *walk, const SwExpr *expr);

/* The implicit priority name for the operator before one of an expression's operands, which now
 * ranks last. Every use of the definition shares the name. */
guint32 sw_walk_take_implicit_priority (SwTreeWalk *walk, const SwExpr *expr, guint index);

/* Attributes with a new origin, or none if the build keeps no origins. */
guint32 sw_walk_take_origin (SwTreeWalk *walk, const SwExpr *expr, SwSpan element);
/* Makes a new use of a definition the innermost rule, if the build keeps origins. The mention is
 * NULL for a root. */
void sw_walk_enter_rule (SwTreeWalk *walk, const SwDefinition *definition, const SwExpr *mention);
/* For the observer: count each operand's states, then report them with the operator's result. */
typedef struct
{
  guint largest;
  guint all;
} SwOperandSizes;
void sw_walk_count_operand (SwTreeWalk *walk, SwFsm *fsm, SwOperandSizes *sizes);
void sw_walk_observe (SwTreeWalk *walk, const SwExpr *expr, SwFsm *fsm, SwOperandSizes sizes);

/* The parts of the walk that have files of their own. */
SwFsm *sw_walk_alternation (SwTreeWalk *walk, const SwExpr *expr);
SwFsm *sw_walk_sequence (SwTreeWalk *walk, const SwExpr *expr);
SwFsm *sw_walk_negation (SwTreeWalk *walk, const SwExpr *expr);
SwFsm *sw_walk_regex (SwTreeWalk *walk, const SwExpr *expr);
SwFsm *sw_walk_repeat (SwTreeWalk *walk, const SwExpr *expr);
/* The place is the literal itself, or the mention of a built-in or imported one. */
SwFsm *sw_walk_literal (SwTreeWalk *walk, const SwExpr *literal, const SwExpr *place);
/* The scanner of one of a lexer's start conditions. If it has a second start, for the start of a
 * line, that is an entry of the given name. */
SwFsm *sw_walk_start_condition (SwTreeWalk *walk, SwBuiltScanner *scanner, guint32 line_name);
void sw_walk_clear_lexer (SwTreeWalk *walk);

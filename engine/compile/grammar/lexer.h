/* The start conditions of a lexer. Each rule's DFA is built once, kept as its matcher, and copied
 * into every start condition where the rule is active. */
#pragma once

#include "engine/compile/grammar/walk-state.h"

/* The scanner of one start condition. If it has a second start, for the start of a line, that is an
 * entry of the given name. */
SwFsm *sw_walk_start_condition (SwTreeWalk *walk, SwBuiltScanner *scanner, guint32 line_name);
void sw_walk_clear_lexer (SwTreeWalk *walk);

/* The macros and functions that a grammar's own files define, and that its actions lean on. */
#pragma once

#include "engine/machine/effects-tokens.h"

/* Replaces each use of a C macro in an array of plain tokens. */
void sw_host_lexer_expand_macros (SwHostLexer *lexer, GArray *tokens);
/* The body of the function or method that a name token stands for, or NULL. */
const SwHostTokens *sw_host_lexer_find_function (SwHostLexer *lexer, const SwHostToken *name);

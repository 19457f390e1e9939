/* What `diff` compares of host code: all that can matter to a compiler, without the comments and
 * the layout. */
#pragma once

#include "engine/host/lex/lexeme.h"

/* Appends the lexemes that count. Among them, follows_space is set only where it has a meaning. */
void sw_diff_normalise (SwHost host, SwLexemes lexemes, SwLexemeVector *normal);
/* These take normalised lexemes. */
gboolean sw_diff_lexeme_equal (const SwLexeme *a, const SwLexeme *b);
void sw_diff_add_to_digest (GChecksum *digest, const SwLexeme *lexeme);

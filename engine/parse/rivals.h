/* Why a pattern won a token, and not another. */
#pragma once

#include "engine/compile/compilation.h"
#include "engine/input/input.h"
#include "engine/parse/readings.h"

/* For a lexer: adds the rules that match as much as the winner or more, but were not active. The
 * patterns' uses are by their numbers. */
void sw_token_choice_add_inactive (SwTokenChoice *token, const SwMachine *machine,
                                   const guint32 *pattern_uses, SwInput *input);

/* Each returns printable text, which the caller frees: a pattern as it is written, with its line;
 * how much the winner matched; and how far a rival came, and why it lost. */
char *sw_dup_pattern_title (const SwCompilation *compilation, guint32 use);
char *sw_token_choice_describe (const SwTokenChoice *token);
char *sw_rival_describe (const SwRival *rival, const SwTokenChoice *token,
                         const SwCompilation *compilation);

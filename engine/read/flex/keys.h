/* The parts of a pattern that stand for one key: characters, escapes and classes. Each function
 * starts at text->start, which it moves, and does not pass text->end. */
#pragma once

#include "engine/read/flex/parser.h"

/* A character or an escape, in both cases if the flags say so. Each returns FALSE after an error.
 */
gboolean sw_flex_parse_character (SwFlexParser *parser, SwSpan *text, SwFlexFlags flags,
                                  SwKeySet *set);
/* class (('{-}' | '{+}') class)* */
gboolean sw_flex_parse_classes (SwFlexParser *parser, SwSpan *text, SwFlexFlags flags,
                                SwKeySet *set);
/* What '.' matches. */
SwKeySet sw_flex_make_dot (SwFlexParser *parser, SwFlexFlags flags, SwSpan span);

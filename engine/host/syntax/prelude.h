/* The C that flex puts around a lexer's own code, as far as the evaluator needs it. Flex's macros
 * become calls and assignments with reserved names, which find-sites.c knows. The caller frees each
 * text. */
#pragma once

#include "engine/host/lex/preprocessor.h"
#include "engine/machine/lexer.h"

/* What comes before the definitions section. */
char *sw_prelude_dup_macros (const SwLexer *lexer);
/* What comes after it, up to the brace that opens yylex(). It depends on the section's macros. */
char *sw_prelude_dup_head (const SwMachine *machine, const SwPreprocessor *preprocessor);
/* Takes the macros away again, before the project's other files are read. */
char *sw_prelude_dup_ending (const SwMachine *machine);

/* Whether flex wrote a file. */
gboolean sw_source_is_flex_output (const SwSource *source);
/* Whether a header's name is like those that a parser generator writes, which hold only tokens. */
gboolean sw_is_parser_header (const char *name);

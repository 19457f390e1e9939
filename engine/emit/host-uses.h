/* What a file's host code expects of the code that Ragel would put around it. */
#pragma once

#include "engine/host/lex/lexeme.h"
#include "engine/machine/machine.h"

/* The first mention in this host code of a table that Ragel's `write data` declares for its own
 * use, such as _name_actions. Without one, the span has no source. */
SwSpan sw_find_private_table (SwSpan code, const SwMachine *machine);

/* Whether a statement that begins here is the whole body of an if, an else or a loop. */
gboolean sw_c_is_body (SwLexemes code, const SwLexeme *at);
gboolean sw_c_is_label (SwLexemes code, const SwLexeme *at);
gboolean sw_c_is_goto_target (SwLexemes code, const SwLexeme *at);

/* Whether C code has a goto to this label, or defines it. */
gboolean sw_c_jumps_to (SwSpan code, const char *label);
gboolean sw_c_defines_label (SwSpan code, const char *label);
/* Whether C code has this word outside its strings and comments. */
gboolean sw_c_mentions (SwSpan code, const char *word);
/* Adds a copy of the name of each macro that C code defines, if it is wanted. */
void sw_c_list_macros (SwSpan code, gboolean (*is_wanted) (const char *name), GPtrArray *names);

/* What an editor asks of a flex file. The text may have errors, so patterns are only split into
 * tokens here. */
#pragma once

#include "engine/read/flex/parser.h"

/* Gives the file its symbol table, with the uses in patterns and in C code. */
void sw_flex_finish_symbols (SwFlexParser *parser);

extern const SwEditorSupport sw_flex_editor_support;

/* What an editor asks of Ragel's language. Each is that of SwEditorSupport with the like name. */
#pragma once

#include "engine/syntax/reader.h"

gboolean sw_ragel_find_allowed_words (const SwFile *file, SwSpan place, SwAllowedWords *allowed);
const char *sw_ragel_check_name (const SwSymbol *symbol, const char *name);
char *sw_ragel_explain (const SwFile *file, SwSpan place, SwSpan *token);

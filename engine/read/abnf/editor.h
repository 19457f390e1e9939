/* What an editor can be told of ABNF. */
#pragma once

#include "engine/read/abnf/rules.h"

extern const SwEditorSupport sw_abnf_editor_support;

/* It is in the arena of the rules. */
SwSymbolTable sw_abnf_make_symbol_table (const SwAbnf *abnf);

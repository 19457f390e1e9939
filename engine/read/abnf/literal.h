/* The keys that ABNF's strings and numbers match. */
#pragma once

#include "engine/read/abnf/lexer.h"
#include "engine/read/abnf/rules.h"

/* For a string or a number. NULL after adding an error. */
SwAbnfNode *sw_abnf_read_literal (SwAbnf *abnf, SwAbnfToken token, GPtrArray *diagnostics);

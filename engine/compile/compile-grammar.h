/* Chooses what to build from a grammar's tree, and builds it. */
#pragma once

#include "engine/compile/compilation.h"

/* Sets the compilation's spec, only, machine and start. Returns FALSE after adding an error. */
gboolean sw_compile_grammar (SwCompilation *compilation, const SwCompileOptions *options);
/* sw_compilation_find_start(), for a whole machine and an entry that is not NULL. */
guint32 sw_grammar_find_start (const SwCompilation *compilation, const char *entry);

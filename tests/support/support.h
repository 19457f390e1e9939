/* What the engine's tests share. Each function fails the test where it cannot do its job. */
#pragma once

#include "engine/compile/compile.h"

/* Compiles a whole file's text as it is. The name tells a table from a grammar, and options may be
 * NULL. The result may hold errors. */
SwCompilation *sw_test_compile_file (const char *name, const char *text,
                                     const SwCompileOptions *options);

/* Compiles Ragel statements, such as "main := 'a'+;", as the one specification of a C file. They
 * start on line 2, at column 1. Options may be NULL. The result has a machine. */
SwCompilation *sw_test_compile (const char *statements, const SwCompileOptions *options);

/* The machine of those statements, built with the default options. The caller unrefs it. */
SwMachine *sw_test_build (const char *statements);

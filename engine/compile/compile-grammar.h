/* The part of compiling that is particular to Ragel files. Private to engine/compile. */
#pragma once

#include "engine/compile/compile.h"

/* Each step fills in more of a compilation whose source, diagnostics and host are set, and returns
 * FALSE after adding an error. This one sets its file. */
gboolean sw_compile_parse (SwCompilation *compilation, const SwCompileOptions *options);
/* This one sets its spec, only, machine and start. */
gboolean sw_compile_build (SwCompilation *compilation, const SwCompileOptions *options);

/* Takes both steps under each host that the file may have. Returns the likeliest host's
 * compilation, which has an error and no machine if another host gives another machine. */
SwCompilation *sw_compile_under_guessed_host (SwSource *source, const SwCompileOptions *options);

SwCompilation *sw_compilation_new (SwSource *source, SwHost host);

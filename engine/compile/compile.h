/* From a user's file to its machine: finds the reader, and then compiles by the kind of tree. */
#pragma once

#include "engine/compile/compilation.h"

/* Never returns NULL. */
SwCompilation *sw_compile (SwSource *source, const SwCompileOptions *options);
/* Compiles other texts with the options that gave a compilation its machine, but with no origins.
 * sources has an SwSource for each of that machine's, in their order. Never returns NULL. */
SwCompilation *sw_compile_again (const SwCompilation *compilation, GPtrArray *sources,
                                 const SwLimits *limits, GCancellable *cancellable);
/* As sw_compile(), but it stops at the tree. */
SwCompilation *sw_read (SwSource *source, const SwCompileOptions *options);
/* For the stand-in for Ragel, which like Ragel takes any file as Ragel's, guesses no host, and
 * builds every specification itself. Returns NULL after adding an error. */
SwFile *sw_parse_as_ragel (SwSource *source, const SwReadOptions *options, GPtrArray *diagnostics);

/* Whether a file beside the compilation's own includes it. */
gboolean sw_compilation_has_includers (const SwCompilation *compilation);
/* The locations of the files beside a source that include it. The caller frees them. */
GStrv sw_dup_includers_beside (const SwSource *source);

/* NULL if the file's notation gives editors no help. */
const SwEditorSupport *sw_find_editor_support (const SwSource *source);
/* As a reader does with is_for_editor. */
SwReadResult sw_read_for_editor (SwSource *source, SwReadOptions options);

/* Where a run of the compilation's machine begins for an entry, which may be NULL. SW_NONE if that
 * entry needs another machine, or names nothing. */
guint32 sw_compilation_find_start (const SwCompilation *compilation, const char *entry);

/* Builds a compilation's machine again in another origin mode. Returns NULL if that is cancelled or
 * passes a limit. */
SwMachine *sw_compilation_rebuild (const SwCompilation *compilation, SwOriginMode origins,
                                   const SwLimits *limits, GCancellable *cancellable);

/* What SwNotationOptions.as may be. The caller frees the list. */
GStrv sw_dup_notation_names (void);
/* Those of all notations, with spaces between them. The caller frees the text. */
char *sw_dup_notation_extensions (void);

/* By the extension: the name of the first notation that has it, or NULL. */
const char *sw_path_find_notation (const char *path);
/* By the extension: whether a file may hold a machine, and whether one that includes others. */
gboolean sw_path_may_be_machine (const char *path);
gboolean sw_path_may_include (const char *path);
/* Each is as in SwReader, with the source's own. */
GPtrArray *sw_outline (SwSource *source, const SwCompileOptions *options);
/* If its file has several diagrams or tables, the spec that chooses each. Otherwise it is empty. */
GStrv sw_compilation_dup_chart_names (const SwCompilation *compilation);
/* The spec that chose its diagram or table, or NULL. */
const char *sw_compilation_get_chart_spec (const SwCompilation *compilation);
char *sw_locate_include (const SwSource *includer, const char *name,
                         const SwCompileOptions *options);

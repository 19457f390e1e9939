/* From a user's file to its machine: tells tables from grammars, works out the host language,
 * picks the specification and the entry point, and builds. */
#pragma once

#include "engine/compile/grammar/build.h"
#include "engine/host/effects.h"
#include "engine/syntax/table.h"

/* All zeroes gives the defaults. */
typedef struct
{
  SwHost host;                        /* SW_HOST_UNKNOWN: work it out */
  const char *const *include_folders; /* ends with NULL; may be NULL */
  GPtrArray *overlays;                /* as in SwParseOptions */
  const char *spec;                   /* NULL: the only one that has an instantiation */
  const char *entry; /* an entry point, a table's state, or a definition to build alone; or NULL */
  gboolean reject_unmatched; /* in a table, reject a character that no row matches */
  SwOriginMode origins;
  const SwLimits *limits;
  GCancellable *cancellable;
  SwBuildObserver observer;
  gpointer observer_data;
} SwCompileOptions;

/* Immutable and reference-counted. It holds as much as could be made: a file with several
 * specifications and none chosen has a tree but no machine. */
typedef struct
{
  SwSource *source;
  GPtrArray *diagnostics;
  const char *title; /* what to call the file's notation to the user */
  SwFeatures has;    /* as in the machine, but known even if there is none */
  SwHost host;
  /* The syntax tree is one of these two, or neither after a syntax error. They are for code that
   * reads the tree; any other asks `has`. */
  SwFile *file;
  SwTable *table;
  const SwSpec *spec;        /* in file */
  const SwDefinition *only;  /* the definition that was built alone, if any */
  SwMachine *machine;        /* NULL exactly when diagnostics has an error */
  guint32 start;             /* the state where a run begins: the entry asked for, or the start */
  gboolean reject_unmatched; /* as in the options */
  /* If the file has a := but leaves names to the files that include it: their paths. Else NULL. */
  char **includers;

  /*< private >*/
  GPtrArray *undefined; /* the errors for such names, in a file that is read as a fragment */
  SwEffects *effects;
} SwCompilation;

/* Never returns NULL. */
SwCompilation *sw_compile (SwSource *source, const SwCompileOptions *options);
SwCompilation *sw_compilation_ref (SwCompilation *compilation);
void sw_compilation_unref (SwCompilation *compilation);

/* Those of its machine, which it must have. The first call, from any thread, reads the project's
 * files; the compilation owns the result. */
SwEffects *sw_compilation_get_effects (const SwCompilation *compilation);

/* Where a run of the compilation's machine begins for an entry, which may be NULL. SW_NONE if that
 * entry needs another machine, or names nothing. */
guint32 sw_compilation_find_start (const SwCompilation *compilation, const char *entry);

/* Builds a compilation's machine again in another origin mode. Returns NULL if that is cancelled or
 * passes a limit. */
SwMachine *sw_compilation_rebuild (const SwCompilation *compilation, SwOriginMode origins,
                                   const SwLimits *limits, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwCompilation, sw_compilation_unref)

/* What is asked of a compile, and all that comes of it. */
#pragma once

#include "engine/compile/grammar/build.h"
#include "engine/host/effects.h"
#include "engine/syntax/classes.h"
#include "engine/syntax/reader.h"
#include "engine/syntax/uses.h"

/* All zeroes gives the defaults. */
typedef struct
{
  SwHost host;                        /* SW_HOST_UNKNOWN: work it out */
  const char *const *include_folders; /* ends with NULL; may be NULL */
  GPtrArray *overlays;                /* as in SwReadOptions */
  const char *spec;                   /* NULL: the only one that has an instantiation */
  const char *entry; /* an entry point, a state, or a definition to build alone; or NULL */
  SwOriginMode origins;
  const SwLimits *limits;
  GCancellable *cancellable;
  SwBuildObserver observer;
  gpointer observer_data;
  SwFolderCache *neighbours; /* as in SwReadOptions */
  SwNotationOptions notation;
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
  SwStatechart *statechart;
  const SwSpec *spec;       /* in file */
  const SwDefinition *only; /* the definition that was built alone, if any */
  SwMachine *machine;       /* NULL exactly when diagnostics has an error */
  SwUses *uses;  /* of a grammar that has a machine; NULL also if they are too many to number */
  guint32 start; /* the state where a run begins: the entry asked for, or the start */
  gboolean reject_unmatched;  /* by the options, or else by its notation */
  SwNotationOptions notation; /* as in the options */

  /*< private >*/
  const SwReader *reader;
  char *spec_name; /* as in the options, like the next */
  char *entry;
  SwHost other_hosts[SW_N_HOSTS]; /* as in SwReadResult */
  SwEffects *effects;
  SwNamedClasses *classes;
} SwCompilation;

/* One with no tree or machine. */
SwCompilation *sw_compilation_new (SwSource *source, SwHost host);
/* One with as much of a tree as the reader gives, and no machine yet. */
SwCompilation *sw_compilation_read (SwSource *source, const SwReader *reader,
                                    const SwCompileOptions *options);
SwCompilation *sw_compilation_ref (SwCompilation *compilation);
void sw_compilation_unref (SwCompilation *compilation);

/* Those of its machine, which it must have. The first call, from any thread, reads the project's
 * files; the compilation owns the result. */
SwEffects *sw_compilation_get_effects (const SwCompilation *compilation);
/* Those of its specification, or NULL if it has none. They are made and owned in the same way. */
const SwNamedClasses *sw_compilation_get_classes (const SwCompilation *compilation);
/* The states that the user knows: a statechart's own, or else the machine's but for the error
 * state. It must have a machine. */
guint sw_compilation_count_states (const SwCompilation *compilation);
/* How its file was read: "vim.rl: machine vim, Ruby host code, 5 states". It must have a machine.
 * The caller frees the text. */
char *sw_compilation_dup_heading (const SwCompilation *compilation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwCompilation, sw_compilation_unref)

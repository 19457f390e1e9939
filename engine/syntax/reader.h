/* The interface behind which every notation stands: text → tree. engine/read has the readers. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/base/folder-cache.h"
#include "engine/syntax/notation-options.h"
#include "engine/syntax/outline.h"
#include "engine/syntax/statechart.h"
#include "engine/syntax/tree.h"

typedef struct
{
  SwHost host;                        /* SW_HOST_UNKNOWN: work it out */
  const char *const *include_folders; /* ends with NULL; may be NULL */
  GPtrArray *overlays; /* of SwSource, read in place of the files at their paths; may be NULL */
  const SwLimits *limits;
  GCancellable *cancellable;
  /* Give a grammar its symbol table, and its tree in spite of errors. A definition that has one is
   * then a literal with a problem. Past a limit, the tree may have no specification. */
  gboolean is_for_editor;
  SwFolderCache *neighbours; /* for the files that the host is worked out from; may be NULL */
  const char *spec;  /* which of several statecharts, by name or by number from 1; or NULL */
  const char *entry; /* as in SwCompileOptions, for a reader whose tree depends on it */
  SwNotationOptions notation;
} SwReadOptions;

/* The caller frees the diagnostics and the tree. Unless it is for an editor, there is no tree just
 * if they have an error. */
typedef struct
{
  GPtrArray *diagnostics;
  SwFile *file;             /* if the reader gives SW_TREE_GRAMMAR */
  SwStatechart *statechart; /* if it gives SW_TREE_STATECHART */
  SwHost host;              /* the language that any host code was read as */
  /* Those that it may as well be in, the likeliest first, up to an SW_HOST_UNKNOWN. */
  SwHost other_hosts[SW_N_HOSTS];
} SwReadResult;

typedef enum
{
  SW_TREE_GRAMMAR,    /* expressions over keys: tree.h */
  SW_TREE_STATECHART, /* states and transitions: statechart.h */
} SwTreeKind;

/* What only a notation can tell an editor. Each file was read for one, and each place is an empty
 * span in a source of that file. */
typedef struct
{
  /* FALSE where no word of the notation can stand, as in host code or a comment. */
  gboolean (*find_allowed_words) (const SwFile *file, SwSpan place, SwAllowedWords *allowed);
  /* Why a symbol may not get this name or, if it is its own, lose it. NULL if it may. */
  const char *(*check_name) (const SwSymbol *symbol, const char *name);
  /* What the operator or keyword there does, and its span; or NULL. The caller frees the text. */
  char *(*explain) (const SwFile *file, SwSpan place, SwSpan *token);
} SwEditorSupport;

typedef struct
{
  const char *name;  /* for --as */
  const char *title; /* for the user; translate it with _() */
  SwTreeKind tree;
  gboolean has_host_code;
  gboolean is_ragel;
  const char *const *extensions; /* of its files, in lower case and with no dot; ends with NULL */
  /* Where readers share an extension, whether a file is for this one, given the spec that was
   * asked for or NULL. The one that takes all other files does not set it. */
  gboolean (*claims) (const SwSource *source, const char *spec);
  /* A quick look at a file, which may have errors. NULL if it is no machine of this notation at
   * all. */
  GPtrArray *(*outline) (SwSource *source, const SwReadOptions *options);
  /* The path of the file that an include names, or NULL. Not set if the notation has none. */
  char *(*locate_include) (const SwSource *includer, const char *name, const char *const *folders);
  SwReadResult (*read) (SwSource *source, const SwReadOptions *options);
  /* The line that says how a file was read. The caller frees it. A statechart has its form. */
  char *(*dup_heading) (const char *path, const char *machine, SwHost host, guint n_states);
  const SwEditorSupport *editor; /* NULL if it gives no symbol table */
} SwReader;

/* Which files of a project include which, from their outlines. */
#pragma once

#include "engine/compile/compile.h"

typedef struct SwGraphFile SwGraphFile;

struct SwGraphFile
{
  SwSource *source; /* under the path by which it was first reached */
  char *real_path;
  GPtrArray *outline; /* NULL if it holds no machine, or nothing has asked */

  GPtrArray *includes;  /* of SwGraphFile: the other files that it includes */
  GPtrArray *includers; /* of SwGraphFile: those known so far that include it */
  /* Of paths: the folders in which the project has the includes that are not found otherwise. */
  GPtrArray *found_folders;

  /*< private >*/
  gboolean is_resolved;
  gboolean is_searched;
};

typedef struct SwIncludeGraph SwIncludeGraph;

/* Borrows the options. */
SwIncludeGraph *sw_include_graph_new (const SwCompileOptions *options);
void sw_include_graph_free (SwIncludeGraph *graph);

/* The file of a source, which is added with all that it includes. The graph owns it. */
SwGraphFile *sw_include_graph_add (SwIncludeGraph *graph, SwSource *source);
/* NULL if the graph has no such file. */
SwGraphFile *sw_include_graph_lookup (const SwIncludeGraph *graph, const char *path);

/* Adds the files that include this one, directly or not. They are looked for in its whole project
 * if it may be a fragment or the search is thorough, else beside it. FALSE if the project is too
 * large to be sure. */
gboolean sw_include_graph_find_includers (SwIncludeGraph *graph, SwGraphFile *file,
                                          gboolean is_thorough);

/* The real paths of the files whose includes it has followed, as a set that the caller frees. */
GHashTable *sw_include_graph_list_paths (const SwIncludeGraph *graph);

/* The set of those SwSpecOutlines that count only as parts of others: they are included, and no
 * code is written from them. The caller frees it. */
GHashTable *sw_include_graph_list_fragments (const SwIncludeGraph *graph);

/* Of SwGraphFile: this one, then all that it includes, or that include it, directly or not. The
 * caller frees the array. */
GPtrArray *sw_graph_file_list_below (SwGraphFile *file);
GPtrArray *sw_graph_file_list_above (SwGraphFile *file);
/* The user's folders, which may be NULL, then those that the project had to be searched for. */
GStrv sw_graph_file_dup_include_folders (SwGraphFile *file, const char *const *given);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwIncludeGraph, sw_include_graph_free)

/* Writes a result whole or not at all, and never over a file that it was made from. */
#pragma once

#include "engine/base/source.h"

typedef struct
{
  const char *path;
  gconstpointer data;
  gsize length;
} SwOutput;

/* A new list of the paths of these SwSources, such as a machine's. It owns its strings, and the
 * caller may add more, such as an input file's path. */
GPtrArray *sw_sources_list_paths (const GPtrArray *sources);

/* Fails if path is one of inputs under any name. Inputs is a list of paths, or NULL. Writing checks
 * this too; call it first to refuse before long work. */
gboolean sw_check_output_path (const char *path, const GPtrArray *inputs, GError **error);

/* The contents end with a NUL. */
typedef gboolean (*SwIsOursFunc) (const char *contents, gsize length);
/* For an output whose name the user did not give: whether the path is free, or has an empty file or
 * one that is_ours knows as an earlier output. */
gboolean sw_path_is_replaceable (const char *path, SwIsOursFunc is_ours);

/* A file that is there keeps its permissions, and a symbolic link stays one. If its folder cannot
 * be changed, it is overwritten in place. A device, a pipe or a descriptor such as /dev/stdout is
 * written to as it is. The error names the file. */
gboolean sw_write_file (const char *path, gconstpointer data, gsize length, const GPtrArray *inputs,
                        GError **error);
/* The same for files that belong together: none is replaced unless there is room for all. */
gboolean sw_write_files (const SwOutput *outputs, guint n_outputs, const GPtrArray *inputs,
                         GError **error);
/* One file of the user's own work, which cannot be made again: it waits until the disk has it. */
gboolean sw_save_file (const char *path, gconstpointer data, gsize length, GError **error);

/* A source's file, read again in the background after each change to it, and written there too. */
#pragma once

#include "engine/base/source.h"

typedef struct SwDiskFile SwDiskFile;

/* The source is NULL if the file is gone, or cannot be read. */
typedef void (*SwReadFunc) (gpointer owner, SwSource *source);

/* It also reads the file once at the start. The limits must outlive it and its workers. */
SwDiskFile *sw_disk_file_new (const char *path, const SwLimits *limits, SwReadFunc read,
                              gpointer owner);
void sw_disk_file_free (SwDiskFile *self);

/* Reads it again soon. */
void sw_disk_file_reload (SwDiskFile *self);
/* The owner pauses it during its own save. It reads nothing meanwhile, and once afterwards. */
void sw_disk_file_set_paused (SwDiskFile *self, gboolean is_paused);

/* Writes all or nothing, on any thread. If expected is given and the file holds something else, it
 * fails with G_IO_ERROR_WRONG_ETAG. */
gboolean sw_disk_write (const char *path, const SwSource *source, const SwSource *expected,
                        const SwLimits *limits, GError **error);

gboolean sw_sources_have_same_bytes (const SwSource *a, const SwSource *b);
/* The last part of a path, as printable text. The caller frees it. */
char *sw_dup_file_name (const char *path);

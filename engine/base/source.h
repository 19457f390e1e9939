/* The bytes of one file that the user wrote, and places in it. */
#pragma once

#include "engine/base/limits.h"

typedef struct _SwFileSystem SwFileSystem;

/* Immutable and reference-counted, so threads may share it. */
typedef struct
{
  /* For messages. On the disk it is the location, and also for opening; in git it is REV:PATH. */
  char *path;
  char *location;      /* in its file system, as the user or the including file spelled it */
  SwFileSystem *files; /* where the files that it names are read from; NULL for the disk */
  const char *text;    /* exactly as on disk, BOM and CRs included, with a NUL after the end */
  guint32 length;

  /*< private >*/
  guint32 *line_starts;
  guint32 n_lines;
} SwSource;

/* Bytes [start, end) of a source, which it borrows. A NULL source means no place. */
typedef struct
{
  SwSource *source;
  guint32 start;
  guint32 end;
} SwSpan;

/* Both count from 1. Columns count bytes, as Ragel's do; a BOM takes none. */
typedef struct
{
  guint line;
  guint column;
} SwPosition;

/* Copies the text. */
SwSource *sw_source_new (const char *path, const char *text, gsize length);
/* The same, for a file of any file system. */
SwSource *sw_source_new_in (SwFileSystem *files, const char *location, const char *path,
                            const char *text, gsize length);
/* Refuses what is not a regular file, and a file past SW_LIMIT_SOURCE_SIZE. */
SwSource *sw_source_load (const char *path, const SwLimits *limits, GError **error);
/* For a path on the command line: also waits for all of a pipe that has a writer. */
SwSource *sw_source_load_argument (const char *path, const SwLimits *limits, GError **error);
/* A copy, under this location, of the source in a list that stands in for that file. NULL if there
 * is none, or no list. */
SwSource *sw_source_find_overlay (const GPtrArray *overlays, SwFileSystem *files,
                                  const char *location);
SwSource *sw_source_ref (SwSource *source);
void sw_source_unref (SwSource *source);

/* The offset of the first byte after any UTF-8 BOM. */
guint32 sw_source_get_start (const SwSource *source);
SwPosition sw_source_get_position (const SwSource *source, guint32 offset);
/* One line, from 1, without its line end. */
SwSpan sw_source_get_line (SwSource *source, guint line);

/* Moves an offset past one character, or past a byte that is not UTF-8. Returns how many units that
 * takes in UTF-16. */
guint sw_source_pass_character (const SwSource *source, guint32 *offset);

SwPosition sw_span_get_position (SwSpan span);
/* The caller frees the copy. */
char *sw_span_dup_text (SwSpan span);
gboolean sw_span_equal (SwSpan a, SwSpan b);
gboolean sw_span_contains (SwSpan outer, SwSpan inner);
/* Takes two pointers to spans that have sources, and orders them by path and start. */
int sw_span_compare (gconstpointer a, gconstpointer b);
/* Sorts an array of such spans, drops repeats, and returns it. */
GArray *sw_spans_make_set (GArray *spans);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwSource, sw_source_unref)

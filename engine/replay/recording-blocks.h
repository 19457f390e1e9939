/* Splits a recording into its blocks; see engine/machine/recording-format.h. */
#pragma once

#include "engine/machine/recording-format.h"

#include <gio/gio.h>

/* Bytes that are yet to be read. */
typedef struct
{
  const guint8 *at;
  const guint8 *end;
  gboolean is_short; /* a number ran past the end */
} SwBlockFields;

static inline guint64
sw_block_fields_read_unsigned (SwBlockFields *fields)
{
  guint64 value = 0;

  for (guint shift = 0; fields->at < fields->end && shift < 64; shift += 7)
    {
      value |= (guint64) (*fields->at & 127) << shift;
      if (*fields->at++ < 128)
        return value;
    }
  fields->is_short = TRUE;
  return 0;
}

static inline gint64
sw_block_fields_read_signed (SwBlockFields *fields)
{
  guint64 value = sw_block_fields_read_unsigned (fields);

  return (gint64) ((value >> 1) ^ (0 - (value & 1)));
}

typedef struct
{
  guint version;
  SwBlockKind kind;
  guint64 process;
  guint64 call;
  guint16 before;       /* in version 2 */
  SwBlockFields fields; /* as many of them as the file has; good until the next block is read */
} SwRecordingBlock;

typedef struct
{
  char *name;            /* printable */
  goffset size;          /* of a pipe, as much as has been read */
  gboolean is_cut_short; /* the file ends inside the latest block, or goes on with no block */

  /*< private >*/
  GBufferedInputStream *stream;
  guint64 offset; /* of the latest block */
  gsize length;   /* of what the file has of it */
} SwBlockReader;

/* The reader must be all zeroes, and must be cleared even after a failure. */
gboolean sw_block_reader_open (SwBlockReader *reader, const char *path, GCancellable *cancellable,
                               GError **error);
void sw_block_reader_clear (SwBlockReader *reader);

/* FALSE with no error after the last block. */
gboolean sw_block_reader_next (SwBlockReader *reader, SwRecordingBlock *block,
                               GCancellable *cancellable, GError **error);
/* Says that the latest block is damaged, and returns FALSE. */
gboolean sw_block_reader_fail (const SwBlockReader *reader, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwBlockReader, sw_block_reader_clear)

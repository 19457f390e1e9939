/* The fields of an input, and the chunk of it that a run has in memory. */
#pragma once

#include "engine/input/input.h"

/* UTF-8 can only be decoded forwards, so an input keeps an index: for some of its keys, the byte at
 * which each begins. */
typedef struct
{
  gint64 offset;
  gint64 byte_offset;
} SwSeekPoint;

struct SwInput
{
  gint64 length;
  SwEncoding encoding;

  /* One of these holds the input. */
  SwKey *keys;
  GBytes *bytes;
  int fd; /* or -1 */

  GHashTable *spellings; /* for sw_input_get_spelling(), by offset; may be NULL */

  gint64 n_bytes;
  gint64 file_start; /* where a regular file was when it was opened */
  char *name;        /* of the file, printable */
  GByteArray *ahead; /* NULL, or a copy of the file from ahead_start on */
  gint64 ahead_start;

  /* These are for a pipe, which can be read only once. */
  GByteArray *held; /* its last bytes */
  gboolean is_open; /* more may come */
  GError *error;    /* what ended it early */

  GArray *seek_points; /* of SwSeekPoint, the last at the end; NULL if not UTF-8 */
};

static inline SwKey
sw_key_of_byte (SwEncoding encoding, guint8 byte)
{
  return encoding == SW_ENCODING_SIGNED_BYTES ? (SwKey) (gint8) byte : (SwKey) byte;
}

static inline gboolean
sw_input_has_key_per_byte (const SwInput *input)
{
  return input->keys == NULL
         && (input->seek_points == NULL
             || (input->held == NULL && input->length == input->n_bytes));
}

/* An empty input. The encoding counts only if the machine does not decide it. */
SwInput *sw_input_new (const SwMachine *machine, SwEncoding encoding);
/* Takes the keys, which must not be NULL. */
SwInput *sw_input_new_take_keys (const SwMachine *machine, SwKey *keys, gsize n_keys);
/* The names are the machine's, each with its SwKeyName. */
SwInput *sw_input_new_from_events (const SwMachine *machine, GHashTable *names, const char *list,
                                   GError **error);
/* Sets the error for an item of a list, numbered from 1, that names no key. */
void sw_fail_unknown_key (const SwMachine *machine, const char *item, guint number, GError **error);
/* Counts the keys in the bytes that were added. Unless the input is open, all must be whole. */
gboolean sw_input_measure (SwInput *input, GCancellable *cancellable, GError **error);
/* Waits for more of an open pipe. It may discard what lies well before the offset. */
void sw_input_receive (SwInput *input, gint64 keep_from);
/* Counts the rest of an open pipe, if that ends soon. */
void sw_input_drain (SwInput *input);

/* In a chunk that has wide keys, the byte that stands for each key that is not from 0 to 254. */
#define SW_CHUNK_OTHER_KEY 255

/* The keys [start, start + length) of an input. All zeroes is an empty chunk. */
typedef struct
{
  gint64 start;
  gint64 length;
  const guint8 *bytes; /* one for each key */
  SwKey *keys;         /* NULL if each byte is a key */
  SwEncoding encoding;
  guint8 *buffer;
} SwInputChunk;

/* Loads the keys around an offset. FALSE if the key at that offset cannot be read. */
gboolean sw_input_chunk_load (SwInputChunk *chunk, SwInput *input, gint64 offset);
void sw_input_chunk_clear (SwInputChunk *chunk);

static inline gboolean
sw_input_chunk_has (const SwInputChunk *chunk, gint64 offset)
{
  return offset >= chunk->start && offset - chunk->start < chunk->length;
}

static inline SwKey
sw_input_chunk_get (const SwInputChunk *chunk, gint64 offset)
{
  return chunk->keys != NULL
             ? chunk->keys[offset - chunk->start]
             : sw_key_of_byte (chunk->encoding, chunk->bytes[offset - chunk->start]);
}

/* Loads the chunk of an input that a run has in memory. */
#include "engine/input/input-private.h"

#define CHUNK_SIZE 65536
/* A chunk begins this many keys early, since scanners go back. */
#define CHUNK_LEAD 256

gboolean
sw_input_chunk_load (SwInputChunk *chunk, SwInput *input, gint64 offset)
{
  gsize size = input->held != NULL ? CHUNK_SIZE : (gsize) MIN (input->length, CHUNK_SIZE);

  chunk->encoding = input->encoding;
  if (input->bytes != NULL && sw_input_has_key_per_byte (input))
    {
      chunk->bytes = g_bytes_get_data (input->bytes, NULL);
      chunk->length = input->length;
      return sw_input_chunk_has (chunk, offset);
    }
  if (chunk->buffer == NULL)
    {
      chunk->bytes = chunk->buffer = g_malloc (size);
      chunk->keys = sw_input_has_key_per_byte (input) ? NULL : g_new (SwKey, size);
    }
  chunk->start = MAX (offset - CHUNK_LEAD, 0);
  if (chunk->keys == NULL)
    chunk->length = (gint64) sw_input_read_bytes (input, chunk->start, chunk->buffer, size);
  else
    chunk->length = (gint64) sw_input_read_keys (input, chunk->start, chunk->keys, size);
  for (gint64 i = 0; chunk->keys != NULL && i < chunk->length; i++)
    chunk->buffer[i] = (guint8) MIN ((guint64) chunk->keys[i], SW_CHUNK_OTHER_KEY);
  return sw_input_chunk_has (chunk, offset);
}

void
sw_input_chunk_clear (SwInputChunk *chunk)
{
  g_free (chunk->keys);
  g_free (chunk->buffer);
  *chunk = (SwInputChunk){ 0 };
}

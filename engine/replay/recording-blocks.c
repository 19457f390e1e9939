#include "engine/replay/recording-blocks.h"

#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAGIC_LENGTH (sizeof SW_RECORDING_MAGIC - 1)
#define MAX_HEADER_LENGTH 40
#define BUFFER_SIZE (1 << 18)
#define MAX_BLOCK_LENGTH (1 << 30)

gboolean
sw_block_reader_open (SwBlockReader *reader, const char *path, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  g_autoptr (GFileInputStream) raw = g_file_read (file, cancellable, error);
  g_autoptr (GFileInfo) info = NULL;

  if (raw != NULL)
    info = g_file_input_stream_query_info (raw, G_FILE_ATTRIBUTE_STANDARD_SIZE, cancellable, error);
  if (info == NULL)
    return FALSE;
  reader->name = sw_printable (path, -1);
  reader->size = g_file_info_get_size (info);
  reader->stream = G_BUFFERED_INPUT_STREAM (
      g_buffered_input_stream_new_sized (G_INPUT_STREAM (raw), BUFFER_SIZE));
  return TRUE;
}

void
sw_block_reader_clear (SwBlockReader *reader)
{
  g_clear_pointer (&reader->name, g_free);
  g_clear_object (&reader->stream);
}

gboolean
sw_block_reader_fail (const SwBlockReader *reader, GError **error)
{
  if (reader->offset == 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("“%s” is not a recording"),
                 reader->name);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("the recording “%s” is damaged at byte %llu"), reader->name,
                 (unsigned long long) reader->offset);
  return FALSE;
}

/* Gives at least so many of the next bytes, or all that the file has. */
static gboolean
peek (const SwBlockReader *reader, gsize length, SwBlockFields *bytes, GCancellable *cancellable,
      GError **error)
{
  GBufferedInputStream *stream = reader->stream;
  gsize available = 0;
  gssize count = 1;

  while ((bytes->at = g_buffered_input_stream_peek_buffer (stream, &available), available < length)
         && count > 0)
    {
      if (available == g_buffered_input_stream_get_buffer_size (stream))
        g_buffered_input_stream_set_buffer_size (stream, 2 * available);
      count = g_buffered_input_stream_fill (stream, -1, cancellable, error);
    }
  *bytes = (SwBlockFields){ bytes->at, bytes->at + available, FALSE };
  return count >= 0;
}

/* Goes past the latest block and the zeroes after it. */
static gboolean
find_header (SwBlockReader *reader, SwBlockFields *header, GCancellable *cancellable,
             GError **error)
{
  do
    {
      g_input_stream_skip (G_INPUT_STREAM (reader->stream), reader->length, NULL, NULL);
      reader->offset += reader->length;
      if (!peek (reader, MAX_HEADER_LENGTH, header, cancellable, error))
        return FALSE;
      for (reader->length = 0; reader->offset > 0 && header->at < header->end && *header->at == 0;
           header->at++)
        reader->length++;
    }
  while (reader->length > 0);
  return header->at < header->end;
}

static guint64
get_number (const SwBlockFields *header, SwHeaderOffset from, SwHeaderOffset to)
{
  guint64 number = 0;

  memcpy (&number, header->at + from, to - from);
  return GUINT64_FROM_LE (number);
}

/* Moves to the fields of a block of version 2, and gives their length and the room after them. */
static void
read_fixed_header (SwBlockFields *header, SwRecordingBlock *block, guint64 *length, guint64 *room)
{
  header->is_short = header->end - header->at < SW_HEADER_END;
  if (header->is_short)
    return;
  *length = get_number (header, SW_HEADER_LENGTH_AT, SW_HEADER_BEFORE_AT);
  *room = get_number (header, SW_HEADER_SIZE_AT, SW_HEADER_LENGTH_AT) - SW_HEADER_END - *length;
  block->before = (guint16) get_number (header, SW_HEADER_BEFORE_AT, SW_HEADER_PROCESS_AT);
  block->process = get_number (header, SW_HEADER_PROCESS_AT, SW_HEADER_CALL_AT);
  block->call = get_number (header, SW_HEADER_CALL_AT, SW_HEADER_END);
  header->at += SW_HEADER_END;
}

static gboolean
stop_short (SwBlockReader *reader)
{
  reader->is_cut_short = TRUE;
  return FALSE;
}

gboolean
sw_block_reader_next (SwBlockReader *reader, SwRecordingBlock *block, GCancellable *cancellable,
                      GError **error)
{
  SwBlockFields bytes;
  const guint8 *header;
  gsize header_length;
  guint64 length = 0;
  guint64 room = 0;

  if (!find_header (reader, &bytes, cancellable, error))
    return FALSE;
  header = bytes.at;
  if (memcmp (header, SW_RECORDING_MAGIC, MIN ((gsize) (bytes.end - header), MAGIC_LENGTH)) != 0)
    return reader->offset == 0 ? sw_block_reader_fail (reader, error) : stop_short (reader);
  if ((gsize) (bytes.end - header) < MAGIC_LENGTH + 2)
    return stop_short (reader);

  *block = (SwRecordingBlock){ header[MAGIC_LENGTH], .kind = header[MAGIC_LENGTH + 1] };
  if (block->version == SW_RECORDING_FIRST_VERSION || block->version == SW_RECORDING_VERSION)
    {
      bytes.at += MAGIC_LENGTH + 2;
      block->process = sw_block_fields_read_unsigned (&bytes);
      block->call = sw_block_fields_read_unsigned (&bytes);
      length = sw_block_fields_read_unsigned (&bytes);
    }
  else if (block->version == SW_RECORDING_PADDED_VERSION)
    read_fixed_header (&bytes, block, &length, &room);
  else
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("the recording “%s” has format version %u, which needs a newer Statewalk"),
                   reader->name, block->version);
      return FALSE;
    }
  if (bytes.is_short)
    return stop_short (reader);
  if (length > MAX_BLOCK_LENGTH || room > MAX_BLOCK_LENGTH)
    return sw_block_reader_fail (reader, error);

  header_length = (gsize) (bytes.at - header);
  if (!peek (reader, header_length + length + room, &bytes, cancellable, error))
    return FALSE;
  reader->length = MIN ((gsize) (bytes.end - bytes.at), header_length + length + room);
  reader->size = MAX (reader->size, (goffset) (reader->offset + reader->length));
  reader->is_cut_short = reader->length < header_length + length;
  block->fields = (SwBlockFields){ bytes.at + header_length,
                                   bytes.at + MIN (reader->length, header_length + length), FALSE };
  return TRUE;
}

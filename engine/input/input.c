#include "engine/base/bisect.h"
#include "engine/base/escape.h"
#include "engine/input/input-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <unistd.h>

/* Seek points lie at most this many bytes apart. */
#define BLOCK_SIZE 4096
#define AHEAD_SIZE 8192

static const char *const encoding_ids[] = { NULL, "bytes", "signed-bytes", "utf-8", "utf-16" };

gboolean
sw_encoding_parse (const char *id, SwEncoding *encoding, GError **error)
{
  g_autofree char *printable = sw_printable (id, -1);

  for (guint i = 1; i < G_N_ELEMENTS (encoding_ids); i++)
    if (g_ascii_strcasecmp (id, encoding_ids[i]) == 0)
      {
        *encoding = i;
        return TRUE;
      }
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("“%s” is not an encoding; use bytes, signed-bytes, utf-8 or utf-16"), printable);
  return FALSE;
}

const char *
sw_encoding_get_id (SwEncoding encoding)
{
  return encoding_ids[encoding];
}

SwInput *
sw_input_new (const SwMachine *machine, SwEncoding encoding)
{
  SwInput *input = g_atomic_rc_box_new0 (SwInput);
  const SwSeekPoint start = { 0, 0 };

  if (machine->reads == SW_READS_CHARACTERS)
    encoding = SW_ENCODING_UTF8;
  else if (machine->reads == SW_READS_EVENTS)
    encoding = SW_ENCODING_BYTES;
  else if (machine->alphabet.size == 1)
    encoding = machine->alphabet.is_signed ? SW_ENCODING_SIGNED_BYTES : SW_ENCODING_BYTES;
  input->encoding = encoding;
  input->fd = -1;
  if (encoding == SW_ENCODING_UTF8 || encoding == SW_ENCODING_UTF16)
    {
      input->seek_points = g_array_new (FALSE, FALSE, sizeof (SwSeekPoint));
      g_array_append_val (input->seek_points, start);
    }
  return input;
}

SwInput *
sw_input_new_take_keys (const SwMachine *machine, SwKey *keys, gsize n_keys)
{
  SwInput *input = sw_input_new (machine, SW_ENCODING_UNKNOWN);

  g_clear_pointer (&input->seek_points, g_array_unref);
  input->encoding = SW_ENCODING_UNKNOWN;
  input->keys = keys;
  input->length = (gint64) n_keys;
  return input;
}

SwInput *
sw_input_new_from_keys (const SwMachine *machine, const SwKey *keys, gsize n_keys)
{
  SwKey *copy = g_new (SwKey, n_keys + 1);

  if (n_keys > 0)
    memcpy (copy, keys, n_keys * sizeof *keys);
  return sw_input_new_take_keys (machine, copy, n_keys);
}

SwInput *
sw_input_ref (SwInput *input)
{
  return g_atomic_rc_box_acquire (input);
}

static void
input_clear (gpointer data)
{
  SwInput *input = data;

  if (input->fd >= 0)
    close (input->fd);
  g_free (input->keys);
  g_free (input->name);
  g_clear_pointer (&input->spellings, g_hash_table_unref);
  g_clear_pointer (&input->bytes, g_bytes_unref);
  g_clear_pointer (&input->ahead, g_byte_array_unref);
  g_clear_pointer (&input->held, g_byte_array_unref);
  g_clear_pointer (&input->seek_points, g_array_unref);
  g_clear_error (&input->error);
}

void
sw_input_unref (SwInput *input)
{
  g_atomic_rc_box_release_full (input, input_clear);
}

gint64
sw_input_get_length (const SwInput *input)
{
  return input->length;
}

SwEncoding
sw_input_get_encoding (const SwInput *input)
{
  return input->encoding;
}

gboolean
sw_input_has_bytes (const SwInput *input)
{
  return input->keys == NULL;
}

static gsize
read_at (const SwInput *input, gint64 byte_offset, guint8 *bytes, gsize n_bytes)
{
  gsize n_read = 0;

  while (n_read < n_bytes)
    {
      gssize count = pread (input->fd, bytes + n_read, n_bytes - n_read,
                            input->file_start + byte_offset + (gint64) n_read);

      if (count == 0 || (count < 0 && errno != EINTR))
        break;
      n_read += (gsize) MAX (count, 0);
    }
  return n_read;
}

void
sw_input_read_ahead (SwInput *input)
{
  if (input->ahead == NULL)
    input->ahead = g_byte_array_new ();
}

static gsize
read_file (SwInput *input, gint64 byte_offset, guint8 *bytes, gsize n_bytes)
{
  GByteArray *ahead = input->ahead;

  if (ahead == NULL || n_bytes > AHEAD_SIZE / 2)
    return read_at (input, byte_offset, bytes, n_bytes);
  if (byte_offset < input->ahead_start
      || byte_offset + (gint64) n_bytes > input->ahead_start + ahead->len)
    {
      input->ahead_start = byte_offset;
      g_byte_array_set_size (ahead, AHEAD_SIZE);
      g_byte_array_set_size (ahead, (guint) read_at (input, byte_offset, ahead->data, AHEAD_SIZE));
      n_bytes = MIN (n_bytes, ahead->len);
    }
  memcpy (bytes, ahead->data + (byte_offset - input->ahead_start), n_bytes);
  return n_bytes;
}

gsize
sw_input_read_bytes (SwInput *input, gint64 byte_offset, guint8 *bytes, gsize n_bytes)
{
  gint64 first = input->held != NULL ? input->n_bytes - input->held->len : 0;

  if (byte_offset < first || byte_offset >= input->n_bytes)
    return 0;
  n_bytes = MIN (n_bytes, (gsize) (input->n_bytes - byte_offset));
  if (input->held != NULL || input->bytes != NULL)
    {
      const guint8 *data = input->held ? input->held->data : g_bytes_get_data (input->bytes, NULL);

      memcpy (bytes, data + (byte_offset - first), n_bytes);
      return n_bytes;
    }
  return read_file (input, byte_offset, bytes, n_bytes);
}

/* Stores the one or two keys of the character that the bytes begin with, and its size. Returns 0 if
 * they begin with no whole character. */
static inline guint
decode (const SwInput *input, const guint8 *bytes, gsize n_bytes, SwKey keys[2], guint *size)
{
  gunichar character = bytes[0];

  *size = 1;
  if (character > 127)
    {
      character = g_utf8_get_char_validated ((const char *) bytes, (gssize) n_bytes);
      if (character > 0x10FFFF)
        return 0;
      *size = (guint) g_utf8_skip[bytes[0]];
    }
  keys[0] = character;
  if (character < 0x10000 || input->encoding != SW_ENCODING_UTF16)
    return 1;
  keys[0] = 0xD7C0 + (character >> 10);
  keys[1] = 0xDC00 + (character & 0x3FF);
  return 2;
}

gboolean
sw_input_measure (SwInput *input, GCancellable *cancellable, GError **error)
{
  SwSeekPoint at;

  if (input->seek_points == NULL)
    {
      input->length = input->n_bytes;
      return TRUE;
    }
  at = g_array_index (input->seek_points, SwSeekPoint, input->seek_points->len - 1);
  while (at.byte_offset < input->n_bytes)
    {
      guint8 block[BLOCK_SIZE];
      gsize n_bytes = sw_input_read_bytes (input, at.byte_offset, block, sizeof block);
      gsize used = 0;
      guint size;
      SwKey keys[2];

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      for (guint n_keys = 0;
           used < n_bytes && (n_keys = decode (input, block + used, n_bytes - used, keys, &size));
           used += size)
        at.offset += n_keys;
      if (used == 0 && input->is_open && n_bytes < 4)
        break;
      if (used == 0)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("the input is not UTF-8 text at byte %lld"), (long long) at.byte_offset);
          return FALSE;
        }
      at.byte_offset += (gint64) used;
      g_array_append_val (input->seek_points, at);
      input->length = at.offset;
    }
  return TRUE;
}

static const SwSeekPoint *
find_seek_point (const SwInput *input, gint64 offset)
{
  const SwSeekPoint *points = &g_array_index (input->seek_points, SwSeekPoint, 0);

  return &points[SW_BISECT (i, input->seek_points->len - 1, points[i + 1].offset <= offset)];
}

/* Decodes keys from an offset, at most to the next seek point, and tells where the first begins. */
static gsize
decode_block (SwInput *input, gint64 offset, SwKey *keys, gsize n_keys, gint64 *byte_offset)
{
  SwSeekPoint at = *find_seek_point (input, offset);
  guint8 block[BLOCK_SIZE];
  gsize n_bytes = sw_input_read_bytes (input, at.byte_offset, block, sizeof block);
  gsize n_stored = 0;
  guint size = 0;

  *byte_offset = at.byte_offset;
  for (gsize used = 0; used < n_bytes && n_stored < n_keys; used += size)
    {
      SwKey decoded[2];
      guint n_decoded = decode (input, block + used, n_bytes - used, decoded, &size);

      if (n_decoded == 0 || at.offset - (gint64) n_stored > offset)
        break;
      if (at.offset <= offset)
        *byte_offset = at.byte_offset + (gint64) used;
      for (guint i = 0; i < n_decoded && n_stored < n_keys; i++)
        if (at.offset++ >= offset)
          keys[n_stored++] = decoded[i];
    }
  return n_stored;
}

static gsize
read_block (SwInput *input, gint64 offset, SwKey *keys, gsize n_keys)
{
  guint8 block[BLOCK_SIZE];
  gint64 byte_offset;

  if (input->keys != NULL)
    {
      memcpy (keys, input->keys + offset, n_keys * sizeof *keys);
      return n_keys;
    }
  if (!sw_input_has_key_per_byte (input))
    return decode_block (input, offset, keys, n_keys, &byte_offset);
  n_keys = sw_input_read_bytes (input, offset, block, MIN (n_keys, sizeof block));
  for (gsize i = 0; i < n_keys; i++)
    keys[i] = sw_key_of_byte (input->encoding, block[i]);
  return n_keys;
}

gsize
sw_input_read_keys (SwInput *input, gint64 offset, SwKey *keys, gsize n_keys)
{
  gsize n_read = 0;

  if (offset < 0 || offset >= input->length)
    return 0;
  n_keys = MIN (n_keys, (gsize) (input->length - offset));
  for (gsize count = 1; count > 0 && n_read < n_keys; n_read += count)
    count = read_block (input, offset + (gint64) n_read, keys + n_read, n_keys - n_read);
  return n_read;
}

gint64
sw_input_get_byte_offset (SwInput *input, gint64 offset)
{
  SwKey key;

  if (input->keys == NULL && !sw_input_has_key_per_byte (input))
    decode_block (input, offset, &key, 1, &offset);
  return offset;
}

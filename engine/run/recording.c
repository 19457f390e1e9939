/* Reads the blocks of a recording, and hands on those of the instance that is wanted. */
#include "engine/run/recording.h"

#include "engine/base/escape.h"
#include "engine/run/recording-instances.h"
#include "engine/run/recording-replay.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAGIC_LENGTH (sizeof SW_RECORDING_MAGIC - 1)
#define MAX_HEADER_LENGTH 40
#define BUFFER_SIZE (1 << 20)
#define MAX_BLOCK_LENGTH (1 << 30)
/* A program can jump over this many keys that are not in the recording. */
#define MAX_UNRECORDED_KEYS (64 << 20)

typedef struct
{
  const guint8 *at;
  const guint8 *end;
  gboolean is_short; /* a number ran past the end */
} Fields;

typedef struct
{
  SwInstances *instances;
  SwPlayback *replay;
  guint wanted;
  const char *fingerprint;
  const char *name; /* printable */
  gboolean has_other_machine;
  gboolean is_cut_short;
  guint64 process; /* of the block being read */
  guint64 call;
} Loader;

static inline guint64
read_unsigned (Fields *fields)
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
read_signed (Fields *fields)
{
  guint64 value = read_unsigned (fields);

  return (gint64) ((value >> 1) ^ (0 - (value & 1)));
}

static inline gint64
read_position (Fields *fields, gint64 p)
{
  return (gint64) ((guint64) p + (guint64) read_signed (fields));
}

static gboolean
read_keys (SwPlayback *replay, Fields *fields, gint64 p)
{
  guint64 at = (guint64) read_position (fields, p);

  for (guint64 count = read_unsigned (fields); count > 0 && !fields->is_short; count--)
    {
      SwKey key = read_signed (fields);

      if (!fields->is_short && replay != NULL
          && !sw_playback_store_key (replay, (gint64) at++, key))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_events (Loader *loader, Fields *fields)
{
  SwCall *call = sw_instances_find_call (loader->instances, loader->process, loader->call);
  SwPlayback *replay = call != NULL && call->instance == loader->wanted ? loader->replay : NULL;
  gboolean is_sound = TRUE;

  while (call != NULL && is_sound && fields->at < fields->end && !fields->is_short)
    {
      SwRecordTag tag = *fields->at++;
      gboolean has_move = tag == SW_RECORD_STEP || tag == SW_RECORD_EOF || tag == SW_RECORD_EXIT;
      guint64 state = 0;
      SwKey key = 0;

      if (tag < SW_RECORD_STEP || tag > SW_RECORD_KEYS)
        return FALSE;
      if (has_move)
        call->p = read_position (fields, call->p);
      if (has_move || (tag >= SW_RECORD_NEXT && tag <= SW_RECORD_RETURN))
        state = read_unsigned (fields);
      if (tag == SW_RECORD_STEP)
        key = read_signed (fields);
      if (tag == SW_RECORD_KEYS)
        is_sound = read_keys (replay, fields, call->p);
      else if (replay != NULL && !fields->is_short)
        is_sound = has_move ? sw_playback_arrive (replay, tag, call->p, state, key)
                            : sw_playback_note (replay, tag, state);
      if (tag == SW_RECORD_EXIT)
        {
          sw_instances_exit (loader->instances, loader->process, loader->call, state);
          call = NULL;
        }
    }
  return is_sound;
}

static gboolean
read_beginning (Loader *loader, SwBlockKind kind, Fields *fields)
{
  guint64 owner;
  guint64 cs;
  gint64 p;
  gint64 pe;
  SwCall *call;

  if (fields->end - fields->at < SW_RECORDING_FINGERPRINT_LENGTH)
    return TRUE;
  if (memcmp (fields->at, loader->fingerprint, SW_RECORDING_FINGERPRINT_LENGTH) != 0)
    {
      loader->has_other_machine = TRUE;
      if (kind == SW_BLOCK_ENTER)
        sw_instances_drop_call (loader->instances, loader->process, loader->call);
      return TRUE;
    }
  fields->at += SW_RECORDING_FINGERPRINT_LENGTH;
  owner = read_unsigned (fields);
  cs = read_unsigned (fields);
  if (kind == SW_BLOCK_INIT)
    {
      sw_instances_init (loader->instances, loader->process, owner, cs);
      return TRUE;
    }
  p = read_signed (fields);
  pe = read_signed (fields);
  if (fields->is_short)
    return TRUE;
  call = sw_instances_enter (loader->instances, loader->process, loader->call, owner, cs);
  call->p = p;
  return call->instance != loader->wanted || sw_playback_enter (loader->replay, cs, p, pe);
}

/* Makes the next bytes available, or as many of them as the file has. */
static gboolean
peek (GBufferedInputStream *stream, gsize length, Fields *fields, GCancellable *cancellable,
      GError **error)
{
  gsize available = 0;
  gssize count = 1;

  while (count > 0 && (available = g_buffered_input_stream_get_available (stream)) < length)
    {
      if (available == g_buffered_input_stream_get_buffer_size (stream))
        g_buffered_input_stream_set_buffer_size (stream, 2 * available);
      count = g_buffered_input_stream_fill (stream, -1, cancellable, error);
    }
  fields->at = g_buffered_input_stream_peek_buffer (stream, &available);
  fields->end = fields->at + MIN (available, length);
  fields->is_short = FALSE;
  return count >= 0;
}

static gboolean
fail_damaged (const Loader *loader, guint64 offset, GError **error)
{
  if (offset == 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("“%s” is not a recording"),
                 loader->name);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("the recording “%s” is damaged at byte %llu"), loader->name,
                 (unsigned long long) offset);
  return FALSE;
}

static gboolean
read_blocks (Loader *loader, GBufferedInputStream *stream, GCancellable *cancellable,
             GError **error)
{
  Fields fields;

  for (guint64 offset = 0; peek (stream, MAX_HEADER_LENGTH, &fields, cancellable, error);)
    {
      const guint8 *header = fields.at;
      gsize n_bytes = (gsize) (fields.end - header);
      gsize header_length;
      guint64 length;
      SwBlockKind kind;

      if (n_bytes == 0)
        return TRUE;
      /* A system that crashes can leave zeroes where the last blocks should be. */
      if (offset == 0 && memcmp (header, SW_RECORDING_MAGIC, MIN (n_bytes, MAGIC_LENGTH)) != 0)
        return fail_damaged (loader, offset, error);
      if (n_bytes < MAGIC_LENGTH + 2 || memcmp (header, SW_RECORDING_MAGIC, MAGIC_LENGTH) != 0)
        return loader->is_cut_short = TRUE;
      if (header[MAGIC_LENGTH] != SW_RECORDING_VERSION)
        {
          g_set_error (
              error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
              _ ("the recording “%s” has format version %u, which needs a newer Statewalk"),
              loader->name, header[MAGIC_LENGTH]);
          return FALSE;
        }
      kind = header[MAGIC_LENGTH + 1];
      fields.at += MAGIC_LENGTH + 2;
      loader->process = read_unsigned (&fields);
      loader->call = read_unsigned (&fields);
      length = read_unsigned (&fields);
      header_length = (gsize) (fields.at - header);
      if (fields.is_short)
        return loader->is_cut_short = TRUE;
      if (length > MAX_BLOCK_LENGTH)
        return fail_damaged (loader, offset, error);
      if (!peek (stream, header_length + length, &fields, cancellable, error))
        return FALSE;

      n_bytes = (gsize) (fields.end - fields.at);
      loader->is_cut_short = n_bytes < header_length + length;
      fields.at += header_length;
      if ((kind == SW_BLOCK_EVENTS && !read_events (loader, &fields))
          || ((kind == SW_BLOCK_INIT || kind == SW_BLOCK_ENTER)
              && !read_beginning (loader, kind, &fields))
          || (fields.is_short && !loader->is_cut_short))
        return fail_damaged (loader, offset, error);
      g_input_stream_skip (G_INPUT_STREAM (stream), n_bytes, NULL, NULL);
      offset += n_bytes;
    }
  return FALSE;
}

static gboolean
check_instance (const Loader *loader, GError **error)
{
  guint count = sw_instances_count (loader->instances);

  if (loader->wanted < count)
    return TRUE;
  if (count > 0)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 ngettext ("the recording “%s” has only %u parser instance",
                           "the recording “%s” has only %u parser instances", count),
                 loader->name, count);
  else if (loader->has_other_machine)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("the recording “%s” is from another machine; if the grammar has changed, build "
                    "the program and record it again"),
                 loader->name);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("the recording “%s” holds no run of the machine"), loader->name);
  return FALSE;
}

SwRecording *
sw_recording_load (const char *path, SwEffects *effects, guint instance, const SwLimits *limits,
                   GCancellable *cancellable, GError **error)
{
  g_autofree char *name = sw_printable (path, -1);
  g_autofree char *fingerprint = sw_machine_dup_fingerprint (effects->machine);
  g_autoptr (SwInstances) instances = sw_instances_new ();
  g_autoptr (GFile) file = g_vfs_get_file_for_path (g_vfs_get_local (), path);
  g_autoptr (GFileInputStream) raw = g_file_read (file, cancellable, error);
  g_autoptr (GFileInfo) info = NULL;
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (SwPlayback) replay = NULL;
  Loader loader = { instances, .wanted = instance, .fingerprint = fingerprint, .name = name };
  SwRecording *recording;

  if (raw != NULL)
    info = g_file_input_stream_query_info (raw, G_FILE_ATTRIBUTE_STANDARD_SIZE, cancellable, error);
  if (info == NULL)
    return NULL;
  stream = g_buffered_input_stream_new_sized (G_INPUT_STREAM (raw), BUFFER_SIZE);
  loader.replay = replay =
      sw_playback_new (effects, limits, g_file_info_get_size (info) + MAX_UNRECORDED_KEYS);
  if (!read_blocks (&loader, G_BUFFERED_INPUT_STREAM (stream), cancellable, error)
      || !check_instance (&loader, error))
    return NULL;
  recording = g_new0 (SwRecording, 1);
  recording->n_instances = sw_instances_count (instances);
  recording->is_cut_short = loader.is_cut_short;
  sw_playback_finish (replay, recording);
  return recording;
}

void
sw_recording_free (SwRecording *recording)
{
  if (recording == NULL)
    return;
  sw_input_unref (recording->input);
  sw_script_unref (recording->script);
  g_free (recording);
}

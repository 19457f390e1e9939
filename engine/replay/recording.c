/* Reads the fields of a recording's blocks, and hands on those of the instance that is wanted. */
#include "engine/replay/recording.h"

#include "engine/replay/playback.h"
#include "engine/replay/recording-blocks.h"
#include "engine/replay/recording-instances.h"
#include "engine/run/transcript.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define STEPS_AT_ONCE 256

typedef struct
{
  SwBlockReader *reader;
  SwInstances *instances;
  SwPlayback *playback;
  guint wanted;
  const char *fingerprint;
  gboolean has_other_machine;
} Loader;

static gint64
read_position (SwBlockFields *fields, gint64 p)
{
  return (gint64) ((guint64) p + (guint64) sw_block_fields_read_signed (fields));
}

static gboolean
read_keys (SwPlayback *playback, SwBlockFields *fields, gint64 p)
{
  guint64 at = (guint64) read_position (fields, p);

  for (guint64 count = sw_block_fields_read_unsigned (fields); count > 0 && !fields->is_short;
       count--)
    {
      SwKey key = sw_block_fields_read_signed (fields);

      if (!fields->is_short && playback != NULL
          && !sw_playback_store_key (playback, (gint64) at++, key))
        return FALSE;
    }
  return TRUE;
}

/* After a fork, the child's part of a call starts at its first event with a state, and has no pe.
 */
static gboolean
start_call (SwPlayback *playback, SwRecordedCall *call, guint64 cs, gint64 p)
{
  gboolean had_no_start = call->has_no_start;

  call->has_no_start = FALSE;
  return !had_no_start || playback == NULL || sw_playback_enter (playback, cs, p, G_MAXINT64, TRUE);
}

static gboolean
read_short_steps (SwPlayback *playback, SwBlockFields *fields, SwRecordedCall *call)
{
  SwBlockFields rest = *fields;
  SwShortStep steps[STEPS_AT_ONCE];
  gint64 first_p = (gint64) ((guint64) call->p + 1);
  guint n_steps = 0;

  while (n_steps < STEPS_AT_ONCE && rest.at < rest.end && *rest.at >= SW_RECORD_SHORT_STEP)
    {
      guint64 cs = sw_block_fields_read_unsigned (&rest) - SW_RECORD_SHORT_STEP;

      rest.is_short |= rest.at == rest.end;
      if (rest.is_short)
        break;
      steps[n_steps++] = (SwShortStep){ (guint32) MIN (cs, SW_NONE), *rest.at++ };
    }
  *fields = rest;
  if (n_steps > 0 && !start_call (playback, call, steps[0].cs, first_p))
    return FALSE;
  call->p = (gint64) ((guint64) call->p + n_steps);
  return playback == NULL || sw_playback_walk (playback, first_p, steps, n_steps);
}

static gboolean
read_event (const Loader *loader, SwPlayback *playback, SwRecordingBlock *block,
            SwRecordedCall *call)
{
  SwBlockFields *fields = &block->fields;
  SwRecordTag tag = *fields->at++;
  gint64 p = call->p;
  guint64 state = 0;
  SwKey key = 0;
  gboolean has_move, ends_call;

  if (tag < SW_RECORD_STEP
      || tag > (block->version == SW_RECORDING_VERSION ? SW_RECORD_RAISE : SW_RECORD_KEYS))
    return FALSE;
  if (tag == SW_RECORD_KEYS)
    return read_keys (call->has_no_start ? NULL : playback, fields, p);
  has_move = (SW_TAGS_WITH_MOVE >> tag & 1) != 0;
  ends_call = (SW_TAGS_THAT_END >> tag & 1) != 0;
  if (has_move)
    call->p = p = read_position (fields, p);
  if ((SW_TAGS_WITH_STATE >> tag & 1) != 0)
    state = sw_block_fields_read_unsigned (fields);
  if (tag == SW_RECORD_STEP)
    key = sw_block_fields_read_signed (fields);
  if (fields->is_short)
    return TRUE;
  if (has_move && !start_call (playback, call, state, p))
    return FALSE;
  if (ends_call && has_move)
    sw_instances_exit (loader->instances, call, state);
  else if (ends_call)
    sw_instances_drop_call (loader->instances, call);
  if (playback == NULL)
    return TRUE;
  return has_move ? sw_playback_arrive (playback, tag, p, state, key)
                  : sw_playback_note (playback, tag, state);
}

static gboolean
read_events (Loader *loader, SwRecordingBlock *block)
{
  SwRecordedCall *call = sw_instances_find_call (loader->instances, block->process, block->call,
                                                 block->version == SW_RECORDING_VERSION);
  SwPlayback *playback = call != NULL && call->instance == loader->wanted ? loader->playback : NULL;
  gboolean has_short_steps = block->version != SW_RECORDING_FIRST_VERSION;
  SwBlockFields *fields = &block->fields;
  gboolean is_valid = TRUE;

  if (call == NULL || fields->at == fields->end)
    return TRUE;
  /* Events are missing: their block was filled in after it was read, or never got to the disk. */
  if (block->version == SW_RECORDING_PADDED_VERSION && block->before != call->length)
    return loader->reader->is_cut_short = TRUE;
  call->length += (guint16) (fields->end - fields->at);
  while (call->instance != SW_NONE && is_valid && fields->at < fields->end && !fields->is_short)
    is_valid = has_short_steps && *fields->at >= SW_RECORD_SHORT_STEP
                   ? read_short_steps (playback, fields, call)
                   : read_event (loader, playback, block, call);
  return is_valid;
}

static gboolean
read_beginning (Loader *loader, SwRecordingBlock *block)
{
  SwBlockFields *fields = &block->fields;
  SwParserEvent event = { block->process, .may_be_copy = block->version < SW_RECORDING_VERSION };
  gint64 p;
  gint64 pe;
  SwRecordedCall *call;

  if (fields->end - fields->at < SW_RECORDING_FINGERPRINT_LENGTH)
    return TRUE;
  if (memcmp (fields->at, loader->fingerprint, SW_RECORDING_FINGERPRINT_LENGTH) != 0)
    {
      loader->has_other_machine = TRUE;
      if (block->kind == SW_BLOCK_ENTER)
        sw_instances_enter_other (loader->instances, block->process, block->call);
      return TRUE;
    }
  fields->at += SW_RECORDING_FINGERPRINT_LENGTH;
  event.owner = sw_block_fields_read_unsigned (fields);
  event.cs = sw_block_fields_read_unsigned (fields);
  if (block->kind == SW_BLOCK_INIT)
    {
      sw_instances_write_init (loader->instances, &event);
      return TRUE;
    }
  p = sw_block_fields_read_signed (fields);
  pe = sw_block_fields_read_signed (fields);
  if (fields->is_short)
    return TRUE;
  call = sw_instances_enter (loader->instances, &event, block->call);
  call->p = p;
  return call->instance != loader->wanted
         || sw_playback_enter (loader->playback, event.cs, p, pe,
                               block->version == SW_RECORDING_VERSION);
}

static gboolean
read_blocks (Loader *loader, GCancellable *cancellable, GError **error)
{
  SwBlockReader *reader = loader->reader;
  GError *failure = NULL;
  SwRecordingBlock block;

  while (!reader->is_cut_short && sw_block_reader_next (reader, &block, cancellable, &failure))
    {
      gboolean is_valid = TRUE;

      if (block.kind == SW_BLOCK_EVENTS)
        is_valid = read_events (loader, &block);
      else if (block.kind == SW_BLOCK_INIT || block.kind == SW_BLOCK_ENTER)
        is_valid = read_beginning (loader, &block);
      else if (block.kind == SW_BLOCK_FINISH)
        sw_instances_finish (loader->instances, block.process);
      if (sw_playback_is_full (loader->playback))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                       _ ("a parser in the recording “%s” read more than 2 GB, which is the most "
                          "that can be replayed; record a shorter run"),
                       reader->name);
          return FALSE;
        }
      if (!is_valid || (block.fields.is_short && !reader->is_cut_short))
        return sw_block_reader_fail (reader, error);
    }
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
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
                 loader->reader->name, count);
  else if (loader->has_other_machine)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("the recording “%s” is from another machine; if the grammar has changed, build "
                    "the program and record it again"),
                 loader->reader->name);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("the recording “%s” holds no run of the machine"), loader->reader->name);
  return FALSE;
}

SwRecording *
sw_recording_load (const char *path, SwEffects *effects, guint instance, const SwLimits *limits,
                   GCancellable *cancellable, GError **error)
{
  g_autofree char *fingerprint = sw_machine_dup_fingerprint (effects->machine);
  g_autoptr (SwInstances) instances = sw_instances_new (effects->machine);
  g_auto (SwBlockReader) reader = { 0 };
  g_autoptr (SwPlayback) playback = sw_playback_new (effects, limits, &reader.size);
  Loader loader = { &reader, instances, playback, instance, .fingerprint = fingerprint };
  SwRecording *recording;
  SwInstanceFacts facts;
  gboolean has_no_end;

  if (!sw_block_reader_open (&reader, path, cancellable, error)
      || !read_blocks (&loader, cancellable, error) || !check_instance (&loader, error))
    return NULL;
  facts = sw_instances_describe (instances, instance);
  recording = g_new0 (SwRecording, 1);
  recording->n_instances = sw_instances_count (instances);
  recording->is_unsure = facts.is_unsure;
  recording->is_forked = facts.is_forked;
  has_no_end = !sw_playback_finish (playback, &recording->input, &recording->transcript);
  recording->has_left = has_no_end && facts.has_left;
  recording->transcript->has_left = recording->has_left;
  recording->is_cut_short = reader.is_cut_short || (has_no_end && !recording->has_left);
  return recording;
}

char *
sw_recording_dup_notice (const SwRecording *recording)
{
  const char *sentences[5] = { NULL };
  guint count = 0;

  if (recording->is_unsure)
    sentences[count++] = _ (
        "This may be only a part of a run: the program copies cs, and the recording cannot tell "
        "which of its parsers made a call. Name the parser with “access” or “variable cs”, as in "
        "“variable cs parser->cs;”, and record again.");
  if (recording->is_forked)
    sentences[count++] =
        _ ("This is only the part of a run that a child process made after a fork. "
           "What came before is in an earlier instance.");
  if (recording->has_left)
    sentences[count++] =
        _ ("The program left the machine during the last step, as by an exception, "
           "and so never came to this verdict.");
  if (recording->is_cut_short)
    sentences[count++] = _ ("The recording was cut short, and is replayed as far as it goes.");
  return count > 0 ? g_strjoinv (" ", (char **) sentences) : NULL;
}

void
sw_recording_free (SwRecording *recording)
{
  if (recording == NULL)
    return;
  sw_input_unref (recording->input);
  sw_transcript_unref (recording->transcript);
  g_free (recording);
}

/* Turns the events of one parser instance into an input and a transcript. */
#pragma once

#include "engine/machine/recording-format.h"
#include "engine/run/run.h"

typedef struct SwPlayback SwPlayback;

typedef struct
{
  guint32 cs;
  guint8 key;
} SwShortStep;

/* Borrows the recording's size, which bounds the offsets, and grows as a pipe is read. */
SwPlayback *sw_playback_new (SwEffects *effects, const SwLimits *limits, const goffset *file_size);
void sw_playback_free (SwPlayback *playback);

/* p and pe are the program's own. Each returns FALSE if what it is told cannot be true. */
gboolean sw_playback_enter (SwPlayback *playback, guint64 cs, gint64 p, gint64 pe,
                            gboolean records_leaving);
/* For the events that give p: a step, the end of the file, an exit. */
gboolean sw_playback_arrive (SwPlayback *playback, SwRecordTag tag, gint64 p, guint64 cs,
                             SwKey key);
/* For steps at p, p + 1 and so on. */
gboolean sw_playback_walk (SwPlayback *playback, gint64 p, const SwShortStep *steps, guint n_steps);
/* For a condition's value, a jump, or an end that does not give p. */
gboolean sw_playback_note (SwPlayback *playback, SwRecordTag tag, guint64 state);
gboolean sw_playback_store_key (SwPlayback *playback, gint64 p, SwKey key);
/* Whether it refused something only because the input had grown too long. */
gboolean sw_playback_is_full (const SwPlayback *playback);

/* Gives the caller the input and the transcript, and returns whether the last call ended in a known
 * way. */
gboolean sw_playback_finish (SwPlayback *playback, SwInput **input, SwTranscript **transcript);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwPlayback, sw_playback_free)

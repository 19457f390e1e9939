/* Turns the events of one parser instance into an input and a script. */
#pragma once

#include "engine/machine/recording-format.h"
#include "engine/replay/recording.h"

typedef struct SwPlayback SwPlayback;

typedef struct
{
  guint32 cs;
  guint8 key;
} SwShortStep;

SwPlayback *sw_playback_new (SwEffects *effects, const SwLimits *limits);
void sw_playback_free (SwPlayback *replay);
/* No offset of a sound recording lies past this. */
void sw_playback_set_max_offset (SwPlayback *replay, gint64 max_offset);

/* p and pe are the program's own. Each returns FALSE if what it is told cannot be true. */
gboolean sw_playback_enter (SwPlayback *replay, guint64 cs, gint64 p, gint64 pe,
                            gboolean records_leaving);
/* For the events that have a move. */
gboolean sw_playback_arrive (SwPlayback *replay, SwRecordTag tag, gint64 p, guint64 cs, SwKey key);
/* For steps at p, p + 1 and so on. */
gboolean sw_playback_walk (SwPlayback *replay, gint64 p, const SwShortStep *steps, guint n_steps);
/* For a condition's value, a jump, or an end that has no move. */
gboolean sw_playback_note (SwPlayback *replay, SwRecordTag tag, guint64 state);
gboolean sw_playback_store_key (SwPlayback *replay, gint64 p, SwKey key);
/* Whether it refused something only because the input had grown too long. */
gboolean sw_playback_is_full (const SwPlayback *replay);

/* Sets the input and the script, and returns whether the last call ended in a known way. */
gboolean sw_playback_finish (SwPlayback *replay, SwRecording *recording);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwPlayback, sw_playback_free)

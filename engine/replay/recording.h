/* Replays what a program generated with --record wrote; see engine/machine/recording-format.h. */
#pragma once

#include "engine/run/run.h"

typedef struct
{
  SwInput *input;
  SwTranscript *transcript; /* with it, a setup's start, no_eof and resume are not used */
  guint n_instances;        /* the parser instances of this machine in the file */
  gboolean is_cut_short;
  gboolean has_left;  /* the program left the last call in a way that was not recorded */
  gboolean is_unsure; /* a call may be of this instance or another, and is given to neither */
  gboolean is_forked; /* it is the part of a run that a child process made */
} SwRecording;

/* Reads one parser instance, counted from 0 in the order that they began. Fails if the file has
 * none of this machine. */
SwRecording *sw_recording_load (const char *path, SwEffects *effects, guint instance,
                                const SwLimits *limits, GCancellable *cancellable, GError **error);
/* Translated sentences on what the replay may lack, or NULL. The caller frees them. */
char *sw_recording_dup_notice (const SwRecording *recording);
void sw_recording_free (SwRecording *recording);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwRecording, sw_recording_free)

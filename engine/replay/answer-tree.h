/* The answers that the runs of a search have been given. Runs share those before they parted, so
 * each is known by the index of its last. */
#pragma once

#include "engine/base/vector.h"
#include "engine/run/transcript.h"

typedef struct
{
  guint32 previous; /* or SW_NONE */
  gint64 value;
} SwAnswerLink;

typedef SW_VECTOR (SwAnswerLink) SwAnswerTree;

/* Returns the new answer's index. */
guint32 sw_answer_tree_add (SwAnswerTree *tree, guint32 previous, gint64 value);
/* The transcript of a run; last is SW_NONE if it had no answer. */
SwTranscript *sw_answer_tree_dup_transcript (const SwAnswerTree *tree, guint32 last,
                                             guint64 n_resumes);

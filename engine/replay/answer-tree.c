#include "engine/replay/answer-tree.h"

#include "engine/base/code.h"

guint32
sw_answer_tree_add (SwAnswerTree *tree, guint32 previous, gint64 value)
{
  sw_vector_push (tree, (SwAnswerLink){ previous, value });
  return tree->length - 1;
}

SwTranscript *
sw_answer_tree_dup_transcript (const SwAnswerTree *tree, guint32 last, guint64 n_resumes)
{
  SwTranscript *transcript = sw_transcript_new ();
  g_auto (SwIndices) path = { 0 };

  for (guint32 i = last; i != SW_NONE; i = tree->items[i].previous)
    sw_vector_push (&path, i);
  for (guint32 i = path.length; i-- > 0;)
    sw_transcript_add_answer (transcript, tree->items[path.items[i]].value);
  transcript->n_resumes = n_resumes;
  return transcript;
}

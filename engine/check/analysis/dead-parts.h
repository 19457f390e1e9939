/* What lies on no path from an entry point to acceptance, in the control-flow graph. */
#pragma once

#include "engine/check/analysis/syntax.h"

typedef struct
{
  SwNfaRoots empty;    /* the instances that accept nothing */
  SwNfaRoots endless;  /* those that need not: charts that return to their start */
  SwIndices dead_ends; /* the edges after which nothing can be accepted any more */
  /* The first embedding of each action that cannot run. Not looked for beside the faults above. */
  SW_VECTOR (const SwEmbedding *) embeddings;
  /* One of these is a fault, or host code computes a jump. Either would explain why some other part
   * seems never to be reached. */
  gboolean hides_others;
} SwDeadParts;

const SwDeadParts *sw_checker_get_dead_parts (SwChecker *checker);

/* An error action where nothing can fail is only caution, and no fault. */
static inline gboolean
sw_embedding_is_for_errors (const SwEmbedding *embedding)
{
  return embedding->kind >= SW_EMBED_GLOBAL_ERROR;
}

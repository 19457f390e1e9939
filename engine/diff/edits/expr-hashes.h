/* Hashes of a grammar's expressions, in which layout and comments do not count. */
#pragma once

#include "engine/syntax/tree.h"

typedef struct
{
  /* Equal where the same machine is written, whatever its rules are called: rules count by their
   * expressions, and actions by their code. */
  guint64 deep;
  /* Equal where this expression was not edited: rules count by name, and actions by role. */
  guint64 shallow;
} SwExprHash;

/* One for each expression, by its index. The caller frees the array. */
SwExprHash *sw_hash_exprs (const SwSpec *spec, const guint32 *roles, const guint32 *codes);
/* These take either numbering of the actions. */
guint64 sw_hash_embedding (const SwEmbedding *embedding, const guint32 *numbers);
/* Of an augmented expression's labels and epsilon transitions; 0 if it has none. */
guint64 sw_hash_labels (const SwExpr *expr);

/* Which states of a statechart are folded. What the user has folded or unfolded outlasts edits. */
#pragma once

#include "engine/compile/compilation.h"

typedef struct SwFolds SwFolds;

SwFolds *sw_folds_new (void);
void sw_folds_free (SwFolds *self);

/* Finds its states again in a compilation that has a statechart, which must outlast its use here.
 * Call this before any of the functions below. */
void sw_folds_set_compilation (SwFolds *self, const SwCompilation *compilation);
/* A flag for each vertex. */
const guint8 *sw_folds_get (const SwFolds *self);

/* Each returns whether anything folded or unfolded. */
gboolean sw_folds_toggle (SwFolds *self, guint32 vertex);
gboolean sw_folds_reveal (SwFolds *self, guint32 vertex);
/* Shows what is active in a state of the machine, but leaves folded what the user has folded. */
gboolean sw_folds_follow (SwFolds *self, guint32 state);

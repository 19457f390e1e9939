/* Which edits a run *touches*: it reads a key with an expression that was edited, or that lies
 * inside one. That comes from the machines' origins, which are built when first needed.
 *
 * A set of edits has a bit for each item of SwEdits.tree. If there are too many for that, the
 * grammars are not versions of each other, and all sets are empty. */
#pragma once

#include "engine/diff/edits/edits.h"
#include "engine/run/run.h"

#define SW_MAX_TOUCHED_EDITS 64

typedef struct SwTouches SwTouches;

/* Borrows all three. */
SwTouches *sw_touches_new (const SwCompilation *const compilations[2], const SwEdits *edits,
                           GCancellable *cancellable);
void sw_touches_free (SwTouches *touches);

/* Finds a key that only one version of an edited set of keys has. */
gboolean sw_tree_edit_find_key (const SwTreeEdit *edit, SwKey *key);

/* A side's machine, with origins unless they could not be built. */
const SwMachine *sw_touches_get_machine (SwTouches *touches, guint side);
/* Those that an edge touches with one key, or with any if that is NULL. It may be SW_NONE. */
guint64 sw_touches_of_edge (SwTouches *touches, guint side, guint32 edge, const SwKey *key);
/* Those that any edge from a state touches. */
guint64 sw_touches_of_state (SwTouches *touches, guint side, guint32 state);
/* Those that every way on from a state touches. A final state has none. */
guint64 sw_touches_around_state (SwTouches *touches, guint side, guint32 state);
/* Those in the rules and patterns that a run's parse tree has at the keys [start, end). Unlike an
 * edge, that leaves out the readings which come to nothing. All of them if there is no tree. */
guint64 sw_touches_of_parse (SwTouches *touches, guint side, SwRun *run, guint32 start,
                             guint32 end);
/* An origin of an edge that can read the key, which may be NULL; or NULL. */
const SwOrigin *sw_touches_find_origin (SwTouches *touches, guint side, guint32 edge,
                                        const SwKey *key);
/* The expression that an origin stands for, or NULL. */
const SwExpr *sw_touches_get_expr (SwTouches *touches, guint side, const SwOrigin *origin);

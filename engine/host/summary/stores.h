/* What each statement of an action reads and overwrites, for marks and the variables that
 * several actions store to. This is for proving that a store is lost, so it errs towards reading: a
 * call reads all that it can reach, and a statement that is not understood reads everything. */
#pragma once

#include "engine/host/effects.h"
#include "engine/host/values/cell.h"

/* A set of variables has one bit for each, and any further ones are not followed. */
#define SW_MAX_STORED_VARIABLES 64

typedef enum
{
  SW_STORED_ZERO, /* also false, nil and the empty string */
  SW_STORED_CONSTANT,
  SW_STORED_POSITION,
  SW_STORED_RESULT, /* anything else, such as a count or what a call gives */
} SwStoredKind;

typedef struct
{
  guint variable;
  SwStoredKind kind;
  SwValue value;
} SwStore;

/* A statement at the top level of its action. */
typedef struct
{
  SwSpan span;
  guint64 reads; /* but `n++` and `n = 10 * n + d` only pass n on */
  guint64 kills; /* what it is sure to overwrite */
  SW_VECTOR (SwStore) stores;
  SwIndices targets; /* the states that it may jump to or call */
  gboolean jumps;    /* it is sure to, so nothing after it runs */
} SwStoreStatement;

typedef SW_VECTOR (SwStoreStatement) SwStoreAction;

typedef struct
{
  SW_VECTOR (SwHostCell *) variables;
  GPtrArray *names;       /* by variable, as the code would spell it */
  guint64 named;          /* those that some action is seen to read */
  SwStoreAction *actions; /* indexed as machine->actions; empty for those that are not used */
  guint32 n_actions;
} SwStores;

/* The effects must outlive it. */
SwStores *sw_stores_new (const SwEffects *effects);
void sw_stores_free (SwStores *stores);

/* An action's first store that is sure to overwrite a variable, or NULL. */
const SwStore *sw_stores_find_kill (const SwStores *stores, guint32 action, guint variable,
                                    SwSpan *span);

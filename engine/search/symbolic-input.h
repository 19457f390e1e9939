/* A symbolic input: the keys and the answers that lead a search to a node.
 *
 * Each position holds the set of keys that would all lead there, and reading it again narrows that
 * set. An input is a small value that points into linked lists, which inputs share. */
#pragma once

#include "engine/base/vector.h"
#include "engine/search/symbols.h"

typedef struct
{
  guint32 length;
  guint32 last;   /* its last position, in SwSymbolicStore.positions, or SW_NONE */
  guint32 answer; /* the last, or SW_NONE */
} SwSymbolicInput;

#define SW_EMPTY_SYMBOLIC_INPUT ((SwSymbolicInput){ 0, SW_NONE, SW_NONE })

typedef struct
{
  guint32 before; /* a position, or SW_NONE */
  guint32 set;
} SwSymbolicPosition;

typedef struct
{
  guint32 before; /* an answer, or SW_NONE */
  guint32 side;
  guint32 choice;
  guint32 length; /* of the input when it was given */
  gint64 p;       /* as the action saw it */
  gint64 value;   /* an offset is relative to p in the action */
} SwSymbolicAnswer;

/* Holds the lists of any number of inputs. */
typedef struct
{
  SwSymbols *sets;
  SW_VECTOR (SwSymbolicPosition) positions;
  SW_VECTOR (SwSymbolicAnswer) answers;
} SwSymbolicStore;

/* Adds a position. */
static inline SwSymbolicInput
sw_symbolic_input_extend (SwSymbolicStore *store, SwSymbolicInput input, guint32 set)
{
  sw_vector_push (&store->positions, (SwSymbolicPosition){ input.last, set });
  return (SwSymbolicInput){ input.length + 1, store->positions.length - 1, input.answer };
}

/* Both take time in proportion to the distance from the end. */
guint32 sw_symbolic_input_get (const SwSymbolicStore *store, SwSymbolicInput input,
                               guint32 position);
SwSymbolicInput sw_symbolic_input_replace (SwSymbolicStore *store, SwSymbolicInput input,
                                           guint32 position, guint32 set);
/* Sets the answer's before and length. */
SwSymbolicInput sw_symbolic_input_add_answer (SwSymbolicStore *store, SwSymbolicInput input,
                                              SwSymbolicAnswer answer);

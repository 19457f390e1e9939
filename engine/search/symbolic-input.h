/* The input and the answers that led a search somewhere.
 *
 * Each position holds the set of keys that would all have led there, and reading it again narrows
 * that set. A input is a small value; store share what they have in common. */
#pragma once

#include "engine/base/vector.h"
#include "engine/search/symbols.h"
#include "engine/search/witness.h"

typedef struct
{
  guint32 length;
  guint32 cell;   /* of the last position, or SW_NONE */
  guint32 answer; /* the last, or SW_NONE */
} SwSymbolicInput;

#define SW_EMPTY_SYMBOLIC_INPUT ((SwSymbolicInput){ 0, SW_NONE, SW_NONE })

typedef struct
{
  guint32 before; /* a cell, or SW_NONE */
  guint32 set;
} SwSymbolicKey;

typedef struct
{
  guint32 before; /* an answer, or SW_NONE */
  guint32 side;
  guint32 choice;
  guint32 length; /* of the input when it was given */
  gint64 p;       /* as the action saw it */
  gint64 value;   /* an offset is relative to p in the action */
} SwSymbolicAnswer;

/* Holds the parts of any number of store. */
typedef struct
{
  SwSymbols *sets;
  SW_VECTOR (SwSymbolicKey) cells;
  SW_VECTOR (SwSymbolicAnswer) answers;
} SwSymbolicStore;

void sw_symbolic_store_clear (SwSymbolicStore *store);

/* Adds a position. */
static inline SwSymbolicInput
sw_symbolic_input_extend (SwSymbolicStore *store, SwSymbolicInput input, guint32 set)
{
  sw_vector_push (&store->cells, (SwSymbolicKey){ input.cell, set });
  return (SwSymbolicInput){ input.length + 1, store->cells.length - 1, input.answer };
}

/* Both take time in proportion to the distance from the end. */
guint32 sw_symbolic_input_get (const SwSymbolicStore *store, SwSymbolicInput input,
                               guint32 position);
SwSymbolicInput sw_symbolic_input_replace (SwSymbolicStore *store, SwSymbolicInput input,
                                           guint32 position, guint32 set);
/* Sets the answer's before and length. */
SwSymbolicInput sw_symbolic_input_add_answer (SwSymbolicStore *store, SwSymbolicInput input,
                                              SwSymbolicAnswer answer);

/* The most readable input of an input, as one side reads it, with that side's answers. */
SwWitness *sw_symbolic_input_dup_witness (const SwSymbolicStore *store, SwSymbolicInput input,
                                          guint side, const SwEffects *effects);

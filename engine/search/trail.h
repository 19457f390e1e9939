/* The input and the answers that led a search somewhere.
 *
 * Each position holds the set of keys that would all have led there, and reading it again narrows
 * that set. A trail is a small value; trails share what they have in common. */
#pragma once

#include "engine/base/vector.h"
#include "engine/search/symbols.h"
#include "engine/search/witness.h"

typedef struct
{
  guint32 length;
  guint32 cell;   /* of the last position, or SW_NONE */
  guint32 answer; /* the last, or SW_NONE */
} SwTrail;

#define SW_EMPTY_TRAIL ((SwTrail){ 0, SW_NONE, SW_NONE })

typedef struct
{
  guint32 before; /* a cell, or SW_NONE */
  guint32 set;
} SwTrailCell;

typedef struct
{
  guint32 before; /* an answer, or SW_NONE */
  guint32 side;
  guint32 choice;
  guint32 length; /* of the trail when it was given */
  gint64 p;       /* as the action saw it */
  gint64 value;   /* an offset is relative to p in the action */
} SwTrailAnswer;

/* Holds the parts of any number of trails. */
typedef struct
{
  SwSymbols *sets;
  SW_VECTOR (SwTrailCell) cells;
  SW_VECTOR (SwTrailAnswer) answers;
} SwTrails;

void sw_trails_clear (SwTrails *trails);

/* Adds a position. */
static inline SwTrail
sw_trail_extend (SwTrails *trails, SwTrail trail, guint32 set)
{
  sw_vector_push (&trails->cells, (SwTrailCell){ trail.cell, set });
  return (SwTrail){ trail.length + 1, trails->cells.length - 1, trail.answer };
}

/* Both take time in proportion to the distance from the end. */
guint32 sw_trail_get (const SwTrails *trails, SwTrail trail, guint32 position);
SwTrail sw_trail_replace (SwTrails *trails, SwTrail trail, guint32 position, guint32 set);
/* Sets the answer's before and length. */
SwTrail sw_trail_add_answer (SwTrails *trails, SwTrail trail, SwTrailAnswer answer);

/* The most readable input of a trail, as one side reads it, with that side's answers. */
SwWitness *sw_trail_dup_witness (const SwTrails *trails, SwTrail trail, guint side,
                                 const SwEffects *effects);

/* A machine as every back end prints it: for each state, one branch for every possible key. It
 * folds in where Ragel's code sends the keys that have no transition; see
 * engine/machine/widest-edge.h. */
#pragma once

#include "engine/base/alphabet.h"
#include "engine/base/diagnostic.h"
#include "engine/machine/machine.h"

/* The *byte range*, whose keys generated code looks up in a table: all that a byte can be, signed
 * or not, and one more at each end to stand for the rest. */
#define SW_BYTE_RANGE_LOW (-129)
#define SW_BYTE_RANGE_HIGH 256

/* Where keys go that a state has no transition for: those outside the alphabet, which a host can
 * still supply, and the higher outcomes of conditions. */
typedef enum
{
  SW_FALLBACK_CHART,  /* the outcomes fail, and no key is outside the alphabet */
  SW_FALLBACK_TABLES, /* as in Ragel's -T and -F styles */
  SW_FALLBACK_GOTOS,  /* as in Ragel's -G styles */
} SwFallback;

/* A move to a state through a list of actions, or a test that chooses between moves. */
typedef struct
{
  guint32 conditions; /* a test's condition set; SW_NONE in a move */
  guint32 target;
  guint32 actions;
  guint32 first_outcome; /* in SwLowered.outcomes, where a test's moves are, by outcome */
} SwBranch;

typedef struct
{
  SwKeyMap map;     /* the branch of each key; empty in the error state */
  guint32 eof_move; /* a scanner's EOF transition, or SW_NONE */
} SwLoweredState;

typedef struct
{
  const SwMachine *machine;
  SwFallback fallback;
  SwLoweredState *states;
  SW_VECTOR (SwBranch) branches; /* each distinct one once */
  SwIndices outcomes;

  /* What the machine has anywhere. */
  gboolean has_to_actions;
  gboolean has_from_actions;
  gboolean has_eof_actions; /* apart from those of EOF transitions */
  gboolean has_eof_moves;

  /*< private >*/
  SwInterner numbers;
  SwArena *arena;
} SwLowered;

/* Adds an error if a state tests too many conditions at once to list every outcome, or if the
 * grammar names a key that has no SwKey of its own. */
void sw_lower_check (const SwMachine *machine, GPtrArray *diagnostics);
/* The machine must have passed that check. The result borrows it. */
SwLowered *sw_lower (const SwMachine *machine, SwFallback fallback);
void sw_lowered_free (SwLowered *lowered);

/* The number of outcomes of a test. */
guint32 sw_lowered_count_outcomes (const SwLowered *lowered, const SwBranch *test);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwLowered, sw_lowered_free)

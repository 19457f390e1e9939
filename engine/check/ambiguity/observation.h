/* What the program gets to see of the actions along some readings: their outputs in order, and
 * what they leave in its variables. It is found by value numbering over engine/host/data-flow.h:
 * two values with one number are equal, whatever the code computes. */
#pragma once

#include "engine/check/ambiguity/overlap.h"

/* A value as a guarded store leaves it: that store's if the guard holds, and else the older one. */
typedef struct
{
  guint64 number; /* 0 until an action stores it */
  guint64 guard;
  guint64 older;
  gboolean is_position;
  gboolean is_pending; /* it was stored by an action that does not guard itself */
  gboolean is_unread;  /* since it was stored */
} SwObservedValue;

typedef struct
{
  guint64 number;
  guint32 action;
} SwObservedOutput;

/* Set the overlap, and leave the rest zero. */
typedef struct
{
  const SwOverlap *overlap;

  /*< private >*/
  SwObservedValue *values; /* by variable */
  SW_VECTOR (SwObservedOutput) outputs;
  SwIndices states; /* where the machine may go on afterwards */
} SwObservation;

/* How a wrong run of actions shows. */
typedef struct
{
  guint32 reader;       /* the first action whose output differs, or SW_NONE */
  const char *variable; /* else one that is left with another value and is seen; or NULL */
} SwHarm;

#define SW_NO_HARM ((SwHarm){ SW_NONE, NULL })

/* Which readings to follow, as bits. */
#define SW_SIDE(side) (1u << (side))
#define SW_BOTH_SIDES (SW_SIDE (0) | SW_SIDE (1))

/* Runs an embedded action at a position. */
void sw_observation_run (SwObservation *self, const SwEmbedding *embedding, guint32 at);
/* Runs what some readings have at the positions [from, to), in the machine's order. The action of
 * extra, which may be NULL, runs too at the overlap's focus. */
void sw_observation_follow (SwObservation *self, guint sides, guint32 from, guint32 to,
                            const SwEmbedding *extra);
/* Runs the action of a scanner's pattern. */
void sw_observation_end_token (SwObservation *self, guint32 pattern, guint32 at);
void sw_observation_clear (SwObservation *self);

SwHarm sw_observation_compare (const SwObservation *actual, const SwObservation *meant);
/* Whether both leave the same in all that an action stores. */
gboolean sw_observations_agree_on (const SwObservation *a, const SwObservation *b, guint32 action);
/* Whether an action would overwrite something that has been stored and not yet read. */
gboolean sw_observation_holds_unread (const SwObservation *self, guint32 action);

static inline gboolean
sw_harm_is_seen (SwHarm harm)
{
  return harm.reader != SW_NONE || harm.variable != NULL;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwObservation, sw_observation_clear)

/* Where a run stands in its grammar, at one position: all readings of the input so far. What comes
 * later in the input has no say in it.
 *
 * It is immutable and reference-counted. Each list holds the numbers of uses (engine/syntax/uses.h)
 * and ascends, so sw_use_holds_any() tells whether a rule or any other part has one inside it. A
 * *leaf* is a use that reads keys itself: a literal, a built-in machine or a negation. */
#pragma once

#include "engine/syntax/uses.h"

/* The rounds, from 1, that the readings are in, of one use of a counted repeat. */
typedef struct
{
  guint32 use;
  guint32 low;
  guint32 high; /* SW_NONE past the minimum of {n,}, where rounds are no longer counted */
} SwRounds;

/* Why a pattern lost a token, the closest contest first. */
typedef enum
{
  SW_RIVAL_LATER,
  SW_RIVAL_FAILED,
  SW_RIVAL_SHORTER,
  SW_RIVAL_MID_LINE,  /* in a lexer: it has a '^' */
  SW_RIVAL_ELSEWHERE, /* in a lexer: it is only in other start conditions */
} SwRivalReason;

typedef struct
{
  SwRivalReason reason;
  guint32 use;
  guint32 length; /* of its match, or of what it read before it failed */
} SwRival;

/* Why a pattern won a token. Its lists are of the uses of other patterns. */
typedef struct
{
  guint32 winner; /* the use of its pattern; SW_NONE unless the last step ended a token */
  guint32 length;
  SwIndices tied;             /* they match the same text, but come later */
  SwIndices shorter;          /* they match only a beginning of it */
  SwIndices abandoned;        /* they read on past its end, and then failed */
  SW_VECTOR (SwRival) rivals; /* all of those, and the inactive ones, by reason */
  guint32 pattern;            /* the winner's number */
  guint32 start;
} SwTokenChoice;

typedef struct
{
  /* The instance that cs is in. SW_NONE where the run is in a state that no entry point led to, so
   * that its place in the grammar is not known. */
  guint32 instance;
  /* The leaves that read the last key. After a jump they lie in the instance that was left, and
   * after a token they are the winner's. */
  SwIndices current;
  SwIndices next;    /* those that may read the next key; after a failure, the key that failed */
  SwIndices taken;   /* those that these readings passed in this instance or token, lately */
  SwIndices left;    /* of those, some that a reading has surely gone on from */
  SwIndices callers; /* the leaves, or patterns, at which instances wait for a return */
  SW_VECTOR (SwRounds) rounds; /* of the counted repeats around the current leaves, by use */
  gboolean has_failed;         /* the last step found no transition, so it read nothing */
  gboolean may_end;            /* some reading is complete */

  /* The instance in which the last step failed, which an error action may have left; or SW_NONE. */
  guint32 failed_in;
  char *failure; /* why it failed there, in words: "expected token or ':'" */

  /* Inside a token, the uses of the patterns that may yet win it: those that can read on, and the
   * best that has matched. Empty between tokens, and outside scanners. */
  SwIndices contenders;
  SwTokenChoice token;
} SwReadings;

SwReadings *sw_readings_ref (SwReadings *readings);
void sw_readings_unref (SwReadings *readings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwReadings, sw_readings_unref)

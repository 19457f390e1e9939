/* Goes through the runs of one machine, or of two on the same input, shortest input first.
 *
 * The stepper takes every step. Two runs are the same if nothing that can still steer them differs:
 * the state, the stack, live positions, and the input that they may read again. Those can be
 * endless, so runs that are alike in the state, the top of the stack and the next key are followed
 * only up to a number and a budget. The first of each such kind is always followed. */
#pragma once

#include "engine/search/trail.h"

typedef struct SwSearch SwSearch;

/* A moment in a run. */
typedef struct
{
  SwConfig configs[SW_MAX_SIDES];
  SwTrail trail;
  guint32 floor;      /* runs that are the same may differ in the input before this position */
  gboolean has_ended; /* the input is no longer than the trail */
  guint32 note;       /* the visitor's; runs with different notes are not the same */
  guint32 tag;        /* the visitor's; runs with different tags are not even alike */
  guint32 origin;     /* the index of the start that it was first reached from */
} SwMoment;

void sw_moment_copy (SwMoment *target, const SwMoment *source);
void sw_moment_clear (SwMoment *moment);

/* One step between two numbered moments, in a search of one machine. */
typedef struct
{
  guint32 from;
  guint32 to;
  guint32 set;        /* what the key was narrowed to, or SW_NONE if none was read */
  guint32 distance;   /* of that key from the end of the trail, from 1 */
  guint32 answer;     /* the last that it gave */
  guint32 n_answers;  /* and how many */
  guint32 label;      /* from the visitor */
  guint extends : 1;  /* it adds a position */
  guint fails : 1;    /* on a key that has no edge */
  guint is_exact : 1; /* if not, it leads to a moment that is only alike */
} SwArc;

/* Any function may be NULL. Arguments are borrowed for the call. */
typedef struct
{
  /* One side took a step. May change the note and the tag. Returns the arc's label. */
  guint32 (*stepped) (SwMoment *after, guint side, const SwStep *step, gpointer data);
  /* The trail grew by one position. May change the note and the tag. */
  void (*extended) (SwMoment *moment, gpointer data);
  /* This side would go on for ever from here, through the given states. */
  void (*is_stuck) (const SwMoment *moment, guint side, const SwIndices *states, gpointer data);
  /* A new moment, numbered from 0. In the last of a run, every side has stopped. */
  void (*arrived) (const SwMoment *moment, guint32 number, gboolean is_last, gpointer data);
  void (*linked) (const SwArc *arc, gpointer data);
} SwSearchVisitor;

typedef struct
{
  SwEffects *effects;
  GArray *key_map;
  /* For each choice, a number that it shares with the same question on the other side, which then
   * gets the same answer at the same position. Numbers that differ only in their lowest bit are a
   * test and its opposite. NULL with one side. It must outlive the search. */
  const guint32 *questions;
} SwSearchSide;

typedef struct
{
  guint width;    /* how many runs that are alike to follow */
  guint64 budget; /* steps to spend on those that are not the first of their kind */
  GCancellable *cancellable;
  guint blurred_sides; /* a bit for each side of which only the verdict so far tells kinds apart */
} SwSearchEffort;

typedef struct
{
  /* Every run on an input shorter than this was followed. G_MAXUINT32 if all were. */
  guint32 first_gap;
  gboolean has_guessed; /* a computed state or offset had more answers than were tried */
  gboolean is_cut_off;  /* there were too many kinds to follow the first of each */
  gboolean is_cancelled;
} SwSearchOutcome;

SwSearch *sw_search_new (const SwSearchSide *sides, guint n_sides, gboolean no_eof,
                         gboolean resume);
void sw_search_free (SwSearch *search);

/* Makes each side that needs them follow the host's variables, so that answers are tried only where
 * the code leaves a choice open. It gives a start the variables that it has. */
void sw_search_follow_values (SwSearch *search, SwMoment *start);
void sw_search_ignore_values (SwSearch *search);

/* The trails of all its runs, which last as long as the search. */
SwTrails *sw_search_get_trails (SwSearch *search);

/* Each run forgets the moments of the one before. */
SwSearchOutcome sw_search_run (SwSearch *search, const SwMoment *start, SwSearchEffort effort,
                               const SwSearchVisitor *visitor, gpointer data);
/* The same from several starts at once, so that what they share is followed once. */
SwSearchOutcome sw_search_run_all (SwSearch *search, const SwMoment *starts, guint n_starts,
                                   SwSearchEffort effort, const SwSearchVisitor *visitor,
                                   gpointer data);
/* For a visitor that has seen enough. */
void sw_search_stop (SwSearch *search);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwMoment, sw_moment_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwSearch, sw_search_free)

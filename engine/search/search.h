/* Goes through the runs of one machine, or of two on the same input, shortest input first.
 *
 * The stepper takes every step. Two runs are the same if nothing that can still steer them differs:
 * the state, the stack, live positions, and the input that they may read again. Those can be
 * endless, so runs that are alike in the state, the top of the stack and the next key are followed
 * only up to a number and a budget. The first of each such kind is always followed. */
#pragma once

#include "engine/search/symbolic-input.h"

typedef struct SwSearch SwSearch;

/* A node in a run. */
typedef struct
{
  SwConfig configs[SW_MAX_SIDES];
  SwSymbolicInput input;
  guint32 floor;      /* runs that are the same may differ in the input before this position */
  gboolean has_ended; /* the input is no longer than the input */
  guint32 note;       /* the visitor's; runs with different notes are not the same */
  guint32 tag;        /* the visitor's; runs with different tags are not even alike */
  guint32 origin;     /* the index of the start that it was first reached from */
} SwSearchNode;

void sw_search_node_copy (SwSearchNode *target, const SwSearchNode *source);
void sw_search_node_clear (SwSearchNode *node);

/* One step between two numbered nodes, in a search of one machine. */
typedef struct
{
  guint32 from;
  guint32 to;
  guint32 set;        /* what the key was narrowed to, or SW_NONE if none was read */
  guint32 distance;   /* of that key from the end of the input, from 1 */
  guint32 answer;     /* the last that it gave */
  guint32 n_answers;  /* and how many */
  guint32 label;      /* from the visitor */
  guint extends : 1;  /* it adds a position */
  guint fails : 1;    /* on a key that has no edge */
  guint is_exact : 1; /* if not, it leads to a node that is only alike */
} SwSearchEdge;

/* Any function may be NULL. Arguments are borrowed for the call. */
typedef struct
{
  /* One side took a step. May change the note and the tag. Returns the arc's label. */
  guint32 (*stepped) (SwSearchNode *after, guint side, const SwStep *step, gpointer data);
  /* The input grew by one position. May change the note and the tag. */
  void (*extended) (SwSearchNode *node, gpointer data);
  /* This side would go on for ever from here, through the given states. */
  void (*is_stuck) (const SwSearchNode *node, guint side, const SwIndices *states, gpointer data);
  /* A new node, numbered from 0. In the last of a run, every side has stopped. */
  void (*arrived) (const SwSearchNode *node, guint32 number, gboolean is_last, gpointer data);
  void (*linked) (const SwSearchEdge *arc, gpointer data);
} SwSearchVisitor;

typedef struct
{
  SwEffects *effects;
  GArray *symbol_map;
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
  guint verdict_only_sides; /* a bit for each side of which only the verdict so far tells kinds
                               apart */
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
void sw_search_follow_values (SwSearch *search, SwSearchNode *start);
void sw_search_ignore_values (SwSearch *search);

/* The store of all its runs, which last as long as the search. */
SwSymbolicStore *sw_search_get_store (SwSearch *search);

/* Each run forgets the nodes of the one before. */
SwSearchOutcome sw_search_run (SwSearch *search, const SwSearchNode *start, SwSearchEffort effort,
                               const SwSearchVisitor *visitor, gpointer data);
/* The same from several starts at once, so that what they share is followed once. */
SwSearchOutcome sw_search_run_all (SwSearch *search, const SwSearchNode *starts, guint n_starts,
                                   SwSearchEffort effort, const SwSearchVisitor *visitor,
                                   gpointer data);
/* For a visitor that has seen enough. */
void sw_search_stop (SwSearch *search);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSearchNode, sw_search_node_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwSearch, sw_search_free)

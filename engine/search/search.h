/* A breadth-first search over the runs of one machine, or of two *sides* on the same input,
 * shortest input first. The input is symbolic, and the stepper takes every step.
 *
 * A node has two signatures. Its *exact signature* holds all that can still steer the run: the
 * state, the stack, live positions, and the input that it may read again. Nodes with the same one
 * are merged. Exact signatures can be infinitely many, so nodes are also put in buckets by an
 * *abstract signature*: the state, the top of the stack and the next key. The first node of each
 * bucket is always expanded, and the others only as far as the effort allows. */
#pragma once

#include "engine/search/symbolic-input.h"
#include "engine/search/witness.h"

typedef struct SwSearch SwSearch;

/* A point in a run, with the input that led there. */
typedef struct
{
  SwConfig configs[SW_MAX_SIDES];
  SwSymbolicInput input;
  guint32 floor;      /* the input before this position is dead, and in no signature */
  gboolean has_ended; /* the input has no more positions */
  guint32 note;       /* the visitor's; part of the exact signature */
  guint32 tag;        /* the visitor's; part of both signatures */
  guint32 hint;       /* the visitor's; in no signature, so that of the first way here */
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
  guint32 old_answer; /* the input's last answer before the step, as in SwSymbolicInput */
  guint32 new_answer; /* and after it */
  guint32 label;      /* from the visitor */
  guint extends : 1;  /* it adds a position to the input */
  guint fails : 1;    /* on a key that has no edge */
  guint is_exact : 1; /* if not, it leads to the first node of its real target's bucket */
} SwSearchEdge;

/* Any function may be NULL. Arguments are borrowed for the call. */
typedef struct
{
  /* One side took a step. May change the note and the tag. Returns the edge's label. */
  guint32 (*stepped) (SwSearchNode *after, guint side, const SwStep *step, gpointer data);
  /* The input grew by one position. May change the note and the tag. */
  void (*extended) (SwSearchNode *node, gpointer data);
  /* This side would go on for ever from here, through the given states. */
  void (*is_stuck) (const SwSearchNode *node, guint side, const SwIndices *states, gpointer data);
  /* A new node; they are numbered from 0 in this order. In the last of a run, every side has
   * stopped. */
  void (*arrived) (const SwSearchNode *node, gboolean is_last, gpointer data);
  void (*linked) (const SwSearchEdge *edge, gpointer data);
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
  guint width;    /* how many nodes of a bucket to expand */
  guint64 budget; /* steps to spend on nodes that are not the first of their bucket */
  GCancellable *cancellable;
  guint verdict_only_sides; /* a bit for each side that is abstracted to its verdict so far */
} SwSearchEffort;

typedef struct
{
  /* Every run on an input shorter than this was followed. G_MAXUINT32 if all were. */
  guint32 first_gap;
  gboolean has_guessed; /* a computed state or offset had more answers than were tried */
  gboolean is_cut_off;  /* there were too many buckets to expand the first node of each */
  gboolean is_cancelled;
} SwSearchOutcome;

/* With follows_values, each side evaluates the host's variables if it needs them, so that answers
 * are tried only where the code leaves a choice open. */
SwSearch *sw_search_new (const SwSearchSide *sides, guint n_sides, gboolean no_eof, gboolean resume,
                         gboolean follows_values);
void sw_search_free (SwSearch *search);

/* Holds the symbolic inputs of all its nodes, for as long as the search lives. */
SwSymbolicStore *sw_search_get_store (SwSearch *search);
/* Picks the most readable key at each position, as one side reads it, and adds that side's answers.
 * The witness is not yet complete. */
SwWitness *sw_search_dup_witness (const SwSearch *search, SwSymbolicInput input, guint side);

/* Goes from all starts at once, so that what they share is followed once. Each call forgets the
 * nodes of the one before. */
SwSearchOutcome sw_search_run (SwSearch *search, const SwSearchNode *starts, guint n_starts,
                               SwSearchEffort effort, const SwSearchVisitor *visitor,
                               gpointer data);
/* For a visitor that has seen enough. */
void sw_search_stop (SwSearch *search);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSearchNode, sw_search_node_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwSearch, sw_search_free)

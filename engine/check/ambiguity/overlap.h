/* An overlap is two readings of one input. This says where they part and why, and shows them in a
 * finding.
 *
 * A *reading* is a path of edges through the subset graph, from a root on. Its edge at *position* i
 * reads key i of the input. *side* picks one of the two readings. */
#pragma once

#include "engine/check/analysis/checker.h"
#include "engine/nfa/subset-graph.h"

/* A class of this many keys, as print has, stands for anything. */
#define SW_CATCH_ALL_WIDTH 90

/* The operator that lets two readings part, and the operand that each of them is in. */
typedef struct
{
  guint32 site;
  guint32 operands[2]; /* sites, which may be the same, or the operator's own */
} SwOverlapCause;

/* Set the first two, and leave the rest zero. The second reading may stay empty. */
typedef struct
{
  SwChecker *checker;
  const SwSubsetGraph *graph;
  SwIndices readings[2]; /* they take the same transitions, as far as both go */
  guint32 fork;          /* the first position where they differ */
  guint32 focus;         /* the position of the edges that they were traced back from */
  SwOverlapCause cause;
  /* Actions steer after the fork, so only sw_overlap_find_input() can tell that it is real. */
  gboolean needs_input;
  /* Where actions steer, a real input for the readings, and the offset in it of each position. */
  SW_VECTOR (SwKey) input;
  SwIndices offsets;
} SwOverlap;

/* overlap.c */

/* Sets one reading to the cheapest that ends with an edge, and the focus to that edge. */
void sw_overlap_trace_side (SwOverlap *overlap, guint side, guint32 edge);
/* The same for an overlap with one reading, whose fork is its focus. */
void sw_overlap_trace_one (SwOverlap *overlap, guint32 edge);
/* The same for two edges of one transition. This finds the fork and the cause. */
void sw_overlap_trace (SwOverlap *overlap, const guint32 edges[2]);
/* Continues a reading by its cheapest path to SW_NFA_DONE, if it has one. */
void sw_overlap_complete (SwOverlap *overlap, guint side);
void sw_overlap_clear (SwOverlap *overlap);

/* The operator that holds all of both readings from the fork up to the position last. */
SwOverlapCause sw_overlap_find_cause (const SwOverlap *overlap, guint32 last);
/* Whether the readings part under a condition each, which the host program may keep apart. */
gboolean sw_overlap_has_conditions (const SwOverlap *overlap);
/* The length of the longer reading, without its end. */
guint32 sw_overlap_count_keys (const SwOverlap *overlap);
/* Whether the key at a position is white space. */
gboolean sw_overlap_is_blank (const SwOverlap *overlap, guint32 at);

static inline const SwIndices *
sw_overlap_get_longer (const SwOverlap *overlap)
{
  return &overlap->readings[overlap->readings[1].length > overlap->readings[0].length];
}

static inline const SwSubsetTransition *
sw_overlap_get_transition (const SwOverlap *overlap, guint32 at)
{
  return sw_nfa_edge_get_transition (overlap->graph, sw_overlap_get_longer (overlap)->items[at]);
}

static inline const SwNfaNode *
sw_overlap_get_node (const SwOverlap *overlap, guint side, guint32 at)
{
  return sw_nfa_edge_get_node (overlap->graph, overlap->readings[side].items[at]);
}

/* The width of the class that a reading takes a key with, or 0 where it accepts. */
static inline guint64
sw_overlap_get_width (const SwOverlap *overlap, guint side, guint32 at)
{
  return sw_nfa_edge_get_path (overlap->graph, overlap->readings[side].items[at])->width;
}

static inline const SwNfaTag *
sw_overlap_get_tag (const SwOverlap *overlap, guint side, guint32 at, guint32 index)
{
  return sw_nfa_edge_get_tag (overlap->graph, overlap->readings[side].items[at], index);
}

/* The tag by which a reading runs an action at a position, or NULL. */
static inline const SwNfaTag *
sw_overlap_find_action (const SwOverlap *overlap, guint side, guint32 at, guint32 action)
{
  return sw_nfa_edge_find_action (overlap->graph, overlap->readings[side].items[at], action);
}

/* suffix.c */

/* Completes the second reading with a suffix on which all readings that ran an action at the focus
 * fail. FALSE if none is found. */
gboolean sw_overlap_add_distinguishing_suffix (SwOverlap *overlap, guint32 action);

/* real-input.c */

/* Once the readings are complete, fills in the input and its offsets if actions steer in them.
 * FALSE if the overlap needs an input, and none was found. */
gboolean sw_overlap_find_input (SwOverlap *overlap);

/* evidence.c */

/* Gives a finding the witness of the longer reading, and the states and edges to mark. If there are
 * two readings, it adds the parts of both, and makes it a note if the host code's own values
 * keep a condition from letting them overlap. */
void sw_overlap_show (const SwOverlap *overlap, SwFinding *finding);
/* The outcomes of the conditions at the positions [from, to). The caller frees the result. */
SwAnswers *sw_overlap_collect_answers (const SwOverlap *overlap, guint32 from, guint32 to);
/* “1x”: the keys of the positions [from, to). */
const char *sw_overlap_quote (const SwOverlap *overlap, guint32 from, guint32 to);

/* parts.c */

/* Appends the parts of a reading's positions [from, to), whose keys are at the offsets. */
void sw_overlap_list_parts (const SwOverlap *overlap, guint side, guint32 from, guint32 to,
                            const guint32 *offsets, GArray *parts);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwOverlap, sw_overlap_clear)

/* Two readings of one input: where they part, why, and how a finding shows them. */
#pragma once

#include "engine/check/nfa/threads.h"

/* A class of this many keys, as print has, stands for anything. */
#define SW_CATCH_ALL_WIDTH 90

/* The operator that lets two readings part, and its operands that they are in. */
typedef struct
{
  guint32 site;
  guint32 operands[2]; /* sites, which may be the same, or the operator's own */
} SwOverlapCause;

/* All zeroes is empty. */
typedef struct
{
  SwIndices
      hops[2];   /* each reading from its root on; they take the same turns, as far as both go */
  guint32 fork;  /* the first place where they differ */
  guint32 focus; /* the place of the two hops that it was made from */
  SwOverlapCause cause;
  gboolean spans_detour; /* so it stands only if sw_overlap_find_input() finds one */
  /* Where the readings have detours, an input that takes them, and each place's offset in it. */
  SW_VECTOR (SwKey) input;
  SwIndices offsets;
} SwOverlap;

/* overlap.c */

/* The best reading up to and including a hop. */
void sw_reading_trace (const SwThreads *threads, guint32 hop, SwIndices *reading);
/* Continues a reading by its best way to be done, if it has one. */
void sw_reading_complete (const SwThreads *threads, SwIndices *reading);
/* Traces two hops of one turn back. */
void sw_overlap_trace (SwOverlap *overlap, const SwThreads *threads, const guint32 hops[2]);
const SwIndices *sw_overlap_get_longer (const SwOverlap *overlap);
/* The operator that holds all of both readings from the fork up to the place last. */
SwOverlapCause sw_overlap_find_cause (const SwOverlap *overlap, const SwThreads *threads,
                                      guint32 last);
/* Whether the readings part under a condition each, which the host program may keep apart. */
gboolean sw_overlap_has_conditions (const SwOverlap *overlap, const SwThreads *threads);
gboolean sw_hop_reads (const SwThreads *threads, guint32 hop, SwKey key);
/* Whether a hop reads white space. */
gboolean sw_hop_is_blank (const SwThreads *threads, guint32 hop);
void sw_overlap_clear (SwOverlap *overlap);

/* outlast.c */

/* Continues the second reading so that it is done, and no reading that ran the action at the focus
 * is. FALSE if no such way is found. */
gboolean sw_overlap_outlast (SwOverlap *overlap, const SwThreads *threads, guint32 action);

/* detours.c */

/* Once the readings are complete, fills in the input and its offsets where they are needed. FALSE
 * if no input was found to show the overlap. */
gboolean sw_overlap_find_input (SwOverlap *overlap, const SwThreads *threads);

/* proof.c */

/* Gives a finding the witness of the longer reading, and marks the chart. If the second reading is
 * not empty, it adds both as parts. */
void sw_overlap_show (const SwOverlap *overlap, const SwThreads *threads, SwFinding *finding);
/* The outcomes of the conditions at a reading's places [from, to). The caller frees the result. */
SwAnswers *sw_reading_collect_answers (const SwThreads *threads, const SwIndices *reading,
                                       guint32 from, guint32 to);
/* “1x”: the keys of the places [from, to). */
const char *sw_overlap_quote (const SwOverlap *overlap, const SwThreads *threads, guint32 from,
                              guint32 to);

/* parts.c */

/* Appends the parts of a reading's places [from, to). offsets has those places' keys, from 0. */
void sw_reading_list_parts (const SwThreads *threads, const SwIndices *reading, guint32 cause,
                            guint32 from, guint32 to, const guint32 *offsets, GArray *parts);
/* The outermost mention of a definition strictly inside outer that holds a site, or SW_NONE. */
guint32 sw_network_find_name (const SwNetwork *network, guint32 outer, guint32 site);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwOverlap, sw_overlap_clear)

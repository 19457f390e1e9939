/* Two readings of one input: where they part, why, and how a finding shows them. */
#pragma once

#include "engine/check/threads.h"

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
} SwOverlap;

/* Two hops of one turn that may make a finding, and what else tells it from others. */
typedef struct
{
  guint32 cost;
  guint32 hops[2];
  guint32 detail;
} SwSuspect;

/* Of suspects that part by the same moves and end with the same moves, it keeps the cheapest. */
typedef struct
{
  SW_VECTOR (SwSuspect) list;
  SwInterner kinds;
  struct SwFork *forks; /* a cache of where pairs of threads parted */
} SwSuspects;

/* What has been reported for each cause, across all instances. */
typedef struct
{
  SwInterner causes;
  SW_VECTOR (SwFinding *) findings;
  GHashTable *blamed; /* the embeddings of the actions that a warning names */
} SwClaims;

/* overlap.c */

/* The best reading up to and including a hop. */
void sw_reading_trace (const SwThreads *threads, guint32 hop, SwIndices *reading);
/* Continues a reading by its best way to be done, if it has one. */
void sw_reading_complete (const SwThreads *threads, SwIndices *reading);
/* Traces two hops of one turn back. FALSE if no one input can show the stretch where they differ.
 */
gboolean sw_overlap_trace (SwOverlap *overlap, const SwThreads *threads, const guint32 hops[2]);
/* The operator that holds all of both readings from the fork up to the place last. */
SwOverlapCause sw_overlap_find_cause (const SwOverlap *overlap, const SwThreads *threads,
                                      guint32 last);
/* Whether the readings part under a condition each, which the host program may keep apart. */
gboolean sw_overlap_has_conditions (const SwOverlap *overlap, const SwThreads *threads);
/* Links a warning to what may be behind other warnings too. */
void sw_overlap_link (const SwOverlap *overlap, const SwThreads *threads, const SwFinding *finding);
/* Whether a hop reads white space. */
gboolean sw_hop_is_blank (const SwThreads *threads, guint32 hop);
void sw_overlap_clear (SwOverlap *overlap);

void sw_suspects_add (SwSuspects *suspects, const SwThreads *threads, SwSuspect suspect);
/* Cheapest first. Nothing may be added afterwards. */
void sw_suspects_sort (SwSuspects *suspects);
void sw_suspects_clear (SwSuspects *suspects);

/* The gravest finding so far that has to do with this cause, or NULL. */
SwFinding *sw_claims_find (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause);
/* Lowers a severity to what a finding of this cause may have, and says whether to make it at all.
 */
gboolean sw_claims_allow (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause,
                          SwSeverity *severity);
void sw_claims_add (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause,
                    SwFinding *finding);
/* Records that a warning is about an action that runs when it should not. */
void sw_claims_blame (SwClaims *claims, const SwThreads *threads, const SwEmbedding *embedding,
                      SwFinding *finding);
void sw_claims_clear (SwClaims *claims);

/* outlast.c */

/* Continues a reading so that it is done, and no reading that ran the action in the turn of its
 * last hop is. FALSE if no such way is found. */
gboolean sw_reading_outlast (const SwThreads *threads, SwIndices *reading, guint32 action);

/* quirk.c */

/* Gives a quirk inside the network a witness, where there is no doubt that it is the cause. */
void sw_prove_quirk (SwNetwork *network);

/* proof.c */

/* Gives a finding the witness of the longer reading, and marks the chart. If the second reading is
 * not empty, it adds both as parts. */
void sw_overlap_show (const SwOverlap *overlap, const SwThreads *threads, SwFinding *finding);
/* “1x”: the keys of the places [from, to). */
const char *sw_overlap_quote (const SwOverlap *overlap, const SwThreads *threads, guint32 from,
                              guint32 to);

/* parts.c */

/* Appends the parts of a reading's places [from, to), moved by shift. */
void sw_reading_list_parts (const SwThreads *threads, const SwIndices *reading, guint32 cause,
                            guint32 from, guint32 to, gint64 shift, GArray *parts);
/* The outermost mention of a definition strictly inside outer that holds a site, or SW_NONE. */
guint32 sw_network_find_name (const SwNetwork *network, guint32 outer, guint32 site);

/* A check stops collecting suspects when just this share of its budget is left to examine them. */
#define SW_RESERVE_SHARE 4

/* The checks, each in the file of its name. */
void sw_check_ambiguous_parses (const SwThreads *threads, SwClaims *claims);
void sw_check_condition_order (const SwThreads *threads, GHashTable *reported);
void sw_check_shadowed_patterns (const SwThreads *threads);
void sw_check_stray_actions (const SwThreads *threads, SwClaims *claims, GHashTable *reported);
void sw_check_subtractions (SwChecker *checker, SwExprFacts *facts);
void sw_check_swallowed_terminators (const SwThreads *threads, SwClaims *claims);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwOverlap, sw_overlap_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSuspects, sw_suspects_clear)

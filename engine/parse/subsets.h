/* The subset construction over the NFAs of a grammar's instances, done lazily as inputs need it,
 * in step with the compiled DFA.
 *
 * A *subset* is where some input has led: a state of the DFA, and an *item* for each node of the
 * NFA that can have read the last key. A *transition* has an edge from item to item for each way to
 * read one more key, so the transitions of a run are a graph whose paths are its readings.
 *
 * Every function here may add to the vectors, so only one thread at a time may use them. */
#pragma once

#include "engine/parse/instance.h"
#include "engine/run/step/step.h"

/* Where the place in the grammar is not known, a run stays in this subset by this transition. */
#define SW_LOST_SUBSET 0
#define SW_LOST_TRANSITION 0

typedef struct
{
  guint32 site;   /* that read the last key; SW_NONE before the first */
  guint32 node;   /* where its paths begin */
  guint32 rounds; /* in `lists`: a site and its round, for each counted repeat around the site */
} SwParseItem;

typedef struct
{
  SwParseInstance *instance; /* NULL for the lost subset */
  guint32 state;
  guint32 first_item;
  guint32 n_items;
  guint32 offset;           /* the length of the first input that led here */
  guint32 *by_byte;         /* each byte's transition plus one, or 0; NULL until there is any */
  guint32 onward;           /* the result of sw_parse_subsets_list_onward(), or SW_NONE */
  guint32 accepted_pattern; /* that of the last call of sw_parse_subsets_accept(), or SW_NONE */
  guint32 acceptance;       /* and its result */
} SwParseSubset;

typedef struct
{
  guint32 from; /* both count from the first item of their subset */
  guint32 to;   /* 0 in an ending */
  guint32 move; /* in `lists` */
  guint32 path; /* or SW_NONE */
} SwParseEdge;

/* An *ending* is a transition that reads no key, and closes all open nodes. */
typedef struct
{
  guint32 source;
  guint32 target; /* SW_NONE in an ending */
  guint32 first_edge;
  guint32 end_edge;
} SwParseTransition;

typedef struct
{
  const SwCompilation *compilation;
  const SwMachine *machine;
  SW_VECTOR (SwParseSubset) subsets;
  SW_VECTOR (SwParseItem) items;
  SW_VECTOR (SwParseTransition) transitions;
  SW_VECTOR (SwParseEdge) edges;
  SwInterner lists;      /* 0 is the empty one */
  guint32 *pattern_uses; /* by the number of a scanner's pattern */
  SW_VECTOR (SwNfaCandidate) candidates;

  /*< private >*/
  SwControlSummary *control;
  SwNfaContext *context;
  SwNfaRoots roots;
  SwParseInstance **instances; /* by root; each is made when a run first enters it */
  guint32 *entries;            /* by state: the subset of its entry point, plus one, or 0 */
  SwKey first_byte;
  gsize n_tables;
  SwInterner subset_numbers;
  SwInterner transition_numbers;
  SwInterner wide_keys;
  SwIndices wide_transitions;
  SwCrossings crossings;
  SwIndices words;
} SwParseSubsets;

/* The compilation, which must have uses, and the limits must outlive them. */
SwParseSubsets *sw_parse_subsets_new (const SwCompilation *compilation, const SwLimits *limits);
void sw_parse_subsets_free (SwParseSubsets *self);
/* About how many bytes they hold. */
gsize sw_parse_subsets_get_size (const SwParseSubsets *self);

/* The subset of the entry point at a state, or else the lost one. */
guint32 sw_parse_subsets_enter (SwParseSubsets *self, guint32 state);
/* A subset that goes on as another does, but in which no node is open yet. */
guint32 sw_parse_subsets_resume (SwParseSubsets *self, guint32 subset);

/* The transition for a step's key and conditions. SW_NONE if no reading survives it. */
guint32 sw_parse_subsets_find_transition (SwParseSubsets *self, guint32 subset, const SwStep *step);

/* The same, quickly, for a key on which no condition is tested. */
static inline guint32
sw_parse_subsets_step (SwParseSubsets *self, guint32 subset, SwKey key)
{
  const guint32 *by_byte = self->subsets.items[subset].by_byte;
  guint64 byte = (guint64) key - (guint64) self->first_byte;

  if (G_LIKELY (by_byte != NULL && byte <= G_MAXUINT8 && by_byte[byte] != 0))
    return by_byte[byte] - 1;
  return sw_parse_subsets_find_transition (self, subset,
                                           &(SwStep){ .key = key, .conditions = SW_NONE });
}

/* Fills `candidates` with the paths that read a step's key, and that neither its conditions nor a
 * priority rule out. What a subtraction has taken away wins over nothing. */
void sw_parse_subsets_list_candidates (SwParseSubsets *self, const SwParseSubset *subset,
                                       const SwStep *step);
/* Returns the number of the words in `lists`. */
guint32 sw_parse_subsets_add_list (SwParseSubsets *self, const SwIndices *words);

/* For endings.c: the move of a path from an item, and a transition made of the edges from
 * first_edge on, which is added unless there is such a one already. */
guint32 sw_parse_subsets_get_move (SwParseSubsets *self, const SwParseSubset *subset, guint32 item,
                                   guint32 path);
guint32 sw_parse_subsets_add_transition (SwParseSubsets *self, guint32 source, guint32 target,
                                         guint32 first_edge);

static inline const SwParseItem *
sw_parse_subsets_get_item (const SwParseSubsets *self, const SwParseSubset *subset, guint32 item)
{
  return &self->items.items[subset->first_item + item];
}

/* The list lasts until the next one is added. */
static inline SwList
sw_parse_subsets_get_list (const SwParseSubsets *self, guint32 number)
{
  SwList list;

  list.items = sw_interner_get (&self->lists, number, &list.length);
  return list;
}

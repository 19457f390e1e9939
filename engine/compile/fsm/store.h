/* What all graphs of one build share: their cargo, the order of actions, and the budget. */
#pragma once

#include "engine/base/interner.h"
#include "engine/compile/ragel/build.h"

/* Actions run in the order of their stamps. A scanner's own come before all of the user's. */
enum
{
  SW_STAMP_CLEAR_TS = 1,
  SW_STAMP_CLEAR_ACT,
  SW_STAMP_SET_TS,
  SW_STAMP_SET_TE,
  SW_STAMP_FIRST_FREE,
};

typedef struct
{
  guint32 a;
  guint32 b;
  guint32 result;
  guint32 era;
} SwMergeMemo;

typedef struct
{
  const SwAlphabet *alphabet;
  const SwBuildOptions *options;
  GPtrArray *diagnostics;
  GHashTable *said; /* of the messages so far, each with its place */
  SwSpan span;      /* the expression being built */
  /* Once set, operations return early and leave graphs that are only fit to be freed. */
  gboolean has_failed;
  gboolean is_stepwise; /* see stepwise.h, for the next too */
  gboolean must_restart;
  gboolean dates_arcs;     /* with SW_FIELD_ATTACHED, which only epsilon transitions are worth */
  gboolean has_close_call; /* an arc has lost while three states or more were merged */
  gboolean is_reversed;    /* on trial, births are taken from last to first */
  guint64 max_states;
  guint64 max_bytes;
  gsize held_bytes; /* in graphs, names and origins */
  guint32 next_stamp;
  guint32 next_birth;
  gsize plain_size;      /* of the graphs with no features that have been given turns */
  guint32 n_spare_looks; /* that turns.c has used */

  SwInterner lists;
  SwInterner cargoes;
  SwIndices cores; /* by cargo, if any differs from its core */
  SwIndices words; /* scratch */
  SwMergeMemo *merges;

  /* By name. Where several names could decide between two arcs, the lowest rank does. */
  SwIndices priority_ranks;
  guint32 next_rank;
  guint32 era;              /* changes when a name changes its rank */
  guint32 n_priority_names; /* the user's, which have the first ranks */
  GHashTable *aliases;      /* from an embedding to its own name for the user's, of the same rank */
  GHashTable *changed_shares; /* from a share's list to its latest priorities */
  guint32 n_share_changes;
  GHashTable *passed_over; /* from a birth to a list of births; see epsilon.c */
  gboolean copies_differ;  /* whether sw_cargo_copy() can change anything */

  SW_VECTOR (SwConditionSet) condition_sets;
} SwStore;

void sw_store_init (SwStore *store, const SwSpec *spec, const SwBuildOptions *options,
                    gboolean is_stepwise, GPtrArray *diagnostics);
void sw_store_clear (SwStore *store);

static inline gboolean
sw_store_is_guard (const SwStore *store, guint32 priority_name)
{
  return store->priority_ranks.items[priority_name] >= store->n_priority_names;
}

/* Returns the first of n new stamps. */
guint32 sw_store_take_stamps (SwStore *store, guint32 n);

/* Adds a diagnostic, unless the same has been said of the same place. An error does not stop the
 * build, which may find more. */
void sw_store_report (SwStore *store, SwSeverity severity, SwCause cause, SwSpan span,
                      const char *format, ...) G_GNUC_PRINTF (5, 6);
/* Stops the build at the current expression. */
void sw_store_pass_limit (SwStore *store, SwLimit limit);
/* Whether the build may go on, with this many bytes beside those that the store knows of. */
gboolean sw_store_check (SwStore *store, guint64 more_bytes);

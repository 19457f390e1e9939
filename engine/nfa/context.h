/* What the NFAs of one compilation share: options, a budget, sets of keys, and what is known about
 * each expression. */
#pragma once

#include "engine/base/alphabet.h"
#include "engine/compile/compile.h"
#include "engine/host/control.h"

#define SW_NFA_MANY_ROUNDS 24

/* All zeroes gives the defaults. */
typedef struct
{
  /* Keep epsilon paths apart that differ only in which loop they go round. */
  gboolean tells_rounds_apart;
  /* Keep a second epsilon path that differs from the first in nothing but its nodes. */
  gboolean keeps_equal_paths;
  /* Give every part of a character class its own site, and keep epsilon paths apart that differ
   * only in the rules that they enter. */
  gboolean keeps_rules;
  /* Make a loop of a repeat that has at least SW_NFA_MANY_ROUNDS optional rounds. */
  gboolean unbounds_repeats;
  const SwLimits *limits;
  GCancellable *cancellable;
} SwNfaOptions;

/* What the right side of a subtraction turned out to do, once an NFA has held it. */
typedef enum
{
  SW_SUBTRAHEND_UNSEEN,
  SW_SUBTRAHEND_IDLE, /* it takes nothing away */
  SW_SUBTRAHEND_USEFUL,
} SwSubtrahend;

typedef struct
{
  const SwCompilation *compilation;
  const SwControlSummary *control;
  SwNfaOptions options;
  /* Steps of work that are left. All that works on the NFAs draws on it, and stops when it is no
   * longer positive. It starts without bound, and the owner may set it at any time. */
  gint64 budget;
  SwKeySets keys;      /* what the NFAs' nodes read */
  guint8 *subtrahends; /* SwSubtrahend, by the index of an expression */

  /*< private >*/
  guint32 *classes; /* likewise, as is the next */
  SwMachine **machines;
} SwNfaContext;

/* The compilation must have a grammar and a machine. The context borrows it and the summary. */
SwNfaContext *sw_nfa_context_new (const SwCompilation *compilation, const SwControlSummary *control,
                                  const SwNfaOptions *options);
void sw_nfa_context_free (SwNfaContext *context);

/* If an expression is a character class, the number of its set of keys; else SW_NONE. A class reads
 * one key, in just one way, and has nothing embedded. */
guint32 sw_nfa_context_get_class (SwNfaContext *context, const SwExpr *expr);
/* The DFA of an expression alone, which the context owns. NULL if it cannot be built. */
const SwMachine *sw_nfa_context_get_dfa (SwNfaContext *context, const SwExpr *expr);

/* A definition that was built into the machine: an instance, or the one that was asked for. */
typedef struct
{
  const SwDefinition *definition;
  const SwEntry *entry; /* or NULL */
  guint32 state;        /* where it starts in the machine, or SW_NONE */
} SwNfaRoot;

typedef SW_VECTOR (SwNfaRoot) SwNfaRoots;

/* In source order. The caller clears the vector. */
SwNfaRoots sw_nfa_list_roots (const SwCompilation *compilation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwNfaContext, sw_nfa_context_free)

/* One instance of a grammar as its author wrote it: a tagged NFA, by Thompson's construction.
 *
 * The compiled machine is a DFA, and cannot say that an input had two readings. Here every use of
 * a definition is spelled out and nothing is merged, so each path is one reading, and each node
 * knows which use of which rule it lies in. The NFA has *nodes*; a *state* is always the DFA's.
 *
 * closure.h steps an NFA by one key, and subset-graph.h follows all inputs at once. */
#pragma once

#include "engine/nfa/context.h"

/* One use of an expression: a node of the syntax tree with its definitions expanded. Sites are
 * numbered in preorder, and the instance's own is 0. */
typedef struct
{
  const SwExpr *expr;
  guint32 parent;
  guint32 end; /* the first site after those inside it */
  guint32 depth;
  gboolean is_padding; /* it can be one space, read by a class of little more than white space */
} SwNfaSite;

typedef enum
{
  SW_TAG_ACTION,
  SW_TAG_PRIORITY,
  SW_TAG_CONDITION,
  SW_TAG_TERMINATOR, /* this key completes the part that follows a loop */
  SW_TAG_RULE,       /* a rule begins here; only with keeps_rules */
} SwNfaTagKind;

/* One use of an embedding. A later embedding has a higher number. */
typedef struct
{
  SwNfaTagKind kind;
  const SwEmbedding *embedding; /* NULL unless the user wrote it */
  guint32 site;
  guint32 name; /* of a priority, as is the value */
  gint value;
  SwSpan span;          /* of a terminator */
  gboolean is_for_skip; /* a priority that applies only to paths that pass over its site */
} SwNfaTag;

/* A cell of a linked list of numbers. Lists share their tails. */
typedef struct
{
  guint32 value;
  guint32 next; /* or SW_NONE */
} SwNfaCell;

typedef enum
{
  SW_NFA_EPSILON, /* to next; its tags apply to the next key that is read */
  SW_NFA_KEY,     /* reads one of its keys, with its tags, and goes to next */
  SW_NFA_SPLIT,   /* to next or to other */
  SW_NFA_ROUND,   /* to next, where a round of a loop begins */
  SW_NFA_LOOP,    /* the end of a round: back to next, where a round begins, or out to other */
  SW_NFA_ACCEPT,  /* other is the number of its scanner pattern, or 0 */
} SwNfaNodeKind;

typedef struct
{
  SwNfaNodeKind kind;
  guint32 next; /* both may be SW_NONE */
  guint32 other;
  guint32 keys; /* a set of the context's */
  guint32 tags; /* a cell, or SW_NONE */
  guint32 site;
} SwNfaNode;

typedef struct
{
  SwSpan span;
  guint32 node;
} SwNfaLabel;

typedef struct
{
  SwNfaContext *context;
  SwNfaRoot root;
  gboolean is_cut_short; /* it could not be finished, so the rest means nothing */
  gboolean is_too_deep;  /* that is because its definitions nest too deeply */
  guint32 start;
  guint32 line_start; /* in a lexer, where the patterns with a '^' are active too */
  guint32 sink;       /* a node that leads nowhere */
  SW_VECTOR (SwNfaNode) nodes;
  SW_VECTOR (SwNfaSite) sites;
  SW_VECTOR (SwNfaTag) tags;
  SW_VECTOR (SwNfaCell) cells; /* of the nodes' lists of tags */
  SW_VECTOR (SwNfaLabel) labels;
} SwNfa;

/* In thompson.c. The context must outlive the NFA, which is cut short if the budget runs out. */
SwNfa *sw_nfa_new (SwNfaContext *context, SwNfaRoot root);
void sw_nfa_free (SwNfa *nfa);

/* Where a site is in the source; for a part of a built-in machine, where that is mentioned. */
SwSpan sw_nfa_get_span (const SwNfa *nfa, guint32 site);
/* The lowest common ancestor of two sites. */
guint32 sw_nfa_find_common_site (const SwNfa *nfa, guint32 a, guint32 b);
/* The child of outer that holds a site; outer itself if no child does. */
guint32 sw_nfa_find_child_site (const SwNfa *nfa, guint32 outer, guint32 site);
/* The innermost loop around a site that lies in outer, or SW_NONE. */
guint32 sw_nfa_find_loop (const SwNfa *nfa, guint32 outer, guint32 site);
/* The outermost use of a rule around a site that lies strictly inside outer, or SW_NONE. */
guint32 sw_nfa_find_rule (const SwNfa *nfa, guint32 outer, guint32 site);

/* Whether an expression is a repetition other than `?`. */
static inline gboolean
sw_expr_has_rounds (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat != SW_REPEAT_OPTIONAL;
}

/* A site holds itself, too. */
static inline gboolean
sw_nfa_site_holds (const SwNfa *nfa, guint32 outer, guint32 inner)
{
  return inner >= outer && inner < nfa->sites.items[outer].end;
}

static inline const SwExpr *
sw_nfa_get_expr (const SwNfa *nfa, guint32 site)
{
  return nfa->sites.items[site].expr;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwNfa, sw_nfa_free)

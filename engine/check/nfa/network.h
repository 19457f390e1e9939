/* One instance as the user wrote it: a nondeterministic automaton in which each path is a reading.
 *
 * The builder merges readings as it goes, so its machine cannot say that there were two. Here every
 * use of a definition is spelled out, and nothing is merged. */
#pragma once

#include "engine/check/checker.h"
#include "engine/search/readable-key.h"

/* One use of an expression. Sites are numbered in pre-order, and the instance's own is 0. */
typedef struct
{
  const SwExpr *expr;
  guint32 parent;
  guint32 end; /* the first site after those inside it */
  guint32 depth;
  gboolean is_spacer; /* it can be one space, read by a class of little more than white space */
} SwSite;

typedef enum
{
  SW_TAG_ACTION,
  SW_TAG_PRIORITY,
  SW_TAG_CONDITION,
  SW_TAG_TERMINATOR, /* this key completes what follows a loop */
} SwTagKind;

/* One use of an embedding. A later embedding has a higher number. */
typedef struct
{
  SwTagKind kind;
  const SwEmbedding *embedding; /* NULL for an operator's own priority, and for a terminator */
  guint32 site;
  guint32 name; /* of a priority, as is the value */
  gint value;
  SwSpan span;          /* of a terminator */
  gboolean is_for_skip; /* a priority that applies only where its site is passed over */
} SwTag;

typedef struct
{
  guint32 tag;
  guint32 next; /* or SW_NONE */
} SwTagCell;

typedef enum
{
  SW_NODE_PASS,   /* to next; its tags apply to the next key that is read */
  SW_NODE_KEY,    /* reads one of its keys, with its tags, and goes to next */
  SW_NODE_FORK,   /* to next or to other */
  SW_NODE_ROUND,  /* to next, where a round of a loop begins */
  SW_NODE_LOOP,   /* the end of a round: to next, where a round begins, or out to other */
  SW_NODE_ACCEPT, /* other is the number of its scanner pattern, or 0 */
} SwNodeKind;

typedef struct
{
  SwNodeKind kind;
  guint32 next; /* both may be SW_NONE */
  guint32 other;
  guint32 keys;
  guint32 tags; /* a cell, or SW_NONE */
  guint32 site;
} SwNode;

typedef struct
{
  SwSpan span;
  guint32 node;
} SwLabelNode;

typedef enum
{
  SW_SUBTRAHEND_UNSEEN,
  SW_SUBTRAHEND_IDLE, /* it takes nothing away */
  SW_SUBTRAHEND_USEFUL,
} SwSubtrahend;

/* What is learnt about expressions, by their index, for all instances of a specification. */
typedef struct
{
  SwKeySets keys;
  guint32 *classes;    /* see sw_expr_get_class() */
  SwMachine **filters; /* the right sides of - -- & and the operands of ! ^, built alone */
  guint8 *subtrahends; /* SwSubtrahend */
  guint n_exprs;
} SwExprFacts;

typedef struct
{
  SwChecker *checker;
  SwExprFacts *facts;
  const SwDefinition *definition;
  gint64 *budget;
  gboolean is_cut_short; /* the budget ran out, so the rest means nothing */
  gboolean is_too_deep;  /* or else that is why */
  guint32 start;
  guint32 sink; /* a node that leads nowhere */
  SW_VECTOR (SwNode) nodes;
  SW_VECTOR (SwSite) sites;
  SW_VECTOR (SwTag) tags;
  SW_VECTOR (SwTagCell) cells;
  SW_VECTOR (SwLabelNode) labels;
} SwNetwork;

void sw_expr_facts_init (SwExprFacts *facts, const SwSpec *spec);
void sw_expr_facts_clear (SwExprFacts *facts);
/* The keys of an expression that reads one key in just one way with nothing embedded, or SW_NONE.
 */
guint32 sw_expr_get_class (SwExprFacts *facts, const SwSpec *spec, const SwExpr *expr);

SwNetwork *sw_network_new (SwChecker *checker, SwExprFacts *facts, const SwDefinition *definition,
                           gint64 *budget);
void sw_network_free (SwNetwork *network);

/* How many keys the class that a key node came from has, before any subtraction around it. */
guint64 sw_network_get_width (const SwNetwork *network, guint32 node);
/* The innermost loop around a site that lies in outer, or SW_NONE. */
guint32 sw_network_find_loop (const SwNetwork *network, guint32 outer, guint32 site);
/* The innermost definition around a site, inside outer, that can also be one space; or NULL. */
const SwDefinition *sw_network_find_padding (const SwNetwork *network, guint32 outer, guint32 site);
/* A site's place; for a part of a built-in machine, that of the mention. */
SwSpan sw_network_get_span (const SwNetwork *network, guint32 site);
/* The deepest site that holds both. */
guint32 sw_network_find_common_site (const SwNetwork *network, guint32 a, guint32 b);
/* The site directly inside outer that holds inner; outer itself if they are the same. */
guint32 sw_network_find_child_site (const SwNetwork *network, guint32 outer, guint32 inner);
/* Whether an expression is the mention of a definition that the user wrote. */
gboolean sw_expr_is_name (const SwExpr *expr);

static inline gboolean
sw_network_site_holds (const SwNetwork *network, guint32 outer, guint32 inner)
{
  return inner >= outer && inner < network->sites.items[outer].end;
}

static inline const SwExpr *
sw_network_get_expr (const SwNetwork *network, guint32 site)
{
  return network->sites.items[site].expr;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwNetwork, sw_network_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwExprFacts, sw_expr_facts_clear)

/* One instance of a grammar, ready to be parsed by: its NFA with no rule left out, and which rules
 * each of its paths enters and leaves. */
#pragma once

#include "engine/nfa/priorities.h"

/* A *move* is what a path does to the stack of open nodes, as a list of words. Each word is the
 * number of a use to open, or one of these. */
#define SW_MOVE_CLOSE SW_NONE
#define SW_MOVE_ABANDON (SW_NONE - 1) /* close a node whose rule is not finished */

typedef struct
{
  guint32 use;
  guint32 n_nodes;  /* how many sites from it outwards are nodes of a parse tree */
  gboolean is_node; /* it is a use of a rule, or a scanner's pattern */
  guint32 product;  /* the outermost -, --, & or negation that holds it, or SW_NONE */
} SwParseSite;

typedef struct
{
  SwUse use;
  gboolean is_scanner;
  SwNfa *nfa; /* NULL if it is too large, and then so is the rest */
  SwNfaClosures closures;
  SwPriorityResolver *resolver;
  SwParseSite *sites;

  /*< private >*/
  guint32 *ways_out; /* by node: SW_NONE if no path leads from it out of its product */
} SwParseInstance;

SwParseInstance *sw_parse_instance_new (SwNfaContext *context, SwNfaRoot root, SwUse use);
void sw_parse_instance_free (SwParseInstance *instance);

/* Whether a subtraction or an intersection has taken away every ending of a path. */
gboolean sw_parse_instance_is_dead_end (const SwParseInstance *instance, const SwNfaPath *path);

/* A step of a walk through the tree of sites. */
typedef struct
{
  guint32 site;
  gboolean enters; /* or else it leaves */
} SwCrossing;

typedef SW_VECTOR (SwCrossing) SwCrossings;

/* Replaces crossings with those of a path that begins after a key of a site, or with SW_NONE
 * outside all sites. A path that accepts leaves them all. */
void sw_parse_instance_list_crossings (const SwParseInstance *instance, guint32 site,
                                       const SwNfaPath *path, SwCrossings *crossings);

static inline void
sw_crossings_clear (SwCrossings *crossings)
{
  sw_vector_clear (crossings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwCrossings, sw_crossings_clear)

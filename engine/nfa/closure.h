/* The epsilon closure of an NFA's nodes. It is a list of paths and not a set of nodes, since two
 * paths to one node are two readings, and may have different tags.
 *
 * To step a set of nodes by a key, take each node's paths whose last node reads that key, and go to
 * their next nodes. priorities.h says which of those paths Ragel drops. */
#pragma once

#include "engine/nfa/nfa.h"

typedef enum
{
  SW_PATH_HAS_ACTION = 1 << 0,
  SW_PATH_HAS_CONDITION = 1 << 1,
  SW_PATH_HAS_PRIORITY = 1 << 2,
  SW_PATH_HAS_TERMINATOR = 1 << 3,
  SW_PATH_JUMPS = 1 << 4, /* one of its actions always does */
} SwNfaPathFlags;

/* An epsilon path, up to and including a node that reads a key or accepts. */
typedef struct
{
  guint32 node;       /* that last node */
  guint32 next;       /* the node after the key, as sw_nfa_skip_exits() gives it */
  guint32 nodes;      /* a cell, from which all its nodes are listed backwards */
  guint32 extent;     /* the deepest site that holds all of them */
  guint32 tags;       /* a set of tags: all that lie on it */
  guint32 priorities; /* another: just the priorities among those */
  guint32 flags;
  /* How many keys the last node's class has, before any subtraction around it; 0 if it accepts. */
  guint64 width;
} SwNfaPath;

/* A node's closure is worked out when it is first asked for. */
typedef struct
{
  const SwNfa *nfa;
  SW_VECTOR (SwNfaPath) paths;
  SW_VECTOR (SwNfaCell) cells;
  SwInterner tag_sets; /* each ascends, and 0 is the empty one */

  /*< private >*/
  guint32 *firsts; /* by node: its first path plus one, and how many it has */
  guint32 *counts;
  guint32 *visits; /* by node: its latest visit plus one, while a closure is being found */
  SwIndices scratch;
} SwNfaClosures;

void sw_nfa_closures_init (SwNfaClosures *closures, const SwNfa *nfa);
void sw_nfa_closures_clear (SwNfaClosures *closures);

/* The number of the first path from a node; the others follow it, in source order. */
guint32 sw_nfa_closures_get (SwNfaClosures *closures, guint32 node, guint32 *count);

/* Passes over the nodes that do nothing but leave a site, so that readings meet as early as they
 * can. Returns the sink if the path ends there. */
guint32 sw_nfa_skip_exits (const SwNfa *nfa, guint32 node);
/* A path's tags by their index from 0, and NULL after the last. */
const SwNfaTag *sw_nfa_path_get_tag (const SwNfaClosures *closures, const SwNfaPath *path,
                                     guint32 index);
/* Whether a path's conditions agree with an outcome of one of the machine's condition sets, but for
 * the bits that are ignored. */
gboolean sw_nfa_path_is_allowed (const SwNfaClosures *closures, const SwNfaPath *path,
                                 guint32 conditions, guint32 outcome, guint32 ignored);

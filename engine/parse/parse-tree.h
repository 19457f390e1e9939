/* The parse tree of a run: each use of a rule with the text that it matched, with the tokens and
 * captures. It has the nodes of all readings that survive the whole input. It is immutable. */
#pragma once

#include "engine/compile/compilation.h"

typedef enum
{
  /* An instance, from where the run entered it until it jumped away. One that was called lies
   * inside the node that called it. */
  SW_PARSE_INSTANCE,
  SW_PARSE_RULE,
  SW_PARSE_TOKEN,   /* its use is its pattern's expression, and its parent is its scanner */
  SW_PARSE_CAPTURE, /* text that an action read; it has no children */
  SW_PARSE_UNKNOWN, /* read from a state that no entry point led to; only calls lie inside it */
} SwParseKind;

typedef struct
{
  guint32 start; /* the keys [start, end) of the input */
  guint32 end;
  guint32 index;  /* the number of its use; a capture's action; else SW_NONE */
  guint32 parent; /* or SW_NONE */
  guint32 after;  /* the first node after those inside it: its next sibling, if it has one */
  guint depth : 24;
  guint kind : 3;         /* SwParseKind */
  guint is_open : 1;      /* the run stopped inside it, or an error action left it */
  guint is_ambiguous : 1; /* only some readings have it, so it may overlap its siblings */
  /* It stands for one match of each of its keys, side by side, and so does all inside it. That is
   * how `token+` comes to have one child for a whole word. */
  guint is_repeated : 1;
} SwParseNode;

typedef struct
{
  const SwCompilation *compilation;
  const SwParseNode *nodes; /* in preorder */
  guint32 n_nodes;
  /* A rule could begin at so many places that some of its ambiguous nodes are left out. */
  gboolean is_partial;

  /*< private >*/
  struct SwParseExtent *extents;
} SwParseTree;

/* What to call a node, as printable text: a rule's name, a pattern as it is written, the name of a
 * capture's action. The caller frees it. */
char *sw_parse_node_dup_name (const SwParseTree *tree, const SwParseNode *node);
/* Where a node's rule, pattern or action is defined. It has no source for SW_PARSE_UNKNOWN. */
SwSpan sw_parse_node_get_definition (const SwParseTree *tree, const SwParseNode *node);
/* Appends, in preorder, the nodes that hold any of the keys [start, end), or are empty and lie
 * there. Its time hardly depends on the size of the tree. */
void sw_parse_tree_find (const SwParseTree *tree, guint32 start, guint32 end, SwIndices *nodes);

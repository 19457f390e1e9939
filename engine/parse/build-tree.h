/* Makes the parse tree of a run's history. */
#pragma once

#include "engine/parse/history.h"
#include "engine/parse/parse-tree.h"

typedef SW_VECTOR (SwParseNode) SwParseNodes;

/* FALSE if it is cancelled or passes the limit. Otherwise the caller clears the tree. */
gboolean sw_parse_tree_build (SwParseTree *tree, const SwHistory *history, const SwLimits *limits,
                              GCancellable *cancellable, GError **error);

/* In parse-tree.c. Takes nodes that are in preorder, and have all but `after` and `depth`. */
void sw_parse_tree_init (SwParseTree *tree, const SwCompilation *compilation, SwParseNodes nodes);
void sw_parse_tree_clear (SwParseTree *tree);

/* In arrange.c. Adds the captures, and puts nodes in preorder by their parents. A node with no end
 * is dropped. Where a node's parent ends too early, that parent's `after` is the one to take. */
void sw_parse_nodes_arrange (SwParseNodes *nodes, const SwHistory *history);

/* For the stages that make a parse tree. */
#pragma once

#include "engine/parse/parse-tree.h"

typedef SW_VECTOR (SwParseNode) SwParseNodes;

/* Takes nodes that are in preorder, and have all but `after` and `depth`. */
void sw_parse_tree_init (SwParseTree *tree, const SwCompilation *compilation, SwParseNodes nodes);
void sw_parse_tree_clear (SwParseTree *tree);

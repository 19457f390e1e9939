/* Puts the nodes of a parse tree in order. They are made in the order in which they begin, and that
 * is preorder only while there is one reading and no capture. */
#pragma once

#include "engine/parse/history.h"
#include "engine/parse/parse-tree-private.h"

/* Adds the captures, and puts nodes in preorder by their parents. A node with no end is dropped.
 * Where a node's parent ends too early, that parent's `after` is the one to take. */
void sw_parse_nodes_arrange (SwParseNodes *nodes, const SwHistory *history);

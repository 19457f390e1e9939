/* The nodes of a parse tree as plain, printable text. The input is that of the tree's run. The
 * caller frees each result. */
#pragma once

#include "engine/input/input.h"
#include "engine/parse/parse-tree.h"

/* What it matched, in quotes, cut with an ellipsis after max_keys. */
char *sw_node_dup_text (const SwParseTree *tree, guint32 node, SwInput *input, guint max_keys);
/* "token, unfinished" and the like; empty for most rules. */
char *sw_node_dup_marks (const SwParseTree *tree, guint32 index);
/* Its name, text and marks on one line. */
char *sw_node_dup_line (const SwParseTree *tree, guint32 node, SwInput *input);
/* For a tooltip: the rules around it, its text and offsets, and what its marks mean. */
char *sw_node_dup_details (const SwParseTree *tree, guint32 index, SwInput *input);
/* A line for each of the nodes [first, end), indented by depth. */
char *sw_nodes_dup_lines (const SwParseTree *tree, guint32 first, guint32 end, SwInput *input);

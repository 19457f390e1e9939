/* The node of the run's parse tree that the pointer or the keyboard is on. It has the selection
 * light that node's box and source, and is forgotten with its tree.
 *
 * Signal: "changed". */
#pragma once

#include "ui/model/run/run-parser.h"
#include "ui/model/run/selection.h"

#define SW_TYPE_POINTED_NODE (sw_pointed_node_get_type ())
G_DECLARE_FINAL_TYPE (SwPointedNode, sw_pointed_node, SW, POINTED_NODE, GObject)

SwPointedNode *sw_pointed_node_new (SwProject *project, SwRunParser *run_parser,
                                    SwSelection *selection);

/* A node of the present tree, or SW_NONE. */
void sw_pointed_node_set (SwPointedNode *self, guint32 node);
/* NULL if there is none. */
const SwParseNode *sw_pointed_node_get (SwPointedNode *self);

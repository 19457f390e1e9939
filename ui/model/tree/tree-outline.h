/* The rows of a parse tree whose nodes expand and collapse. A row costs four bytes and no object,
 * so a node may have millions of children.
 *
 * At first it is expanded level by level, as far as about a screen. Nodes are indices into the
 * tree, and each function that gives a node or a row gives SW_NONE if there is none. */
#pragma once

#include "engine/parse/parse.h"

typedef struct SwTreeOutline SwTreeOutline;

/* It takes a reference on the parse. What the user expanded or collapsed in the outline before,
 * which may be NULL, stays so where the same use begins at the same offset. */
SwTreeOutline *sw_tree_outline_new (SwParse *parse, const SwTreeOutline *before);
void sw_tree_outline_free (SwTreeOutline *outline);

SwParse *sw_tree_outline_get_parse (const SwTreeOutline *outline);
guint32 sw_tree_outline_count_rows (const SwTreeOutline *outline);
guint32 sw_tree_outline_get_node (const SwTreeOutline *outline, guint32 row);
/* The node's row, or else that of the collapsed node that hides it. */
guint32 sw_tree_outline_find_row (const SwTreeOutline *outline, guint32 node);

gboolean sw_tree_outline_has_children (const SwTreeOutline *outline, guint32 node);
gboolean sw_tree_outline_is_expanded (const SwTreeOutline *outline, guint32 node);
/* As the user's choice, which following never undoes. The node must have a row. */
void sw_tree_outline_set_expanded (SwTreeOutline *outline, guint32 node, gboolean is_expanded);

/* Expands the way to the innermost node that holds a key, and returns the node of the row that
 * then stands for it. It does not expand what would show only the classes of single keys. */
guint32 sw_tree_outline_follow (SwTreeOutline *outline, gint64 offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwTreeOutline, sw_tree_outline_free)

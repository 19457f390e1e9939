/* The fragments of Thompson's construction, and the operators that join them. Private to this
 * folder. A *site* is one use of an expression; see nfa.h. */
#pragma once

#include "engine/nfa/nfa.h"

/* While a fragment is the newest, its nodes are all those from first on. None points outside it. */
typedef struct
{
  guint32 first;
  guint32 start;
  guint32 end;          /* the node whose next is still open */
  gboolean is_nullable; /* it matches the empty input */
  gboolean is_padding;  /* as in SwNfaSite */
  gboolean has_loop;
  gboolean ends_in_loop;
} SwNfaFragment;

/* Once the budget has run out, these still give nodes that are safe to use. */
guint32 sw_nfa_add_node (SwNfa *nfa, SwNfaNodeKind kind, guint32 site, guint32 next, guint32 other);
/* Returns a node that splits into all the targets. It empties the list. */
guint32 sw_nfa_add_splits (SwNfa *nfa, guint32 site, SwIndices *targets);

/* For a product: the node to go to in the place of next, after a key of that label; or SW_NONE. */
typedef guint32 (*SwNfaFollowFunc) (gpointer user_data, guint32 next, guint32 label);
/* Copies a key node for each label that its keys have. Returns what to put in its place. */
SwNfaNode sw_nfa_split_key_node (SwNfa *nfa, SwNfaNode old, SwKeyLabelFunc label,
                                 SwNfaFollowFunc follow, gpointer user_data);

SwNfaFragment sw_fragment_new_empty (SwNfa *nfa, guint32 site);
SwNfaFragment sw_fragment_new_key (SwNfa *nfa, guint32 site, guint32 keys);
/* A copy of a fragment whose nodes end before the node limit. */
SwNfaFragment sw_fragment_copy (SwNfa *nfa, SwNfaFragment part, guint32 limit);
SwNfaFragment sw_fragment_concat (SwNfa *nfa, SwNfaFragment left, SwNfaFragment right);
/* Appends an epsilon node of the site. */
SwNfaFragment sw_fragment_close (SwNfa *nfa, SwNfaFragment part, guint32 site);
SwNfaFragment sw_fragment_optional (SwNfa *nfa, SwNfaFragment part, guint32 site);
SwNfaFragment sw_fragment_loop (SwNfa *nfa, SwNfaFragment part, guint32 site, gboolean may_skip);
/* Puts a tag at the start, on every key, on the last keys, or at the end of the newest fragment. */
SwNfaFragment sw_fragment_embed (SwNfa *nfa, SwNfaFragment part, SwEmbedPlace place, SwNfaTag tag);
gboolean sw_fragment_is_nullable (const SwNfa *nfa, SwNfaFragment part);

/* In product.c. Applies - -- or & to the newest fragment, with the expression on the right. */
SwNfaFragment sw_fragment_product (SwNfa *nfa, SwNfaFragment part, guint32 site, SwOperator op,
                                   const SwExpr *expr);
/* In assertions.c. Rebuilds a whole NFA so that its paths are those that its assertions allow. They
 * are given as for sw_look_read(). */
void sw_nfa_remove_assertions (SwNfa *nfa, guint assertions);

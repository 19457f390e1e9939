/* Which rules reach which. A repeat of no times reaches nothing, as in RFC 3986's 0<pchar>. */
#pragma once

#include "engine/read/abnf/rules.h"

typedef struct
{
  SwAbnfRule *entry;
  /* Every rule, after those that it mentions. A depth-first search from the entry finds the
   * mentions that cannot keep that order, and marks them as closing a cycle. */
  SW_VECTOR (SwAbnfRule *) rules;
  guint32 *callers;    /* by rule: the one from which the search came to it, or SW_NONE */
  guint8 *is_unrolled; /* by rule: it reaches a mention that closes a cycle */
  SwKey highest_key;   /* that the entry reaches */
  gboolean is_regular; /* the entry reaches no cycle, prose, or rule that is not defined once */
} SwAbnfOrder;

/* The first rule, unless one that no other mentions reaches over twice as many. */
SwAbnfRule *sw_abnf_choose_entry (const SwAbnf *abnf);
/* Returns FALSE, with an error, if rules nest too deeply. */
gboolean sw_abnf_order_init (SwAbnfOrder *order, const SwAbnf *abnf, SwAbnfRule *entry,
                             const SwLimits *limits, GPtrArray *diagnostics);
void sw_abnf_order_clear (SwAbnfOrder *order);

/* The children of a node that an input can reach. */
static inline SwAbnfNode *
sw_abnf_node_get_first_live_child (const SwAbnfNode *node)
{
  return node->kind == SW_ABNF_REPEAT && node->max == 0 ? NULL : node->first_child;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwAbnfOrder, sw_abnf_order_clear)

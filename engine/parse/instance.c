#include "engine/parse/instance.h"

#include "engine/base/digraph.h"

/* Enough for an NFA of some four million nodes. */
#define BUDGET 40000000

static gboolean
is_product (const SwExpr *expr)
{
  for (guint i = 1; expr->kind == SW_EXPR_ALTERNATION && i < expr->list.n_operands; i++)
    if (expr->list.operands[i].op != SW_OP_UNION)
      return TRUE;
  return expr->kind == SW_EXPR_NEGATE || expr->kind == SW_EXPR_NEGATE_KEY;
}

/* The sites inside one are some of its use's children, in the same order. */
static void
describe_sites (SwParseInstance *instance, const SwUses *uses)
{
  const SwNfa *nfa = instance->nfa;
  SwParseSite *sites = instance->sites = g_new (SwParseSite, nfa->sites.length);
  g_autofree SwUse *own = g_new (SwUse, nfa->sites.length);

  own[0] = sw_uses_get_inner (uses, instance->use);
  for (guint32 site = 0; site < nfa->sites.length; site++)
    {
      const SwNfaSite *at = &nfa->sites.items[site];
      SwParseSite outer = site > 0 ? sites[at->parent] : (SwParseSite){ .product = SW_NONE };
      gboolean is_node = sw_expr_is_rule (at->expr) || (instance->is_scanner && at->parent == 0);
      SwUseIter iter = sw_uses_iterate (uses, own[site]);

      sites[site] = (SwParseSite){ own[site].number, outer.n_nodes + is_node, is_node,
                                   MIN (outer.product, is_product (at->expr) ? site : SW_NONE) };
      for (guint32 child = site + 1; child < at->end; child = nfa->sites.items[child].end)
        {
          while (sw_use_iter_next (&iter) && iter.child.expr != sw_nfa_get_expr (nfa, child))
            ;
          g_assert (iter.child.expr == sw_nfa_get_expr (nfa, child));
          own[child] = iter.child;
        }
    }
}

static guint32
get_product (const SwNfa *nfa, const SwParseSite *sites, guint32 node)
{
  guint32 site = nfa->nodes.items[node].site;

  return site != SW_NONE ? sites[site].product : SW_NONE;
}

/* Outside a product, Ragel keeps the states from which no final one can be reached. */
static guint32 *
find_ways_out (const SwNfa *nfa, const SwParseSite *sites)
{
  g_auto (SwDigraph) backwards = { .n_nodes = nfa->nodes.length };
  g_auto (SwIndices) ends = { 0 };

  for (guint32 i = 0; i < nfa->nodes.length; i++)
    {
      const SwNfaNode *node = &nfa->nodes.items[i];
      const guint32 targets[] = { node->next, node->other };
      guint32 product = get_product (nfa, sites, i);
      gboolean is_end = node->kind == SW_NFA_ACCEPT || product == SW_NONE;
      gboolean is_blocked =
          node->kind == SW_NFA_KEY && nfa->context->keys.sets.items[node->keys].n_ranges == 0;

      if (is_end)
        sw_vector_push (&ends, i);
      for (guint j = 0; j < G_N_ELEMENTS (targets) && !is_end && !is_blocked; j++)
        if (targets[j] != SW_NONE && get_product (nfa, sites, targets[j]) != product)
          sw_vector_push (&ends, i);
        else
          sw_digraph_add_edge (&backwards, targets[j], i);
    }
  return sw_digraph_search (&backwards, ends.items, ends.length);
}

SwParseInstance *
sw_parse_instance_new (SwNfaContext *context, SwNfaRoot root, SwUse use)
{
  SwParseInstance *instance = g_new0 (SwParseInstance, 1);

  instance->use = use;
  instance->is_scanner = root.definition->expr->kind == SW_EXPR_SCANNER;
  if (!sw_expr_is_rule (use.expr))
    return instance;
  context->budget = BUDGET;
  instance->nfa = sw_nfa_new (context, root);
  context->budget = G_MAXINT64;
  if (instance->nfa->is_cut_short)
    {
      g_clear_pointer (&instance->nfa, sw_nfa_free);
      return instance;
    }
  sw_nfa_closures_init (&instance->closures, instance->nfa);
  instance->resolver = sw_priority_resolver_new (&instance->closures);
  describe_sites (instance, context->compilation->uses);
  instance->ways_out = find_ways_out (instance->nfa, instance->sites);
  return instance;
}

void
sw_parse_instance_free (SwParseInstance *instance)
{
  if (instance->nfa != NULL)
    {
      sw_priority_resolver_free (instance->resolver);
      sw_nfa_closures_clear (&instance->closures);
      sw_nfa_free (instance->nfa);
    }
  g_free (instance->sites);
  g_free (instance->ways_out);
  g_free (instance);
}

gboolean
sw_parse_instance_is_dead_end (const SwParseInstance *instance, const SwNfaPath *path)
{
  return instance->ways_out[path->node] == SW_NONE;
}

/* Adds, backwards, the crossings from one site to another. SW_NONE is outside all sites. */
static void
add_backwards (const SwNfa *nfa, guint32 from, guint32 to, SwCrossings *crossings)
{
  guint32 common =
      from == SW_NONE || to == SW_NONE ? SW_NONE : sw_nfa_find_common_site (nfa, from, to);
  guint32 first;

  for (; to != common; to = nfa->sites.items[to].parent)
    sw_vector_push (crossings, (SwCrossing){ to, TRUE });
  first = crossings->length;
  for (; from != common; from = nfa->sites.items[from].parent)
    sw_vector_insert (crossings, first, (&(SwCrossing){ from, FALSE }), 1);
}

void
sw_parse_instance_list_crossings (const SwParseInstance *instance, guint32 site,
                                  const SwNfaPath *path, SwCrossings *crossings)
{
  const SwNfa *nfa = instance->nfa;
  const SwNfaCell *cells = instance->closures.cells.items;
  const SwNfaNode *last = &nfa->nodes.items[path->node];
  guint32 later = last->kind == SW_NFA_ACCEPT ? SW_NONE : last->site;

  crossings->length = 0;
  for (guint32 cell = path->nodes; cell != SW_NONE; cell = cells[cell].next)
    {
      guint32 earlier = nfa->nodes.items[cells[cell].value].site;

      add_backwards (nfa, earlier, later, crossings);
      later = earlier;
    }
  add_backwards (nfa, site, later, crossings);
  for (guint32 i = 0, j = crossings->length; i + 1 < j; i++)
    {
      SwCrossing crossing = crossings->items[i];

      crossings->items[i] = crossings->items[--j];
      crossings->items[j] = crossing;
    }
}

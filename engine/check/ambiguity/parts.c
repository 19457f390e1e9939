/* Cuts a reading into the parts that people see under the input. */
#include "engine/check/ambiguity/overlap.h"

/* Of a longer path of rules, only the last ones are named. */
#define MAX_RULES 4

/* The site that a key is shown to belong to: as large as it can be without hiding the cause. That
 * is a rule, or else the key's own site with the repetitions and embeddings around it. */
static guint32
find_unit (const SwNfa *nfa, guint32 cause, guint32 site)
{
  guint32 outer = sw_nfa_find_common_site (nfa, cause, site);
  guint32 rule = sw_nfa_find_rule (nfa, outer, site);
  guint32 parent;

  if (rule != SW_NONE)
    return rule;
  while (site > outer && (parent = nfa->sites.items[site].parent) > outer
         && (sw_nfa_get_expr (nfa, parent)->kind == SW_EXPR_REPEAT
             || sw_nfa_get_expr (nfa, parent)->kind == SW_EXPR_AUGMENTED))
    site = parent;
  return site;
}

/* Whether a reading gets from the key of one edge to that of the next without leaving a site. */
static gboolean
stays_in (const SwSubsetGraph *graph, guint32 site, guint32 before, guint32 edge)
{
  const SwNfaNode *nodes = graph->nfa->nodes.items;

  for (guint32 n = sw_nfa_edge_get_node (graph, before)->next;
       n != sw_nfa_edge_get_path (graph, before)->next; n = nodes[n].next)
    if (!sw_nfa_site_holds (graph->nfa, site, nodes[n].site))
      return FALSE;
  return sw_nfa_site_holds (graph->nfa, site, sw_nfa_edge_get_path (graph, edge)->extent);
}

static char *
dup_rules (SwQuoter quoter, const SwNfa *nfa, guint32 unit)
{
  GString *rules = g_string_new (NULL);
  guint n_rules = 0;

  if (!sw_expr_is_rule (sw_nfa_get_expr (nfa, unit)))
    g_string_printf (rules, " › %s", sw_quote_span (quoter, sw_nfa_get_span (nfa, unit)));
  for (guint32 site = unit; site != SW_NONE; site = nfa->sites.items[site].parent)
    if (sw_expr_is_rule (sw_nfa_get_expr (nfa, site)) && n_rules++ < MAX_RULES)
      {
        g_string_prepend (rules, sw_nfa_get_expr (nfa, site)->definition->name);
        g_string_prepend (rules, " › ");
      }
  g_string_prepend (rules, n_rules > MAX_RULES ? "…" : nfa->root.definition->name);
  return g_string_free (rules, FALSE);
}

/* A built-in machine has sites inside it, but no uses. */
static guint32
find_use (const SwUses *uses, const SwNfa *nfa, guint32 unit)
{
  guint32 offset = 0;

  if (uses == NULL)
    return SW_NONE;
  for (guint32 site = unit; site != SW_NONE; site = nfa->sites.items[site].parent)
    {
      const SwExpr *expr = sw_nfa_get_expr (nfa, site);

      if (site == unit || (expr->kind == SW_EXPR_REFERENCE && !sw_expr_is_rule (expr)))
        offset = sw_uses_get_offset (uses, expr->index);
      else if (sw_expr_is_rule (expr))
        offset += sw_uses_get_offset (uses, expr->index);
    }
  for (guint32 i = 0; i < uses->n_instances; i++)
    if (uses->instances[i].expr->definition == nfa->root.definition)
      return uses->instances[i].number + offset;
  return SW_NONE;
}

void
sw_overlap_list_parts (const SwOverlap *overlap, guint side, guint32 from, guint32 to,
                       const guint32 *offsets, GArray *parts)
{
  const SwNfa *nfa = overlap->graph->nfa;
  const guint32 *edges = overlap->readings[side].items;
  guint32 last_unit = SW_NONE;

  for (guint32 at = from; at < MIN (to, overlap->readings[side].length); at++)
    {
      const SwNfaNode *node = sw_overlap_get_node (overlap, side, at);
      guint32 unit = find_unit (nfa, overlap->cause.site, node->site);
      SwReadingPart part = { offsets[at - from], offsets[at - from] + 1,
                             sw_nfa_get_span (nfa, unit), NULL, SW_NONE };

      if (node->kind != SW_NFA_KEY)
        break;
      if (unit == last_unit && stays_in (overlap->graph, unit, edges[at - 1], edges[at]))
        {
          g_array_index (parts, SwReadingPart, parts->len - 1).end = part.end;
          continue;
        }
      part.rules = dup_rules (overlap->checker->quoter, nfa, unit);
      part.use = find_use (overlap->checker->compilation->uses, nfa, unit);
      g_array_append_val (parts, part);
      last_unit = unit;
    }
}

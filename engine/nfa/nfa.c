#include "engine/nfa/nfa.h"

void
sw_nfa_free (SwNfa *nfa)
{
  sw_vector_clear (&nfa->nodes);
  sw_vector_clear (&nfa->sites);
  sw_vector_clear (&nfa->tags);
  sw_vector_clear (&nfa->cells);
  sw_vector_clear (&nfa->labels);
  g_free (nfa);
}

guint32
sw_nfa_find_common_site (const SwNfa *nfa, guint32 a, guint32 b)
{
  while (!sw_nfa_site_holds (nfa, a, b))
    a = nfa->sites.items[a].parent;
  return a;
}

guint32
sw_nfa_find_child_site (const SwNfa *nfa, guint32 outer, guint32 site)
{
  if (!sw_nfa_site_holds (nfa, outer, site))
    return outer;
  while (site != outer && nfa->sites.items[site].parent != outer)
    site = nfa->sites.items[site].parent;
  return site;
}

static gboolean
is_loop (const SwExpr *expr)
{
  for (guint i = 0; expr->kind == SW_EXPR_LITERAL && i < expr->literal.n_sets; i++)
    if (expr->literal.sets[i].is_starred)
      return TRUE;
  return expr->kind == SW_EXPR_REPEAT
         && (expr->repeat.repeat == SW_REPEAT_STAR || expr->repeat.repeat == SW_REPEAT_LONGEST_STAR
             || expr->repeat.repeat == SW_REPEAT_PLUS || expr->repeat.repeat == SW_REPEAT_AT_LEAST);
}

guint32
sw_nfa_find_loop (const SwNfa *nfa, guint32 outer, guint32 site)
{
  for (; site != SW_NONE && sw_nfa_site_holds (nfa, outer, site);
       site = nfa->sites.items[site].parent)
    if (is_loop (sw_nfa_get_expr (nfa, site)))
      return site;
  return SW_NONE;
}

guint32
sw_nfa_find_rule (const SwNfa *nfa, guint32 outer, guint32 site)
{
  guint32 found = SW_NONE;

  for (; site > outer && site != SW_NONE; site = nfa->sites.items[site].parent)
    if (sw_expr_is_rule (sw_nfa_get_expr (nfa, site)))
      found = site;
  return found;
}

SwSpan
sw_nfa_get_span (const SwNfa *nfa, guint32 site)
{
  while (site > 0 && sw_nfa_get_expr (nfa, site)->span.source == NULL)
    site = nfa->sites.items[site].parent;
  return sw_nfa_get_expr (nfa, site)->span;
}

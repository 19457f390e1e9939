#include "engine/check/nfa/network.h"

void
sw_network_free (SwNetwork *network)
{
  sw_vector_clear (&network->nodes);
  sw_vector_clear (&network->sites);
  sw_vector_clear (&network->tags);
  sw_vector_clear (&network->cells);
  sw_vector_clear (&network->labels);
  g_free (network);
}

guint32
sw_network_find_common_site (const SwNetwork *network, guint32 a, guint32 b)
{
  while (!sw_network_site_holds (network, a, b))
    a = network->sites.items[a].parent;
  return a;
}

guint32
sw_network_find_child_site (const SwNetwork *network, guint32 outer, guint32 inner)
{
  while (inner != outer && network->sites.items[inner].parent != outer)
    inner = network->sites.items[inner].parent;
  return inner;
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
sw_network_find_loop (const SwNetwork *network, guint32 outer, guint32 site)
{
  for (; site != SW_NONE && sw_network_site_holds (network, outer, site);
       site = network->sites.items[site].parent)
    if (is_loop (sw_network_get_expr (network, site)))
      return site;
  return SW_NONE;
}

const SwDefinition *
sw_network_find_padding (const SwNetwork *network, guint32 outer, guint32 site)
{
  for (; site > outer && sw_network_site_holds (network, outer, site);
       site = network->sites.items[site].parent)
    if (network->sites.items[site].is_spacer
        && sw_expr_is_name (sw_network_get_expr (network, site)))
      return sw_network_get_expr (network, site)->definition;
  return NULL;
}

guint64
sw_network_get_width (const SwNetwork *network, guint32 node)
{
  const SwNode *reader = &network->nodes.items[node];
  guint32 keys = sw_expr_get_class (network->facts, network->checker->spec,
                                    sw_network_get_expr (network, reader->site));
  const SwKeys *set = &network->facts->keys.sets.items[keys != SW_NONE ? keys : reader->keys];

  return sw_keys_count (set, G_MININT32, G_MAXINT32);
}

SwSpan
sw_network_get_span (const SwNetwork *network, guint32 site)
{
  while (site > 0 && sw_network_get_expr (network, site)->span.source == NULL)
    site = network->sites.items[site].parent;
  return sw_network_get_expr (network, site)->span;
}

gboolean
sw_expr_is_name (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_REFERENCE && !expr->definition->is_builtin
         && !expr->definition->is_imported;
}
